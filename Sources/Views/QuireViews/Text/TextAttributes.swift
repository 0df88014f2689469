/// The meaning of a stretch of Markdown.
public struct InlinePresentationIntent: OptionSet, Hashable, Sendable {
  public static let emphasized: Self = Self(rawValue: 1)
  public static let stronglyEmphasized: Self = Self(rawValue: 2)
  public static let code: Self = Self(rawValue: 4)
  public static let strikethrough: Self = Self(rawValue: 32)

  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

extension AttributeScopes {
  /// The attributes that ``Text`` shows, besides Foundation's `link`.
  public struct SwiftUIAttributes: AttributeScope {
    public enum FontAttribute: AttributedStringKey {
      public typealias Value = Font
      public static let name: String = "SwiftUI.Font"
    }

    public enum ForegroundColorAttribute: AttributedStringKey {
      public typealias Value = Color
      public static let name: String = "SwiftUI.ForegroundColor"
    }

    public enum InlinePresentationIntentAttribute: AttributedStringKey {
      public typealias Value = InlinePresentationIntent
      public static let name: String = "NSInlinePresentationIntent"
    }

    public let font: FontAttribute
    public let foregroundColor: ForegroundColorAttribute
    public let inlinePresentationIntent: InlinePresentationIntentAttribute
  }
}

extension AttributeDynamicLookup {
  public subscript<Key: AttributedStringKey>(
    dynamicMember keyPath: KeyPath<AttributeScopes.SwiftUIAttributes, Key>
  ) -> Key {
    self[Key.self]
  }
}
