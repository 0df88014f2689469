import QuireViews

/// A typeface and its size, for `Font(_:)`.
public final class UIFont: Sendable {
  public typealias Weight = Font.Weight

  /// The purposes that the system has a font for.
  public typealias TextStyle = Font.TextStyle

  public static let systemFontSize: CGFloat = Font.bodySize

  fileprivate let font: Font

  private init(_ font: Font) { self.font = font }

  /// A typeface that is not installed shows as the desktop's own.
  public convenience init?(name: String, size: CGFloat) { self.init(.custom(name, size: size)) }

  public static func systemFont(ofSize size: CGFloat, weight: Weight = .regular) -> UIFont {
    UIFont(.system(size: size, weight: weight))
  }

  public static func boldSystemFont(ofSize size: CGFloat) -> UIFont {
    systemFont(ofSize: size, weight: .bold)
  }

  public static func italicSystemFont(ofSize size: CGFloat) -> UIFont {
    UIFont(.system(size: size).italic())
  }

  public static func monospacedSystemFont(ofSize size: CGFloat, weight: Weight) -> UIFont {
    UIFont(.system(size: size, weight: weight, design: .monospaced))
  }

  public static func preferredFont(forTextStyle style: TextStyle) -> UIFont {
    UIFont(.system(style))
  }

  public var pointSize: CGFloat { font.typography.size ?? Font.bodySize }

  public func withSize(_ size: CGFloat) -> UIFont {
    var copy: Font = font
    copy.typography.size = size
    return UIFont(copy)
  }
}

/// A typeface and its size, for `Font(_:)`.
public typealias NSFont = UIFont

extension Font {
  public init(_ font: UIFont) { self = font.font }
}

/// UIKit's names for two of the styles.
extension Font.TextStyle {
  public static let title1: Self = .title
  public static let caption1: Self = .caption
}
