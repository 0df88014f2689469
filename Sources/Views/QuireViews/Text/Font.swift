/// How characters are drawn. What is `nil` is inherited.
package struct Typography: Hashable, Sendable {
  /// In the same units as lengths.
  package var size: CGFloat?
  package var family: String?
  package var design: Font.Design?
  package var weight: Font.Weight?
  package var isItalic: Bool?
  package var isUnderlined: Bool?
  package var isStruck: Bool?
  /// The colour of the line under or through the characters.
  package var lineColor: Color?
  package var hasMonospacedDigits: Bool?
  package var hasSmallCaps: Bool?
  package var tracking: CGFloat?
  package var width: Font.Width?
  package var baselineOffset: CGFloat?
  /// Whether the characters are a step smaller than `size`.
  var isSecondary: Bool?

  func filled(from base: Typography?) -> Typography {
    guard let base else { return self }
    return Typography(
      size: size ?? base.size, family: family ?? base.family, design: design ?? base.design,
      weight: weight ?? base.weight, isItalic: isItalic ?? base.isItalic,
      isUnderlined: isUnderlined ?? base.isUnderlined, isStruck: isStruck ?? base.isStruck,
      lineColor: lineColor ?? base.lineColor,
      hasMonospacedDigits: hasMonospacedDigits ?? base.hasMonospacedDigits,
      hasSmallCaps: hasSmallCaps ?? base.hasSmallCaps, tracking: tracking ?? base.tracking,
      width: width ?? base.width, baselineOffset: baselineOffset ?? base.baselineOffset,
      isSecondary: isSecondary ?? base.isSecondary)
  }
}

/// A typeface and its size.
public struct Font: Hashable, Sendable {
  /// The purposes that the system has a font for.
  public enum TextStyle: CaseIterable, Sendable {
    case largeTitle, title, title2, title3, headline, subheadline, body, callout, footnote
    case caption, caption2

    /// Body text has the desktop's own size.
    fileprivate var size: CGFloat? {
      switch self {
      case .largeTitle: 30
      case .title: 24
      case .title2: 20
      case .title3: 17
      case .headline, .body: nil
      case .callout: 14
      case .subheadline: 13.5
      case .footnote: 12.5
      case .caption: 12
      case .caption2: 11
      }
    }
  }

  /// A kind of typeface.
  public enum Design: Sendable { case `default`, serif, rounded, monospaced }

  /// How wide the characters are, if the typeface has such forms.
  public enum Width: Hashable, Sendable { case compressed, condensed, standard, expanded }

  /// How heavy the strokes are.
  public struct Weight: Hashable, Sendable {
    public static let ultraLight: Weight = Weight(value: 100)
    public static let thin: Weight = Weight(value: 200)
    public static let light: Weight = Weight(value: 300)
    public static let regular: Weight = Weight(value: 400)
    public static let medium: Weight = Weight(value: 500)
    public static let semibold: Weight = Weight(value: 600)
    public static let bold: Weight = Weight(value: 700)
    public static let heavy: Weight = Weight(value: 800)
    public static let black: Weight = Weight(value: 900)

    package let value: Int
  }

  public static let `default`: Font = .system(.body)
  public static let largeTitle: Font = .system(.largeTitle)
  public static let title: Font = .system(.title)
  public static let title2: Font = .system(.title2)
  public static let title3: Font = .system(.title3)
  public static let headline: Font = .system(.headline)
  public static let subheadline: Font = .system(.subheadline)
  public static let body: Font = .system(.body)
  public static let callout: Font = .system(.callout)
  public static let footnote: Font = .system(.footnote)
  public static let caption: Font = .system(.caption)
  public static let caption2: Font = .system(.caption2)

  /// About the desktop's own.
  package static let bodySize: CGFloat = 15

  package var typography: Typography

  public static func system(_ style: TextStyle, design: Design? = nil, weight: Weight? = nil)
    -> Font
  {
    let weight: Weight? = weight ?? (style == .headline ? .bold : nil)
    return Font(typography: Typography(size: style.size, design: design, weight: weight))
  }

  public static func system(size: CGFloat, weight: Weight? = nil, design: Design? = nil) -> Font {
    Font(typography: Typography(size: size, design: design, weight: weight))
  }

  public static func custom(_ name: String, size: CGFloat, relativeTo: TextStyle = .body) -> Font {
    Font(typography: Typography(size: size, family: name))
  }

  public static func custom(_ name: String, fixedSize: CGFloat) -> Font {
    custom(name, size: fixedSize)
  }

  public func weight(_ weight: Weight) -> Font { adding(Typography(weight: weight)) }
  public func width(_ width: Width) -> Font { adding(Typography(width: width)) }
  public func bold() -> Font { weight(.bold) }
  public func italic() -> Font { adding(Typography(isItalic: true)) }
  public func monospaced() -> Font { adding(Typography(design: .monospaced)) }
  public func monospacedDigit() -> Font { adding(Typography(hasMonospacedDigits: true)) }
  public func smallCaps() -> Font { adding(Typography(hasSmallCaps: true)) }
  public func lowercaseSmallCaps() -> Font { smallCaps() }

  private func adding(_ change: Typography) -> Font {
    Font(typography: change.filled(from: typography))
  }
}
