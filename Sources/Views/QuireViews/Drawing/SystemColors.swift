/// The system colours of iOS and macOS, for code that writes `Color(.systemGray6)`.
public struct _SystemColor: Hashable, Sendable, _ExpressibleByColorLiteral {
  public static let systemBackground: Self = Self(Color.windowBackground)
  public static let secondarySystemBackground: Self = .systemGray6
  public static let tertiarySystemBackground: Self = Self(Color.cardBackground)
  public static let systemGroupedBackground: Self = .systemBackground
  public static let secondarySystemGroupedBackground: Self = Self(Color.cardBackground)
  public static let tertiarySystemGroupedBackground: Self = .systemGray6
  public static let windowBackgroundColor: Self = .systemBackground
  public static let controlBackgroundColor: Self = Self(Color.cardBackground)
  public static let textBackgroundColor: Self = Self(Color.cardBackground)

  public static let label: Self = Self(Color.primary)
  public static let secondaryLabel: Self = Self(Color.secondary)
  public static let tertiaryLabel: Self = ink(0.32)
  public static let quaternaryLabel: Self = ink(0.18)
  public static let opaqueSeparator: Self = .systemGray4
  public static let link: Self = Self(Color.blue)
  public static let placeholderText: Self = ink(0.32)
  public static let separator: Self = ink(0.16)
  public static let systemFill: Self = ink(0.16)
  public static let secondarySystemFill: Self = ink(0.12)
  public static let tertiarySystemFill: Self = ink(0.08)
  public static let quaternarySystemFill: Self = ink(0.05)
  public static let labelColor: Self = .label
  public static let secondaryLabelColor: Self = .secondaryLabel
  public static let tertiaryLabelColor: Self = .tertiaryLabel
  public static let separatorColor: Self = .separator

  public static let systemGray: Self = Self(Color.gray)
  public static let systemGray2: Self = Self(Color(light: 0xADADAD, dark: 0x6A6A6A))
  public static let systemGray3: Self = Self(Color(light: 0xC4C4C4, dark: 0x545454))
  public static let systemGray4: Self = Self(Color(light: 0xD2D2D2, dark: 0x464646))
  public static let systemGray5: Self = Self(Color(light: 0xE2E2E2, dark: 0x3A3A3A))
  public static let systemGray6: Self = Self(Color(light: 0xEFEFEF, dark: 0x303030))

  public static let systemRed: Self = Self(Color.red)
  public static let systemOrange: Self = Self(Color.orange)
  public static let systemYellow: Self = Self(Color.yellow)
  public static let systemGreen: Self = Self(Color.green)
  public static let systemTeal: Self = Self(Color.teal)
  public static let systemBlue: Self = Self(Color.blue)
  public static let systemIndigo: Self = Self(Color.indigo)
  public static let systemPurple: Self = Self(Color.purple)
  public static let systemPink: Self = Self(Color.pink)
  public static let tintColor: Self = Self(Color.accentColor)
  public static let systemMint: Self = Self(Color.mint)
  public static let systemCyan: Self = Self(Color.cyan)
  public static let systemBrown: Self = Self(Color.brown)

  public static let lightGray: Self = Self(white: 2 / 3, alpha: 1)
  public static let darkGray: Self = Self(white: 1 / 3, alpha: 1)
  public static let white: Self = Self(Color.white)
  public static let black: Self = Self(Color.black)
  public static let gray: Self = Self(Color.gray)
  public static let clear: Self = Self(Color.clear)
  public static let red: Self = Self(Color.red)
  public static let orange: Self = Self(Color.orange)
  public static let yellow: Self = Self(Color.yellow)
  public static let green: Self = Self(Color.green)
  public static let cyan: Self = Self(Color.cyan)
  public static let blue: Self = Self(Color.blue)
  public static let purple: Self = Self(Color.purple)
  public static let brown: Self = Self(Color.brown)

  package let color: Color

  public init(_ color: Color) { self.color = color }

  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    color = Color(red: red, green: green, blue: blue, opacity: alpha)
  }

  public init(white: CGFloat, alpha: CGFloat) { color = Color(white: white, opacity: alpha) }

  public init(_colorLiteralRed red: Float, green: Float, blue: Float, alpha: Float) {
    color = Color(Color.Resolved(red: red, green: green, blue: blue, opacity: alpha))
  }

  /// The colour as it is on a light desktop.
  public var cgColor: CGColor { color.light.cgColor }

  @discardableResult
  public func getRed(
    _ red: UnsafeMutablePointer<CGFloat>?, green: UnsafeMutablePointer<CGFloat>?,
    blue: UnsafeMutablePointer<CGFloat>?, alpha: UnsafeMutablePointer<CGFloat>?
  ) -> Bool {
    for (result, value) in zip([red, green, blue, alpha], cgColor.components ?? []) {
      result?.pointee = value
    }
    return true
  }

  public func withAlphaComponent(_ alpha: CGFloat) -> Self { Self(color.withOpacity(alpha)) }

  private static func ink(_ opacity: Double) -> Self { Self(Color.primary.opacity(opacity)) }
}

/// A colour as numbers.
public struct CGColor: Hashable, Sendable {
  /// Red, green, blue and opacity.
  public let components: [CGFloat]?
}

extension CGColor {
  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    components = [red, green, blue, alpha]
  }

  public init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    components = [red, green, blue, alpha]
  }

  public init(gray: CGFloat, alpha: CGFloat) { components = [gray, gray, gray, alpha] }

  public var alpha: CGFloat { components?.last ?? 1 }

  public var numberOfComponents: Int { 4 }
}

extension Color.Resolved {
  public var cgColor: CGColor {
    CGColor(components: [red, green, blue, opacity].map { CGFloat($0) })
  }
}

/// The named colours and the components of UIKit's type. The product `QuireApp` has the class.
public typealias UIColor = _SystemColor

/// The same for AppKit's type.
public typealias NSColor = _SystemColor

extension Color {
  public init(_ color: _SystemColor) { self = color.color }

  @_disfavoredOverload
  public init(_ color: Color) { self = color }

  public init(cgColor: CGColor) {
    let parts: [CGFloat] = cgColor.components ?? [0, 0, 0, 0]
    self.init(red: parts[0], green: parts[1], blue: parts[2], opacity: parts[3])
  }

  @_disfavoredOverload
  public init(_ cgColor: CGColor) { self.init(cgColor: cgColor) }

  /// The colour as it is on a light desktop.
  public var cgColor: CGColor? { light.cgColor }

  public init(uiColor: _SystemColor) { self = uiColor.color }

  public init(nsColor: _SystemColor) { self = nsColor.color }
}
