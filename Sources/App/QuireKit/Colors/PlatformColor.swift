import QuireViews

/// What `UIColor` and `NSColor` share.
public protocol _PlatformColor: AnyObject {
  var _color: Color { get }

  init(_wrapping color: Color)
}

/// A colour, which may differ between light and dark.
public final class UIColor: NSObject, _PlatformColor, _ExpressibleByColorLiteral, NSSecureCoding,
  @unchecked Sendable
{
  public let _color: Color

  public init(_wrapping color: Color) { _color = color }

  public init?(coder: NSCoder) { _color = Color(coder) }

  public convenience init(dynamicProvider: (UITraitCollection) -> UIColor) {
    self.init(
      _wrapping: Color(
        light: dynamicProvider(UITraitCollection(userInterfaceStyle: .light))._color.light,
        dark: dynamicProvider(UITraitCollection(userInterfaceStyle: .dark))._color.dark))
  }

  public func resolvedColor(with traits: UITraitCollection) -> UIColor {
    UIColor(Color(traits.userInterfaceStyle == .dark ? _color.dark : _color.light))
  }

  public override var hash: Int { _color.hashValue }

  public override func isEqual(_ other: Any?) -> Bool { (other as? UIColor)?._color == _color }
}

/// A colour, which may differ between light and dark.
public final class NSColor: NSObject, _PlatformColor, _ExpressibleByColorLiteral, NSSecureCoding,
  @unchecked Sendable
{
  public let _color: Color

  public init(_wrapping color: Color) { _color = color }

  public init?(coder: NSCoder) { _color = Color(coder) }

  public convenience init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(red: red, green: green, blue: blue, alpha: alpha)
  }

  public convenience init(calibratedRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat)
  {
    self.init(red: red, green: green, blue: blue, alpha: alpha)
  }

  public var redComponent: CGFloat { CGFloat(current.red) }
  public var greenComponent: CGFloat { CGFloat(current.green) }
  public var blueComponent: CGFloat { CGFloat(current.blue) }
  public var alphaComponent: CGFloat { CGFloat(current.opacity) }

  /// The same colour, since all are sRGB.
  public func usingColorSpace(_ space: NSColorSpace) -> NSColor? { self }

  public override var hash: Int { _color.hashValue }

  public override func isEqual(_ other: Any?) -> Bool { (other as? NSColor)?._color == _color }
}

/// The space of a colour's components.
public enum NSColorSpace: Sendable { case sRGB, deviceRGB, genericRGB, extendedSRGB, displayP3 }

extension _PlatformColor {
  public init(_ color: Color) { self.init(_wrapping: color) }

  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(Color(red: red, green: green, blue: blue, opacity: alpha))
  }

  public init(displayP3Red red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(red: red, green: green, blue: blue, alpha: alpha)
  }

  public init(white: CGFloat, alpha: CGFloat) { self.init(Color(white: white, opacity: alpha)) }

  public init(hue: CGFloat, saturation: CGFloat, brightness: CGFloat, alpha: CGFloat) {
    self.init(Color(hue: hue, saturation: saturation, brightness: brightness, opacity: alpha))
  }

  public init(cgColor: CGColor) { self.init(Color(cgColor: cgColor)) }

  /// A colour from an asset catalogue.
  public init?(named name: String) {
    guard let color: Color = AssetCatalog.color(named: name) else { return nil }
    self.init(color)
  }

  public init(resource: ColorResource) { self.init(Color(resource)) }

  public init(_colorLiteralRed red: Float, green: Float, blue: Float, alpha: Float) {
    self.init(Color(Color.Resolved(red: red, green: green, blue: blue, opacity: alpha)))
  }

  public static var supportsSecureCoding: Bool { true }

  /// Writes the components of the present appearance.
  public func encode(with coder: NSCoder) {
    for (key, value) in zip(
      Color.archiveKeys, [current.red, current.green, current.blue, current.opacity])
    {
      coder.encode(value, forKey: key)
    }
  }

  public var cgColor: CGColor { current.cgColor }

  public func withAlphaComponent(_ alpha: CGFloat) -> Self { Self(_color.withOpacity(alpha)) }

  @discardableResult
  public func getRed(
    _ red: UnsafeMutablePointer<CGFloat>?, green: UnsafeMutablePointer<CGFloat>?,
    blue: UnsafeMutablePointer<CGFloat>?, alpha: UnsafeMutablePointer<CGFloat>?
  ) -> Bool {
    give(
      [current.red, current.green, current.blue, current.opacity], to: [red, green, blue, alpha])
  }

  @discardableResult
  public func getWhite(
    _ white: UnsafeMutablePointer<CGFloat>?, alpha: UnsafeMutablePointer<CGFloat>?
  ) -> Bool {
    give(
      [0.2126 * current.red + 0.7152 * current.green + 0.0722 * current.blue, current.opacity],
      to: [white, alpha])
  }

  @discardableResult
  public func getHue(
    _ hue: UnsafeMutablePointer<CGFloat>?, saturation: UnsafeMutablePointer<CGFloat>?,
    brightness: UnsafeMutablePointer<CGFloat>?, alpha: UnsafeMutablePointer<CGFloat>?
  ) -> Bool {
    let (red, green, blue): (Float, Float, Float) = (current.red, current.green, current.blue)
    let most: Float = max(red, green, blue)
    let range: Float = most - min(red, green, blue)
    let sector: Float =
      switch most {
      case _ where range == 0: 0
      case red: (green - blue) / range + (green < blue ? 6 : 0)
      case green: (blue - red) / range + 2
      default: (red - green) / range + 4
      }
    return give(
      [sector / 6, most == 0 ? 0 : range / most, most, current.opacity],
      to: [hue, saturation, brightness, alpha])
  }

  /// The colour in the desktop's present appearance.
  var current: Color.Resolved {
    UITraitCollection.current.userInterfaceStyle == .dark ? _color.dark : _color.light
  }

  private func give(_ values: [Float], to results: [UnsafeMutablePointer<CGFloat>?]) -> Bool {
    for (value, result) in zip(values, results) { result?.pointee = CGFloat(value) }
    return true
  }
}

/// A colour in an asset catalogue. The plug-in declares one for each.
public struct ColorResource: Hashable, Sendable {
  fileprivate let name: String
  fileprivate let bundle: Bundle

  public init(name: String, bundle: Bundle) { (self.name, self.bundle) = (name, bundle) }
}

// A name such as `.systemGray6` fits the struct that SwiftUI has too, which is then the one that is meant.
extension Color {
  public init(_ resource: ColorResource) { self.init(resource.name, bundle: resource.bundle) }

  @_disfavoredOverload
  public init(_ color: UIColor) { self = color._color }

  @_disfavoredOverload
  public init(_ color: some _PlatformColor) { self = color._color }

  @_disfavoredOverload
  public init(uiColor: UIColor) { self = uiColor._color }

  @_disfavoredOverload
  public init(nsColor: NSColor) { self = nsColor._color }
}

extension Color {
  fileprivate static let archiveKeys: [String] = ["UIRed", "UIGreen", "UIBlue", "UIAlpha"]

  fileprivate init(_ coder: NSCoder) {
    let parts: [Float] = Self.archiveKeys.map(coder.decodeFloat)
    self.init(Resolved(red: parts[0], green: parts[1], blue: parts[2], opacity: parts[3]))
  }
}
