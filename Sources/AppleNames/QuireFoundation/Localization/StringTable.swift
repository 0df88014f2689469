import Foundation

/// The translations in a bundle's string catalogue, or in its `.strings` and `.stringsdict` files.
package final class StringTable: Sendable {
  /// A string in the best language that has it.
  package struct Entry: Sendable {
    fileprivate let translation: Translation
    fileprivate let language: String
    /// The locale to write the string's numbers in.
    package let locale: Locale

    /// The text of a string without arguments or forms, in which a percent sign means itself.
    package var plainText: String? { translation.plainText }

    /// The format for arguments with these numbers, of which nil is one that is not a number.
    package func format(for numbers: [Double?]) -> String {
      translation.format(for: numbers, in: language) ?? ""
    }
  }

  private struct Catalog: Decodable {
    struct Item: Decodable { let localizations: [String: Translation]? }

    let sourceLanguage: String
    let strings: [String: Item]
  }

  private static let tables: Locked<[[String]: StringTable]> = Locked([:])
  /// Every literal in a view asks for this one.
  private static let standard: StringTable = named(nil, in: ._app)

  /// By language, in lower case as the package manager names the folders, and then by key.
  private let translations: [String: [String: Translation]]
  private let source: String
  private let orders: Locked<[[String]: [String]]> = Locked([:])

  /// Without a name it is the table `Localizable`, and without a bundle the app's.
  package static func named(_ name: String?, in bundle: Bundle?) -> StringTable {
    if name == nil, bundle == nil { return standard }
    let bundle: Bundle = AppBundle.resolve(bundle)
    let name: String = name.flatMap { $0.isEmpty ? nil : $0 } ?? "Localizable"
    return tables.withValue { tables in
      let key: [String] = [bundle.bundlePath, name]
      if let table: StringTable = tables[key] { return table }
      let table: StringTable = StringTable(name, in: bundle)
      tables[key] = table
      return table
    }
  }

  private init(_ name: String, in bundle: Bundle) {
    var translations: [String: [String: Translation]] = [:]
    let root: URL = bundle.bundleURL
    for folder in (try? FileManager.default.contentsOfDirectory(atPath: root.path)) ?? []
    where folder.hasSuffix(".lproj") {
      for suffix in ["strings", "stringsdict"] {
        let values: [String: Any]? = Self.read(root.appending(path: "\(folder)/\(name).\(suffix)"))
        {
          try PropertyListSerialization.propertyList(from: $0, format: nil) as? [String: Any] ?? [:]
        }
        translations[folder.dropLast(6).lowercased(), default: [:]]
          .merge(values?.compactMapValues(Translation.init) ?? [:]) { $1 }
      }
    }
    let catalog: Catalog? = Self.read(root.appending(path: "\(name).xcstrings")) {
      try JSONDecoder().decode(Catalog.self, from: $0)
    }
    for (key, item) in catalog?.strings ?? [:] {
      for (language, translation) in item.localizations ?? [:] {
        translations[language.lowercased(), default: [:]][key] = translation
      }
    }
    self.translations = translations.filter { !$0.value.isEmpty }
    let region: String? = bundle.infoDictionary?["CFBundleDevelopmentRegion"] as? String
    source = (catalog?.sourceLanguage ?? region ?? "en").lowercased()
  }

  /// Whether there is nothing to translate with.
  package var isEmpty: Bool { translations.isEmpty }

  /// Whether any language has the key.
  package func contains(_ key: String) -> Bool { translations.values.contains { $0[key] != nil } }

  /// `Locale.current` stands for the user's languages.
  package func entry(for key: String, locale: Locale) -> Entry? {
    guard !isEmpty else { return nil }
    let preferred: [String] =
      locale == .current || locale == .autoupdatingCurrent
      ? Languages.preferred : [locale.identifier]
    let order: [String] = orders.withValue { orders in
      if orders[preferred] == nil {
        orders[preferred] = Languages.order(translations.keys, source: source, preferred: preferred)
      }
      return orders[preferred] ?? []
    }
    for language in order {
      guard let translation: Translation = translations[language]?[key], translation.plainText != ""
      else { continue }
      return Entry(
        translation: translation, language: language == "base" ? source : language,
        locale: preferred.first.map(Locale.init) ?? .current)
    }
    return nil
  }

  private static func read<Value>(_ file: URL, with parse: (Data) throws -> Value) -> Value? {
    guard let data: Data = try? Data(contentsOf: file), !data.isEmpty else { return nil }
    do {
      return try parse(data)
    } catch {
      let message: String =
        "'\(file.path)' is damaged, so its translations are not used: \(error)\n"
      try? FileHandle.standardError.write(contentsOf: Data(message.utf8))
      return nil
    }
  }
}
