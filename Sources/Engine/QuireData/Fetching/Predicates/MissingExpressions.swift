import QuireStore

// Foundation on Linux lacks these parts of `#Predicate`. The macro knows their names, and finds
// them here.
extension PredicateExpressions {
  /// `localizedStandardContains(_:)` in a predicate.
  public struct StringLocalizedStandardContains<
    Root: PredicateExpression, Other: PredicateExpression
  >:
    PredicateExpression
  where Root.Output: StringProtocol, Other.Output: StringProtocol {
    public let root: Root
    public let other: Other

    public func evaluate(_ bindings: PredicateBindings) throws -> Bool {
      try TextTest.localizedStandardContains.evaluate(
        String(root.evaluate(bindings)), String(other.evaluate(bindings)))
    }
  }

  /// `localizedCompare(_:)` or `caseInsensitiveCompare(_:)` in a predicate.
  public struct StringCompare<Root: PredicateExpression, Other: PredicateExpression>:
    PredicateExpression
  where Root.Output: StringProtocol, Other.Output: StringProtocol {
    public let root: Root
    public let other: Other
    let isLocalized: Bool

    var collation: Collation { isLocalized ? .localized : .caseInsensitive }

    public func evaluate(_ bindings: PredicateBindings) throws -> ComparisonResult {
      try collation.compare(String(root.evaluate(bindings)), String(other.evaluate(bindings)))
    }
  }

}

// swift-format-ignore: AlwaysUseLowerCamelCase
extension PredicateExpressions {
  /// Builds `localizedStandardContains(_:)`.
  public static func build_localizedStandardContains<Root, Other>(_ root: Root, _ other: Other)
    -> StringLocalizedStandardContains<Root, Other>
  {
    StringLocalizedStandardContains(root: root, other: other)
  }

  /// Builds `localizedCompare(_:)`.
  public static func build_localizedCompare<Root, Other>(_ root: Root, _ other: Other)
    -> StringCompare<Root, Other>
  {
    StringCompare(root: root, other: other, isLocalized: true)
  }

  /// Builds `caseInsensitiveCompare(_:)`.
  public static func build_caseInsensitiveCompare<Root, Other>(_ root: Root, _ other: Other)
    -> StringCompare<Root, Other>
  {
    StringCompare(root: root, other: other, isLocalized: false)
  }

}

extension PredicateExpressions.StringLocalizedStandardContains: Codable
where Root: Codable, Other: Codable {}
extension PredicateExpressions.StringLocalizedStandardContains: Sendable
where Root: Sendable, Other: Sendable {}
extension PredicateExpressions.StringLocalizedStandardContains: StandardPredicateExpression
where Root: StandardPredicateExpression, Other: StandardPredicateExpression {}

extension PredicateExpressions.StringCompare: Codable where Root: Codable, Other: Codable {}
extension PredicateExpressions.StringCompare: Sendable where Root: Sendable, Other: Sendable {}
extension PredicateExpressions.StringCompare: StandardPredicateExpression
where Root: StandardPredicateExpression, Other: StandardPredicateExpression {}
