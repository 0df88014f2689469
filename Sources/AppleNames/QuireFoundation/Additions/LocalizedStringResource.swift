import Foundation

/// A string literal that is kept as a value, to be translated later.
public struct LocalizedStringResource: ExpressibleByStringInterpolation, Equatable, Sendable {
  /// The literal.
  public let defaultValue: String.LocalizationValue
  /// The name of the main bundle's `.strings` table that translates it.
  public let table: String?

  /// Keeps a literal.
  public init(
    _ keyAndValue: String.LocalizationValue, table: String? = nil, comment: StaticString? = nil
  ) {
    defaultValue = keyAndValue
    self.table = table
  }

  public init(stringLiteral value: String) { self.init(String.LocalizationValue(value)) }

  public init(stringInterpolation: String.LocalizationValue.StringInterpolation) {
    self.init(String.LocalizationValue(stringInterpolation: stringInterpolation))
  }
}

extension String {
  /// Translates a resource.
  @_disfavoredOverload
  public init(localized resource: LocalizedStringResource) {
    self.init(localized: resource.defaultValue, table: resource.table)
  }
}
