import Foundation
import Testing

@testable import QuireFoundation

final class TranslationTests {
  private let folder = URL.temporaryDirectory.appending(path: "\(UUID()).resources")

  deinit { try? FileManager.default.removeItem(at: folder) }

  private func write(_ file: String, _ text: String, as encoding: String.Encoding = .utf8) throws {
    let url = folder.appending(path: file)
    try FileManager.default.createDirectory(
      at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try text.write(to: url, atomically: false, encoding: encoding)
  }

  private func string(_ value: String.LocalizationValue, in language: String) -> String {
    value.translated(
      as: value.key, table: nil, bundle: Bundle(url: folder), language: Locale(identifier: language)
    )
  }

  private func plural(_ forms: [String: String]) -> String {
    let list = forms.map { #""\#($0)": {"stringUnit": {"value": "\#($1)"}}"# }.joined(
      separator: ",")
    return #""variations": {"plural": {\#(list)}}"#
  }

  @Test func aCatalogueHasPluralsAndSubstitutions() throws {
    let files = plural([
      "zero": "brak", "one": "%lld plik", "few": "%lld pliki", "other": "%lld plików",
    ])
    let birds = plural(["one": "%arg Vogel", "other": "%arg Vögel"])
    try write(
      "Localizable.xcstrings",
      """
      {"sourceLanguage": "en", "strings": {
        "%lld files": {"localizations": {"pl": {\(files)}}},
        "%@ saw %lld, 5%%": {"localizations": {"de": {
          "stringUnit": {"value": "%#@birds@ sah %1$@, 5%%"},
          "substitutions": {"birds": {"argNum": 2, "formatSpecifier": "lld", \(birds)}}}}},
        "title": {"localizations": {"en": {"stringUnit": {"value": "100% done"}}}}}}
      """)
    #expect(
      [0, 1, 22, 25].map { string("\($0) files", in: "pl") } == [
        "brak", "1 plik", "22 pliki", "25 plików",
      ])
    #expect(string("\("Ada") saw \(1), 5%", in: "de_AT") == "1 Vogel sah Ada, 5%")
    #expect(string("\("Ada") saw \(2000), 5%", in: "de") == "2.000 Vögel sah Ada, 5%")
    #expect(string("title", in: "pl") == "100% done")
    #expect(string("\(2) files", in: "fr") == "2 files")
  }

  @Test func languageFoldersHaveTablesAndPlurals() throws {
    try write("zh-hant.lproj/Localizable.strings", #"/* c */ "Book" = "書";"#, as: .utf16)
    try write("zh-hans.lproj/Localizable.strings", "\u{FEFF}\"Book\" = \"书\";\r\n")
    try write("ja.lproj/Localizable.strings", "/* Nothing yet */")
    try write(
      "de.lproj/Localizable.stringsdict",
      #"{"%@: %lld" = {NSStringLocalizedFormatKey = "%@: %#@n@"; n = {one = "ein Tag"; other = "%d Tage"; }; }; }"#
    )
    #expect(["zh_TW", "zh_CN", "ja"].map { string("Book", in: $0) } == ["書", "书", "Book"])
    #expect([1, 3].map { string("\("A"): \($0)", in: "de") } == ["A: ein Tag", "A: 3 Tage"])
  }

  @Test func theEnvironmentIsReadAsGettextReadsIt() {
    let environment = [
      "LANGUAGE": "sv:nb", "LC_ALL": "", "LC_MESSAGES": "de_DE.UTF-8@euro", "LANG": "fr",
    ]
    #expect(Languages.preferred(in: environment) == ["sv", "nb", "de_DE"])
    #expect(Languages.preferred(in: ["LANGUAGE": "sv", "LC_ALL": "C"]).isEmpty)
  }

  @Test func theFirstLanguageThatTheAppHasWins() {
    let order = { Languages.order(["pt-pt", "pt", "pt-br", "de"], source: "en", preferred: $0) }
    #expect(order(["sv", "pt_BR", "de"]).starts(with: ["pt-br", "pt", "pt-pt"]))
    #expect(!order(["en_GB", "de"]).contains("de"))
  }
}
