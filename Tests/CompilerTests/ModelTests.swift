import Foundation
import TestSupport
import Testing

/// Cases that `-verify` cannot state: other compiler flags, and errors inside an expansion.
@Suite struct ModelTests {
  private func complaints(about source: String, flags: [String] = []) async throws -> String? {
    let file = try TestStore.makeFolder().appending(path: "Models.swift")
    try ("import SwiftData\n" + source).write(to: file, atomically: true, encoding: .utf8)
    return try await Compiler.complaints(about: file, flags: flags + ["-warnings-as-errors"])
  }

  @Test(arguments: [
    ["-default-isolation", "MainActor"], ["-swift-version", "5"],
    [
      "-enable-upcoming-feature", "MemberImportVisibility", "-enable-upcoming-feature",
      "ExistentialAny",
    ],
  ])
  func modelsWorkFromAnActor(under flags: [String]) async throws {
    let source = """
      nonisolated enum Size: String, Codable { case small }
      @Model final class Box {
        var id = UUID()
        var size = Size.small
        @Relationship(inverse: \\Toy.box) var toys: [Toy] = []
        init() {}
      }
      @Model final class Toy {
        let name: String
        var box: Box?
        init(name: String, box: Box) {
          self.box = box
          self.name = name
        }
      }
      @Model class Game {
        let id = UUID()
        var players = 2
        init() {}
      }
      @Model final class Puzzle: Game {
        var box: Box?
        override var players: Int { didSet {} }
        init(box: Box) {
          self.box = box
          super.init()
        }
      }
      func isInsertion(_ change: HistoryChange, _ stage: MigrationStage) -> Bool {
        switch stage {
        case .lightweight, .custom: break
        default: break
        }
        return switch change {
        case .insert: true
        case .update, .delete: false
        @unknown default: false
        }
      }
      @ModelActor actor Packer {
        func pack() throws -> [String] {
          modelContext.insert(Toy(name: "top", box: Box()))
          let some = #Predicate<Toy> { $0.name.localizedStandardContains("o") }
          return try modelContext.fetch(FetchDescriptor(predicate: some)).map(\\.name)
        }
      }
      """
    #expect(try await complaints(about: source, flags: flags) == nil)
  }

  @Test(arguments: [
    (
      "@Model class A { var lock = NSLock(); init() {} }",
      "must be Codable, a model or an array of models"
    ),
    ("@Model class A { let peer: A?; init() { peer = nil } }", "a relationship cannot be a 'let'"),
    (
      "@Model class A { @Transient var count: Int; init() { count = 0 } }",
      ":2:33: error: 'count' needs a default value"
    ),
  ])
  func unsupportedModelsAreExplained(source: String, message: String) async throws {
    #expect(try await complaints(about: source)?.contains(message) == true)
  }
}
