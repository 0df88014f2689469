import Foundation

/// Chooses among the languages that an app has.
enum Languages {
  /// The user's locales, best first. Foundation's `Locale.current` does not read the environment.
  static let preferred: [String] = preferred(in: ProcessInfo.processInfo.environment)

  /// Reads the variables as gettext does.
  static func preferred(in environment: [String: String]) -> [String] {
    let locale: String? = ["LC_ALL", "LC_MESSAGES", "LANG"].compactMap { environment[$0] }
      .first { !$0.isEmpty }
    guard locale != "C", locale != "POSIX" else { return [] }
    return "\(environment["LANGUAGE"] ?? ""):\(locale ?? "")".split(separator: ":")
      .map { String($0.prefix { $0 != "." && $0 != "@" }) }.filter { $0 != "C" }
  }

  /// The languages to look for a string in, in order: the variants of the first preferred language
  /// that the app has, and then the one it was written in.
  static func order(_ available: some Collection<String>, source: String, preferred: [String])
    -> [String]
  {
    let matches: [String]? = preferred.lazy.map {
      variants(of: $0, in: Set(available).union([source]))
    }
    .first { !$0.isEmpty }
    return (matches ?? []) + variants(of: source, in: Set(available)) + ["base"]
  }

  /// The region's own comes first, and then the one for no region.
  private static func variants(of wanted: String, in available: Set<String>) -> [String] {
    func full(_ name: String) -> Locale.Language {
      Locale.Language(identifier: Locale.Language(identifier: name).maximalIdentifier)
    }
    let language: Locale.Language = full(wanted)
    func rank(_ name: String) -> Int {
      guard let region: Locale.Region = Locale.Language.Components(identifier: name).region else {
        return 1
      }
      return region == language.region ? 0 : 2
    }
    return
      available
      .filter {
        full($0).languageCode == language.languageCode && full($0).script == language.script
      }
      .sorted { (rank($0), $0) < (rank($1), $1) }
  }
}
