import Foundation

/// A string literal that is kept as a value, to be translated later.
public struct LocalizedStringResource: ExpressibleByStringInterpolation, Equatable, Sendable {
  /// What the string is looked up by.
  public let key: String
  /// The literal.
  public let defaultValue: String.LocalizationValue
  /// The name of the main bundle's string catalogue or table that translates it.
  public let table: String?
  /// The locale to translate it for. `Locale.current` stands for the user's languages.
  public var locale: Locale = .current

  /// Keeps a literal.
  public init(
    _ keyAndValue: String.LocalizationValue, table: String? = nil, comment: StaticString? = nil
  ) {
    (key, defaultValue, self.table) = (keyAndValue.key, keyAndValue, table)
  }

  /// Keeps a literal, to be translated for `locale`.
  public init(
    _ keyAndValue: String.LocalizationValue, table: String? = nil, locale: Locale,
    comment: StaticString? = nil
  ) {
    self.init(keyAndValue, table: table)
    self.locale = locale
  }

  /// Keeps a key, and the literal to show if the key has no translation.
  public init(
    _ key: StaticString, defaultValue: String.LocalizationValue, table: String? = nil,
    locale: Locale = .current, comment: StaticString? = nil
  ) {
    (self.key, self.defaultValue, self.table, self.locale) = (
      key.description, defaultValue, table, locale
    )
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
    self = resource.defaultValue.translated(
      as: resource.key, table: resource.table, bundle: nil, language: resource.locale,
      numbers: resource.locale)
  }
}
