#if GTK
  import QuireCAdwaita
  import QuireViews

  extension Color.Resolved {
    func byte(_ component: Float) -> Int32 {
      max(0, min(CGFloat(component * 255).pixels, 255))
    }

    var css: String {
      "rgba(\(byte(red)), \(byte(green)), \(byte(blue)), \(Double(byte(opacity)) / 255))"
    }

    /// Pango reads the least and the greatest alpha as none, and then uses the theme's.
    var hex: String {
      let alpha: Int32 = max(1, min(byte(opacity), 254))
      return String(format: "#%02x%02x%02x%02x", byte(red), byte(green), byte(blue), alpha)
    }
  }

  extension EnvironmentValues {
    var foregroundColor: Color.Resolved? { styling.foreground?._paint(in: self).color }

    var tintColor: Color.Resolved? { styling.tint?._paint(in: self).color }

    var tintFill: String? { tintColor.map { "background-color: \($0.css)" } }

    /// The font and colour of a widget that draws its own text.
    var textCSS: [String?] {
      let typography: Typography = typography
      return [
        foregroundColor.map { "color: \($0.css)" },
        typography.size.map { "font-size: \(max($0.pixels, 1))px" },
        typography.weight.map { "font-weight: \($0.value)" },
        typography.isItalic == true ? "font-style: italic" : nil,
        typography.familyName.map { "font-family: \($0.cssString)" },
      ]
    }
  }

  extension Color {
    static func shadowCSS(
      _ color: Color, radius: CGFloat, offset: CGSize, in environment: EnvironmentValues
    ) -> String {
      let lengths: [String] = [offset.width, offset.height, max(0, radius)].map { "\($0.pixels)px" }
      return "drop-shadow(\(lengths.joined(separator: " ")) \(color.resolve(in: environment).css))"
    }
  }

  extension Filter {
    var css: String {
      func percent(_ factor: Double) -> Int32 { max(0, CGFloat(factor * 100).pixels) }
      return switch self {
      case .brightness(let amount): "brightness(\(percent(1 + amount))%)"
      case .contrast(let amount): "contrast(\(percent(amount))%)"
      case .hueRotation(let angle): "hue-rotate(\(CGFloat(angle.degrees).pixels)deg)"
      case .invert: "invert(100%)"
      }
    }
  }

  extension String {
    /// Quoted, with every sign as its code.
    fileprivate var cssString: String {
      let parts: [String] = printable.unicodeScalars.map {
        $0.properties.isAlphabetic ? String($0) : "\\\(String($0.value, radix: 16)) "
      }
      return "\"\(parts.joined())\""
    }
  }

  extension Typography {
    fileprivate var familyName: String? {
      if let family { return family }
      return design == .serif ? "Serif" : design == .monospaced ? "Monospace" : nil
    }
  }

  extension TextRun {
    /// The run as Pango markup, with its characters escaped.
    func markup(in environment: EnvironmentValues) -> String {
      func pangoUnits(_ length: CGFloat) -> Int32 { (length * 0.75 * CGFloat(PANGO_SCALE)).pixels }
      let line: String? = typography.lineColor.map {
        String($0.resolve(in: environment).hex.prefix(7))
      }
      let attributes: KeyValuePairs<String, String?> = [
        "size": typography.size.map { "\(max(pangoUnits($0), 1))" },
        "face": typography.familyName?.escaped,
        "weight": typography.weight.map { "\($0.value)" },
        "style": typography.isItalic == true ? "italic" : nil,
        "stretch": typography.width.flatMap {
          [.compressed: "extracondensed", .condensed: "condensed", .expanded: "expanded"][$0]
        },
        "variant": typography.hasSmallCaps == true ? "small-caps" : nil,
        "underline": typography.isUnderlined == true ? "single" : nil,
        "strikethrough": typography.isStruck == true ? "true" : nil,
        "underline_color": line,
        "strikethrough_color": line,
        "font_features": typography.hasMonospacedDigits == true ? "tnum" : nil,
        "letter_spacing": typography.tracking.map { "\(max(pangoUnits($0), 0))" },
        "rise": typography.baselineOffset.map { "\(pangoUnits($0))" },
        "line_height": environment.lineSpacing > 0 ? "\(1 + environment.lineSpacing / 20)" : nil,
        "foreground": link == nil ? foreground?._paint(in: environment).color.hex : nil,
      ]
      let list: String = attributes.compactMap { name, value in value.map { " \(name)=\"\($0)\"" } }
        .joined()
      let span: String = "<span\(list)>\(string.escaped)</span>"
      return link.map { "<a href=\"\($0.absoluteString.escaped)\">\(span)</a>" } ?? span
    }
  }
#endif
