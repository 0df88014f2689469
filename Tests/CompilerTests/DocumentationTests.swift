import Foundation
import Testing

/// CONTRIBUTING.md says how a page's blocks are put together.
struct DocumentationTests {
  static let pages = (["README.md"] + files(under: "docs", endingIn: ".md"))
    .filter { FileManager.default.fileExists(atPath: Compiler.repository.appending(path: $0).path) }

  @Test(arguments: pages)
  func examplesCompile(on path: String) async throws {
    let url = Compiler.repository.appending(path: path)
    for complaint in try await complaints(about: String(contentsOf: url, encoding: .utf8), at: url)
    {
      Issue.record("\(complaint)")
    }
  }

  @Test func aBrokenExampleIsReportedAtItsLine() async throws {
    let page =
      "<!-- statements(context: ModelContext) -->\n```swift\nimport SwiftData\ncontext.sav()\n```"
    let found = try await complaints(about: page, at: URL(filePath: "/page.md"))
    #expect(found.joined().contains("/page.md:4:9: error:"))
  }

  @Test func onlyAnImportThatTheReaderSeesCounts() async throws {
    let page =
      "<!-- hidden\nimport SwiftData\n-->\n```swift\nvar context: ModelContext? { nil }\n```"
    let found = try await complaints(about: page, at: URL(filePath: "/page.md"))
    #expect(found.joined().contains("cannot find type 'ModelContext'"))
  }

  /// Apple's `@Query` cannot infer the root of a key path.
  @Test(arguments: pages)
  func queriesNameTheirModel(on path: String) throws {
    let page = try String(contentsOf: Compiler.repository.appending(path: path), encoding: .utf8)
    #expect(page.firstMatch(of: /@Query\(.*\\\./)?.output == nil)
  }

  private func complaints(about markdown: String, at url: URL) async throws -> [String] {
    let page = try Page(markdown, path: url.path)
    let file = FileManager.default.temporaryDirectory.appending(path: "example-\(UUID()).swift")
    defer { try? FileManager.default.removeItem(at: file) }
    var found: [String?] = []
    #if Postgres
      let isBuilt = true
    #else
      let isBuilt = !page.program.contains("import QuirePostgres")
    #endif
    if isBuilt && !page.program.isEmpty {
      try Data(page.program.utf8).write(to: file)
      found.append(try await Compiler.complaints(about: file, flags: ["-warnings-as-errors"]))
    }
    for manifest in page.manifests {
      try Data("import PackageDescription\n\(manifest)".utf8).write(to: file)
      found.append(try await Compiler.complaints(aboutManifest: file))
    }
    return found.compactMap(\.self)
  }
}

/// The Swift code of one Markdown page.
private struct Page {
  struct Unclosed: Error {
    let line: Int
  }

  private(set) var program = ""
  private(set) var manifests: [String] = []

  init(_ markdown: String, path: String) throws {
    let lines = markdown.components(separatedBy: "\n").map {
      $0.trimmingCharacters(in: .whitespaces)
    }
    let closers = ["```swift": "```", "<!-- hidden": "-->"]
    for (index, line) in lines.enumerated() {
      guard let closer = closers[line] else { continue }
      guard let end = lines[(index + 1)...].firstIndex(of: closer) else {
        throw Unclosed(line: index + 1)
      }
      let marker = lines[..<index].last { !$0.isEmpty }?.wholeMatch(of: /<!-- (.*) -->/)?.1
      let block = lines[(index + 1)..<end].map { closer == "-->" && Self.isImport($0) ? "" : $0 }
      add(block, at: index + 2, of: path, marker: String(marker ?? ""))
    }
  }

  private static func isImport(_ line: String) -> Bool {
    line.wholeMatch(of: /(@testable )?import \w+/) != nil
  }

  private mutating func add(_ lines: [String], at line: Int, of path: String, marker: String) {
    let imports = lines.filter(Self.isImport).map { $0 + "\n" }.joined()
    let code = lines.map { Self.isImport($0) ? "" : $0 }.joined(separator: "\n")

    var opening = ""
    if let match = marker.wholeMatch(of: /statements(\(.*\))?/) {
      opening = "@MainActor func example\(line)\(match.1 ?? "()") async throws {"
    } else if marker == "members" {
      opening = "@MainActor struct Example\(line) {"
    } else if let match = marker.wholeMatch(of: /(?:in|manifest): (.*)/) {
      opening = String(match.1)
    }
    let text = """
      \(imports)\(opening)
      #sourceLocation(file: "\(path)", line: \(line))
      \(code)
      #sourceLocation()
      \(closing(opening))

      """
    // A manifest fragment is an expression, where a directive cannot stand.
    if marker.hasPrefix("manifest") {
      manifests.append("\(imports)\(opening)\n\(code)\n\(closing(opening))\n")
    } else {
      program += text
    }
  }

  /// The brackets that `text` leaves open, closed.
  private func closing(_ text: String) -> String {
    let pairs: [Character: Character] = ["{": "}", "[": "]", "(": ")"]
    var open: [Character] = []
    for character in text {
      if let closer = pairs[character] { open.append(closer) }
      if character == open.last { open.removeLast() }
    }
    return String(open.reversed())
  }
}
