import Quire
import SwiftData
import TestSupport
import Testing

/// Tests and previews put the same models into one throwaway container after another.
@MainActor @Suite struct SampleModelTests {
  @Test(arguments: [false, true], [false, true])
  func modelsMoveOnWithAllTheirLinks(isInMemory: Bool, saves: Bool) throws {
    let ship = Ship("s", crates: [Crate("a"), Crate("b")])
    ship.crates[1].stamps = [Stamp("t")]
    func seed() throws -> [String] {
      let memory = ModelConfiguration(isStoredInMemoryOnly: true)
      let container =
        try isInMemory
        ? ModelContainer(for: Ship.self, configurations: memory) : TestStore().open(Ship.self)
      container.mainContext.insert(ship)
      if saves { try container.mainContext.save() }
      #expect(ship.modelContext === container.mainContext)
      return try (saves ? container.manualContext() : container.mainContext).all(Ship.self)
        .flatMap(\.crates).map { $0.label + $0.stamps.map(\.word).joined() }
    }
    #expect(try [seed(), seed(), seed()] == Array(repeating: ["a", "bt"], count: 3))
  }

  @Test func anInMemoryContainerThatIsStillHeldKeepsItsRows() throws {
    let ship = Ship("s", crates: [Crate("a")])
    let contexts = try (0..<2).map { _ in
      try ModelContainer(
        for: Ship.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true)
      )
      .manualContext()
    }
    for context in contexts { try context.store(ship) }
    #expect(
      try contexts.map { try $0.all(Ship.self).flatMap(\.crates).map(\.label) } == [["a"], ["a"]])
    #expect(try contexts.map { try $0.all(Ship.self) == [ship] } == [false, true])
  }

  @Test(arguments: [false, true], [false, true])
  func aModelThatIsSharedWithoutAnInverseStaysShared(keepsContexts: Bool, saves: Bool) throws {
    let (note, posts) = (Note("n"), [Post("a"), Post("b")])
    for post in posts { post.mention = note }
    var kept: [ModelContext] = []
    for _ in 0..<3 {
      let memory = ModelConfiguration(isStoredInMemoryOnly: true)
      let context = try ModelContainer(for: Post.self, configurations: memory).manualContext()
      posts.forEach(context.insert)
      if saves { try context.save() }
      if keepsContexts { kept.append(context) }
      #expect(
        try context.all(Note.self) == [note]
          && context.all(Post.self).map(\.mention) == [note, note])
    }
  }
}
