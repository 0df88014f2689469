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
}
