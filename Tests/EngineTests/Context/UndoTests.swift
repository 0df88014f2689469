import StoreWorker
import SwiftData
import TestSupport
import Testing

@MainActor @Suite struct UndoTests {
  @Test(arguments: Backend.all)
  func eachTurnIsOneStep(on backend: Backend) async throws {
    let (context, undo, note) = (
      try TestStore(backend).context(Note.self), UndoManager(), Note("a")
    )
    context.undoManager = undo
    context.insert(note)
    await nextTurn()
    (note.text, note.rank) = ("b", 1)
    try context.save()
    await nextTurn()

    undo.undo()
    #expect(note.text == "a" && note.rank == 0)
    undo.undo()
    try context.save()
    #expect(try context.all(Note.self).isEmpty)
    undo.redo()
    undo.redo()
    try context.save()
    #expect(try context.container.manualContext().all(Note.self).map(\.text) == ["b"])
  }

  @Test(arguments: Backend.all)
  func aSavedCascadeComesBackWithItsLinksOrderAndIdentifiers(on backend: Backend) throws {
    let container = try TestStore(backend).open(Ship.self)
    let (stamp, captain) = (Stamp("s"), Captain("c"))
    let original = Ship("s", crates: ["a", "b", "c"].map { Crate($0) })
    stamp.crates = [original.crates[1], Crate("loose"), original.crates[0]]
    (captain.ship, captain.favourite) = (original, stamp)
    let writer = container.manualContext()
    try writer.store(original)

    let (context, undo) = (container.manualContext(), UndoManager())
    context.undoManager = undo
    context.delete(try context.all(Ship.self)[0])
    context.delete(try context.all(Stamp.self)[0])
    try context.save()
    undo.undo()
    try context.save()

    let fresh = container.manualContext()
    let ship = try #require(try fresh.all(Ship.self).first)
    #expect(ship.id == original.id && ship.crates.map(\.label) == ["a", "b", "c"])
    #expect(ship.captain?.favourite?.crates?.map(\.label) == ["b", "loose", "a"])
    undo.redo()
    try context.save()
    #expect(try fresh.all(Crate.self).map(\.label) == ["loose"])
  }

  @Test func rollbackEmptiesTheStack() throws {
    let (context, undo) = (try TestStore().context(Note.self), UndoManager())
    context.undoManager = undo
    context.insert(Note("a"))
    #expect(undo.canUndo)
    context.rollback()
    #expect(!undo.canUndo)
  }

  /// Without grouping by turn, each registration would be a step.
  private func ungrouped(_ context: ModelContext) -> UndoManager {
    let undo = UndoManager()
    (undo.groupsByEvent, context.undoManager) = (false, undo)
    return undo
  }

  @Test func eachActionIsOneStepHoweverManyModelsItChanges() throws {
    let context = try TestStore().context(Ship.self)
    let (undo, first, second) = (
      ungrouped(context), Ship("1", crates: [Crate("a"), Crate("b")]), Ship("2")
    )
    try context.store(first, second)
    first.crates[0].ship = second
    context.delete(first)
    try context.save()
    #expect(undo.undoCount == 4)
    undo.undo()
    undo.undo()
    #expect(first.crates.map(\.label) == ["a", "b"] && second.crates.isEmpty && !first.isDeleted)
  }

  @Test func aFailedTransactionLeavesBothStacksAsTheyWere() throws {
    let (context, note) = (try TestStore().context(Note.self), Note("n"))
    try context.store(note)
    let undo = ungrouped(context)
    undo.levelsOfUndo = 2
    for rank in 1...2 { note.rank = rank }
    undo.undo()
    try? context.transaction {
      for text in ["a", "b", "c"] { note.text = text }
      throw Boom()
    }
    #expect(undo.undoCount == 1 && undo.redoCount == 1)
    undo.undo()
    #expect(note.rank == 0 && note.text == "n")
  }

  @Test(arguments: Backend.all)
  func undoingAnUpsertRestoresTheRow(on backend: Backend) throws {
    let container = try TestStore(backend).open(Account.self)
    let (old, new) = (Account("a", score: 1), Account("a", score: 2))
    (old.posts, new.posts) = ([Post("old")], [Post("new")])
    try container.manualContext().store(old)
    func stored() throws -> [String] {
      let fresh = container.manualContext()
      return try fresh.all(Account.self).map { "\($0.score)" }
        + fresh.all(Post.self).map { "\($0.title) of \($0.account?.handle ?? "nobody")" }
    }
    let context = container.manualContext()
    let undo = ungrouped(context)
    try context.store(new)
    #expect(undo.undoCount == 1)
    undo.undo()
    try context.save()
    #expect(try stored() == ["1", "old of a"])
    undo.redo()
    try context.save()
    #expect(try stored() == ["2", "old of a", "new of a"])
  }

  @Test(arguments: Backend.all)
  func editsAroundASavedDeletionAreUndoneInPlace(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let ship = Ship("s", crates: ["a", "b", "c", "d"].map { Crate($0) })
    try context.store(ship)
    let undo = ungrouped(context)
    context.delete(ship.crates[0])
    context.delete(ship.crates[1])
    ship.crates.remove(at: 1)
    ship.crates.remove(at: 1)
    try context.save()
    while undo.canUndo { undo.undo() }
    try context.save()
    let stored = try context.container.manualContext().all(Ship.self)[0]
    #expect(stored.crates.map(\.label) == ["a", "b", "c", "d"])
  }

  @Test func aDeletedModelIsFreedWithItsStep() throws {
    let context = try TestStore().context(Ship.self)
    let undo = ungrouped(context)
    undo.levelsOfUndo = 2
    weak var first: Crate?
    for round in 0..<2 {
      let ship = Ship("s", crates: [Crate("c")])
      if round == 0 { first = ship.crates[0] }
      #expect(first != nil)
      try context.store(ship)
      context.delete(ship)
      try context.save()
    }
    #expect(first == nil)
  }

  @Test func editsOfARowThatAnUpsertThenOverwroteAreUndoneToo() throws {
    let context = try TestStore().context(Society.Club.self)
    let (member, badge, topic) = (Society.Member("m"), Society.Badge("b"), Society.Topic("t"))
    try context.store(member, badge, topic)
    let (before, undo, twin) = (
      try Society.Snapshot(of: context), ungrouped(context), Society.Member("m")
    )
    context.insert(twin)
    (twin.badge, twin.topics) = (Society.Badge("new"), [topic])
    (member.score, member.badge, member.topics) = (7, badge, [topic])
    try context.save()
    while undo.canUndo { undo.undo() }
    try context.save()
    #expect(
      try Society.Snapshot(of: context.container.manualContext()).differences(from: before) == [])
  }
}
