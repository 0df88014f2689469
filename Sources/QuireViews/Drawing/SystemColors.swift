/// The system colours of iOS and macOS, for code that writes `Color(.systemGray6)`.
public struct _SystemColor: Sendable {
  public static let systemBackground: Self = Self(.windowBackground)
  public static let secondarySystemBackground: Self = .systemGray6
  public static let tertiarySystemBackground: Self = Self(.cardBackground)
  public static let systemGroupedBackground: Self = .systemBackground
  public static let secondarySystemGroupedBackground: Self = Self(.cardBackground)
  public static let tertiarySystemGroupedBackground: Self = .systemGray6
  public static let windowBackgroundColor: Self = .systemBackground
  public static let controlBackgroundColor: Self = Self(.cardBackground)
  public static let textBackgroundColor: Self = Self(.cardBackground)

  public static let label: Self = Self(.primary)
  public static let secondaryLabel: Self = Self(.secondary)
  public static let tertiaryLabel: Self = ink(0.32)
  public static let placeholderText: Self = ink(0.32)
  public static let separator: Self = ink(0.16)
  public static let systemFill: Self = ink(0.16)
  public static let secondarySystemFill: Self = ink(0.12)
  public static let tertiarySystemFill: Self = ink(0.08)

  public static let systemGray: Self = Self(.gray)
  public static let systemGray2: Self = Self(Color(light: 0xADADAD, dark: 0x6A6A6A))
  public static let systemGray3: Self = Self(Color(light: 0xC4C4C4, dark: 0x545454))
  public static let systemGray4: Self = Self(Color(light: 0xD2D2D2, dark: 0x464646))
  public static let systemGray5: Self = Self(Color(light: 0xE2E2E2, dark: 0x3A3A3A))
  public static let systemGray6: Self = Self(Color(light: 0xEFEFEF, dark: 0x303030))

  public static let systemRed: Self = Self(.red)
  public static let systemOrange: Self = Self(.orange)
  public static let systemYellow: Self = Self(.yellow)
  public static let systemGreen: Self = Self(.green)
  public static let systemTeal: Self = Self(.teal)
  public static let systemBlue: Self = Self(.blue)
  public static let systemIndigo: Self = Self(.indigo)
  public static let systemPurple: Self = Self(.purple)
  public static let systemPink: Self = Self(.pink)

  fileprivate let color: Color

  private init(_ color: Color) { self.color = color }

  private static func ink(_ opacity: Double) -> Self { Self(Color.primary.opacity(opacity)) }
}

/// Only the system colours of this UIKit type exist on Linux.
public typealias UIColor = _SystemColor

/// Only the system colours of this AppKit type exist on Linux.
public typealias NSColor = _SystemColor

extension Color {
  public init(_ color: _SystemColor) { self = color.color }

  public init(uiColor: _SystemColor) { self = uiColor.color }

  public init(nsColor: _SystemColor) { self = nsColor.color }
}
