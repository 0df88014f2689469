/// A colour. The standard ones come from the GNOME palette, and adapt to a dark desktop.
public struct Color: Hashable, Sendable {
  /// The components of a colour, from 0 to 1.
  public struct Resolved: Hashable, Codable, Sendable {
    public var red: Float
    public var green: Float
    public var blue: Float
    public var opacity: Float

    public init(red: Float, green: Float, blue: Float, opacity: Float = 1) {
      self.red = red
      self.green = green
      self.blue = blue
      self.opacity = opacity
    }

    fileprivate init(hex: Int) {
      self.init(
        red: Float(hex >> 16) / 255, green: Float(hex >> 8 & 255) / 255,
        blue: Float(hex & 255) / 255)
    }
  }

  /// The space that components are in. All are shown as sRGB.
  public enum RGBColorSpace: Sendable { case sRGB, sRGBLinear, displayP3 }

  public static let red: Color = Color(light: 0xE01B24, dark: 0xF66151)
  public static let orange: Color = Color(light: 0xE66100, dark: 0xFFA348)
  public static let yellow: Color = Color(light: 0xE5A50A, dark: 0xF6D32D)
  public static let green: Color = Color(light: 0x26A269, dark: 0x57E389)
  public static let mint: Color = Color(light: 0x2EC2A5, dark: 0x7BE8CF)
  public static let teal: Color = Color(light: 0x2190A4, dark: 0x5BC8DC)
  public static let cyan: Color = Color(light: 0x29A8DD, dark: 0x74CFF5)
  public static let blue: Color = Color(light: 0x1C71D8, dark: 0x62A0EA)
  public static let indigo: Color = Color(light: 0x5552C9, dark: 0x8A88F0)
  public static let purple: Color = Color(light: 0x9141AC, dark: 0xC061CB)
  public static let pink: Color = Color(light: 0xD56199, dark: 0xF28DBD)
  public static let brown: Color = Color(light: 0x986A44, dark: 0xB5835A)
  public static let gray: Color = Color(light: 0x8E8D91, dark: 0x9A9996)
  public static let white: Color = Color(white: 1)
  public static let black: Color = Color(white: 0)
  public static let clear: Color = Color(white: 0, opacity: 0)
  public static let primary: Color = Color(light: 0x323232, dark: 0xFFFFFF)
  public static let secondary: Color = primary.opacity(0.62)
  public static let accentColor: Color = AssetCatalog.color(named: "AccentColor") ?? .blue

  static let windowBackground: Color = Color(light: 0xFAFAFA, dark: 0x242424)
  static let cardBackground: Color = Color(light: 0xFFFFFF, dark: 0x363636)

  package private(set) var light: Resolved
  package private(set) var dark: Resolved

  package init(light: Resolved, dark: Resolved) {
    self.light = light
    self.dark = dark
  }

  init(light: Int, dark: Int) { self.init(light: Resolved(hex: light), dark: Resolved(hex: dark)) }

  public init(_ resolved: Resolved) { self.init(light: resolved, dark: resolved) }

  public init(
    _ colorSpace: RGBColorSpace = .sRGB, red: Double, green: Double, blue: Double,
    opacity: Double = 1
  ) {
    self.init(
      Resolved(red: Float(red), green: Float(green), blue: Float(blue), opacity: Float(opacity)))
  }

  public init(_ colorSpace: RGBColorSpace = .sRGB, white: Double, opacity: Double = 1) {
    self.init(red: white, green: white, blue: white, opacity: opacity)
  }

  public init(hue: Double, saturation: Double, brightness: Double, opacity: Double = 1) {
    func channel(_ offset: Double) -> Double {
      let sector: Double = (offset + hue * 6).truncatingRemainder(dividingBy: 6)
      return brightness * (1 - saturation * max(0, min(sector, 4 - sector, 1)))
    }
    self.init(red: channel(5), green: channel(3), blue: channel(1), opacity: opacity)
  }

  /// A colour from an asset catalogue, or grey if there is none of that name.
  public init(_ name: String, bundle: Bundle? = nil) {
    self = AssetCatalog.color(named: name, in: bundle) ?? .gray
  }

  public func opacity(_ opacity: Double) -> Color {
    var copy: Color = self
    copy.light.opacity *= Float(opacity)
    copy.dark.opacity *= Float(opacity)
    return copy
  }

  package func withOpacity(_ opacity: Double) -> Color {
    var copy: Color = self
    (copy.light.opacity, copy.dark.opacity) = (Float(opacity), Float(opacity))
    return copy
  }

  /// The colour that lies a fraction of the way to another.
  public func mix(with other: Color, by fraction: Double) -> Color {
    func mixed(_ first: Resolved, _ second: Resolved) -> Resolved {
      func part(_ component: KeyPath<Resolved, Float>) -> Float {
        first[keyPath: component] * Float(1 - fraction) + second[keyPath: component]
          * Float(fraction)
      }
      return Resolved(
        red: part(\.red), green: part(\.green), blue: part(\.blue), opacity: part(\.opacity))
    }
    return Color(light: mixed(light, other.light), dark: mixed(dark, other.dark))
  }

  /// A gentle gradient of the colour.
  public var gradient: AnyGradient {
    AnyGradient(colors: [opacity(0.8), self], startPoint: .top, endPoint: .bottom)
  }

  public func resolve(in environment: EnvironmentValues) -> Resolved {
    environment.colorScheme == .dark ? dark : light
  }
}

extension Color: View {
  public var body: some View { Rectangle().fill(self) }
}

extension Color: ShapeStyle {
  public func _paint(in environment: EnvironmentValues) -> _Paint {
    _Paint(stops: [(resolve(in: environment), 0)])
  }
}

extension ShapeStyle where Self == Color {
  public static var red: Color { Color.red }
  public static var orange: Color { Color.orange }
  public static var yellow: Color { Color.yellow }
  public static var green: Color { Color.green }
  public static var mint: Color { Color.mint }
  public static var teal: Color { Color.teal }
  public static var cyan: Color { Color.cyan }
  public static var blue: Color { Color.blue }
  public static var indigo: Color { Color.indigo }
  public static var purple: Color { Color.purple }
  public static var pink: Color { Color.pink }
  public static var brown: Color { Color.brown }
  public static var gray: Color { Color.gray }
  public static var white: Color { Color.white }
  public static var black: Color { Color.black }
  public static var clear: Color { Color.clear }
  /// The name that Xcode generates for an app's accent colour.
  public static var accent: Color { Color.accentColor }
}
