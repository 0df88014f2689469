import Foundation

/// `NSLocalizedString` and the formatting of its results, for the code that `QuireAppPlugin`
/// generates. Foundation's own read no string catalogue, and know only English.
public enum _LocalizedFormats {
  /// The strings with plurals that have been handed out, by their text. On Apple platforms the
  /// string itself carries its forms.
  private static let plurals: Locked<[String: StringTable.Entry]> = Locked([:])

  /// The translation of `key`, or else `value`, or else the key.
  public static func string(_ key: String, table: String?, bundle: Bundle, value: String) -> String
  {
    translation(of: key, table: table, bundle: bundle)
      ?? bundle.localizedString(forKey: key, value: value, table: table)
  }

  static func translation(of key: String, table: String?, bundle: Bundle) -> String? {
    guard let entry = StringTable.named(table, in: bundle).entry(for: key, locale: .current) else {
      return nil
    }
    if let text: String = entry.plainText { return text }
    let format: String = entry.format(for: [])
    plurals.withValue { $0[format] = entry }
    return format
  }

  /// Formats the arguments, with the plural forms that they call for.
  public static func formatted(_ format: String, _ arguments: [any CVarArg], locale: Locale?)
    -> String
  {
    guard let entry: StringTable.Entry = plurals.withValue({ $0[format] }) else {
      return String(format: format, locale: locale, arguments: arguments)
    }
    return FormatString.fill(entry.format(for: arguments.map(FormatString.number))) {
      index, specifier in
      arguments.indices.contains(index)
        ? String(format: "%" + specifier, locale: locale, arguments[index]) : ""
    }
  }
}
