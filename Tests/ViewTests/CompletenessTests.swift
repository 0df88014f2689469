import Foundation
import Testing

/// Keeps a public view or modifier from being added with neither a test nor a word in the docs.
struct CompletenessTests {
  private static let root = URL(filePath: #filePath).resolvingSymlinksInPath()
    .deletingLastPathComponent().appending(path: "../..").standardized

  /// The protocols whose conforming types are views, scenes or standard styles.
  private static let viewProtocols: Set<Substring> = [
    "View", "PrimitiveView", "Shape", "InsettableShape", "Scene", "Commands", "ToolbarContent",
  ]

  private func files(in folder: String, except skipped: Set<String>) throws -> [String] {
    let url = Self.root.appending(path: folder)
    return try FileManager.default.subpathsOfDirectory(atPath: url.path)
      .filter { $0.hasSuffix(".swift") && !skipped.contains($0) }
      .map { try String(contentsOf: url.appending(path: $0), encoding: .utf8) }
  }

  private func words(in text: some StringProtocol) -> [Substring] {
    String(text).split { !$0.isLetter && !$0.isNumber && $0 != "_" }
  }

  /// The public views and styles, and the modifiers and environment values.
  private func declarations() throws -> (types: Set<Substring>, members: Set<Substring>) {
    var (all, views, members) = (Set<Substring>(), Set<Substring>(), Set<Substring>())
    // Previews are never run.
    for source in try files(in: "Sources/Views/QuireViews", except: ["Core/Previews.swift"]) {
      var extended: Substring?
      for line in source.split(separator: "\n") where !line.contains("//") {
        let words = words(in: line)
        func word(after keyword: Substring) -> Substring? {
          words.drop { $0 != keyword }.dropFirst().first
        }
        if line.hasPrefix(" ") {
          guard words.contains("public"), let extended else { continue }
          let isView = ["View", "Scene", "DynamicViewContent"].contains(extended)
          if isView, let name = word(after: "func") { members.insert(name) }
          if extended == "EnvironmentValues", let name = word(after: "var") { members.insert(name) }
          continue
        }
        extended = word(after: "extension")
        guard let name = extended ?? word(after: "struct") else { continue }
        if words.contains("public") { all.insert(name) }
        let header = line.split(separator: " where ")[0].split(separator: ">").last ?? ""
        let adopted = self.words(in: header.drop { $0 != ":" })
        if adopted.contains(where: { Self.viewProtocols.contains($0) || $0.hasSuffix("Style") }) {
          views.insert(name)
        }
      }
    }
    return (
      views.intersection(all).filter { !$0.hasPrefix("_") }, members.subtracting(["_printChanges"])
    )
  }

  @Test func everyViewAndModifierIsTestedOrListedAsHavingNoEffect() throws {
    let page = try String(contentsOf: Self.root.appending(path: "docs/views.md"), encoding: .utf8)
    let section = try #require(
      page.components(separatedBy: "\n## ").first { $0.hasPrefix("What has no effect") })
    let code = section.components(separatedBy: "`").enumerated().filter { $0.offset % 2 == 1 }
    let listed = Set(code.flatMap { words(in: $0.element) })

    // Neither compiling nor changing nothing counts as a modifier's effect.
    let idle: Set = ["CommonForms.swift", "CompletenessTests.swift", "Rendering.swift"]
    let named = Set(try files(in: "Tests/ViewTests", except: idle).flatMap { words(in: $0) })
    let tests = try files(in: "Tests/ViewTests", except: idle.union(["NoEffectTests.swift"]))
    let parts = tests.flatMap { $0.split(separator: ".").dropFirst() }
    let used = Set(parts.map { $0.prefix { $0.isLetter || $0.isNumber } })

    let (types, members) = try declarations()
    #expect(types.isSuperset(of: ["Text", "List", "Circle", "PlainListStyle"]))
    #expect(members.isSuperset(of: ["padding", "fileExporter", "defaultSize", "isEnabled"]))
    let unlisted = members.subtracting(used).subtracting(listed)
    let missing = types.subtracting(named).subtracting(listed).union(unlisted).sorted()
    #expect(missing.isEmpty, "Test what these do, or list them in docs/views.md: \(missing)")
  }
}
