import QuireViews

// The colours that `import SwiftUI` has by itself, for the classes.
extension _PlatformColor {
  public static var systemBackground: Self { Self(system: .systemBackground) }
  public static var secondarySystemBackground: Self { Self(system: .secondarySystemBackground) }
  public static var tertiarySystemBackground: Self { Self(system: .tertiarySystemBackground) }
  public static var systemGroupedBackground: Self { Self(system: .systemGroupedBackground) }
  public static var secondarySystemGroupedBackground: Self {
    Self(system: .secondarySystemGroupedBackground)
  }
  public static var tertiarySystemGroupedBackground: Self {
    Self(system: .tertiarySystemGroupedBackground)
  }
  public static var windowBackgroundColor: Self { Self(system: .windowBackgroundColor) }
  public static var controlBackgroundColor: Self { Self(system: .controlBackgroundColor) }
  public static var textBackgroundColor: Self { Self(system: .textBackgroundColor) }
  public static var label: Self { Self(system: .label) }
  public static var secondaryLabel: Self { Self(system: .secondaryLabel) }
  public static var tertiaryLabel: Self { Self(system: .tertiaryLabel) }
  public static var quaternaryLabel: Self { Self(system: .quaternaryLabel) }
  public static var opaqueSeparator: Self { Self(system: .opaqueSeparator) }
  public static var link: Self { Self(system: .link) }
  public static var placeholderText: Self { Self(system: .placeholderText) }
  public static var separator: Self { Self(system: .separator) }
  public static var systemFill: Self { Self(system: .systemFill) }
  public static var secondarySystemFill: Self { Self(system: .secondarySystemFill) }
  public static var tertiarySystemFill: Self { Self(system: .tertiarySystemFill) }
  public static var quaternarySystemFill: Self { Self(system: .quaternarySystemFill) }
  public static var labelColor: Self { Self(system: .labelColor) }
  public static var secondaryLabelColor: Self { Self(system: .secondaryLabelColor) }
  public static var tertiaryLabelColor: Self { Self(system: .tertiaryLabelColor) }
  public static var separatorColor: Self { Self(system: .separatorColor) }
  public static var systemGray: Self { Self(system: .systemGray) }
  public static var systemGray2: Self { Self(system: .systemGray2) }
  public static var systemGray3: Self { Self(system: .systemGray3) }
  public static var systemGray4: Self { Self(system: .systemGray4) }
  public static var systemGray5: Self { Self(system: .systemGray5) }
  public static var systemGray6: Self { Self(system: .systemGray6) }
  public static var systemRed: Self { Self(system: .systemRed) }
  public static var systemOrange: Self { Self(system: .systemOrange) }
  public static var systemYellow: Self { Self(system: .systemYellow) }
  public static var systemGreen: Self { Self(system: .systemGreen) }
  public static var systemTeal: Self { Self(system: .systemTeal) }
  public static var systemBlue: Self { Self(system: .systemBlue) }
  public static var systemIndigo: Self { Self(system: .systemIndigo) }
  public static var systemPurple: Self { Self(system: .systemPurple) }
  public static var systemPink: Self { Self(system: .systemPink) }
  public static var tintColor: Self { Self(system: .tintColor) }
  public static var systemMint: Self { Self(system: .systemMint) }
  public static var systemCyan: Self { Self(system: .systemCyan) }
  public static var systemBrown: Self { Self(system: .systemBrown) }
  public static var lightGray: Self { Self(system: .lightGray) }
  public static var darkGray: Self { Self(system: .darkGray) }
  public static var white: Self { Self(system: .white) }
  public static var black: Self { Self(system: .black) }
  public static var gray: Self { Self(white: 0.5, alpha: 1) }
  public static var clear: Self { Self(system: .clear) }
  public static var red: Self { Self(red: 1, green: 0, blue: 0, alpha: 1) }
  public static var orange: Self { Self(red: 1, green: 0.5, blue: 0, alpha: 1) }
  public static var yellow: Self { Self(red: 1, green: 1, blue: 0, alpha: 1) }
  public static var green: Self { Self(red: 0, green: 1, blue: 0, alpha: 1) }
  public static var cyan: Self { Self(red: 0, green: 1, blue: 1, alpha: 1) }
  public static var blue: Self { Self(red: 0, green: 0, blue: 1, alpha: 1) }
  public static var purple: Self { Self(red: 0.5, green: 0, blue: 0.5, alpha: 1) }
  public static var brown: Self { Self(red: 0.6, green: 0.4, blue: 0.2, alpha: 1) }
  public static var magenta: Self { Self(red: 1, green: 0, blue: 1, alpha: 1) }
  public static var darkText: Self { .black }
  public static var lightText: Self { Self(white: 1, alpha: 0.6) }
  public static var textColor: Self { .label }
  public static var quaternaryLabelColor: Self { .quaternaryLabel }
  public static var placeholderTextColor: Self { .placeholderText }
  public static var linkColor: Self { .link }
  public static var gridColor: Self { .separator }
  public static var controlColor: Self { .controlBackgroundColor }
  public static var controlAccentColor: Self { .tintColor }
  public static var underPageBackgroundColor: Self { .systemGray6 }

  private init(system: _SystemColor) { self.init(_wrapping: system.color) }
}
