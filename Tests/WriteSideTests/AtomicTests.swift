import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

struct AtomicTests {
  /// Edits, inserts, deletes and relinks.
  private func wreck(_ board: Kanban) throws {
    try board.card("a").title = "n"
    try board.card("b").lane = board.done
    board.context.delete(try board.card("c"))
    board.todo.cards.append(Card("new", rank: 9))
    board.context.insert(Lane("later"))
  }

  @Test(arguments: Backend.bothModes, [false, true])
  func aClosureThatThrowsLeavesOnlyEarlierEdits(on backend: Backend, hasUndo: Bool) throws {
    let board = try Kanban(backend)
    let manager = hasUndo ? board.enableUndo() : nil
    try board.card("a").points = 7
    #expect(throws: Rejected.self) {
      try board.writable(board.todo).atomic.write { _ in
        try board.card("a").points = 8
        try wreck(board)
        throw Rejected()
      }
    }
    #expect(try board.board() == Kanban.start)
    #expect(board.context.undoManager === manager)
    #expect(try board.saved("a", \.points) == 1)
    try board.context.save()
    #expect(try board.saved() == Kanban.start)
    #expect(try board.saved("a", \.points) == 7)
  }

  @Test(arguments: Backend.bothModes)
  func aFailedSaveTakesTheMutationBackAndIsReported(on backend: Backend) throws {
    let board = try Kanban(backend)
    let repair = try board.context.breakSaves()
    try board.writable(board.todo, autosave: false).atomic.write { _ in try wreck(board) }
    #expect(board.reported.count == 1)
    #expect(try board.board() == Kanban.start)
    repair()
    try board.context.save()
    #expect(try board.saved() == Kanban.start)
  }

  @Test(arguments: Backend.bothModes)
  func itCarriesDownChains(on backend: Backend) throws {
    let board = try Kanban(backend)
    let lane = board.writable(board.todo, autosave: false).atomic
    lane.cards.ordered(by: \.rank)[0].lane?.cards.ordered(by: \.rank).append(Card("d"))
    #expect(try board.saved() == "todo:abcd done:x")
    _ = try board.context.breakSaves()
    lane.cards.ordered(by: \.rank).move([0], 4)
    lane.cards.ordered(by: \.rank)[1].delete()
    #expect(try board.board() == "todo:abcd done:x")
    #expect(board.reported.count == 2)
  }

  @Test(arguments: Backend.bothModes)
  func aRefusalLeavesBothUndoStacksAndASuccessIsOneStep(on backend: Backend) throws {
    let board = try Kanban(backend)
    let manager = board.enableUndo()
    manager.levelsOfUndo = 2
    let card = board.writable(try board.card("a")).atomic
    for points in 2...4 {
      try card.write { card, _ in (card.points, card.note) = (points, "\(points)") }
    }
    manager.setActionName("Four")
    #expect(throws: Rejected.self) {
      try card.write { card, _ in
        card.points = 9
        throw Rejected()
      }
    }
    #expect((manager.undoCount, manager.undoActionName) == (2, "Four"))
    manager.undo()
    #expect((card.value.points, card.value.note) == (3, "3"))

    try card.write { card, _ in card.title = "" }
    #expect((manager.undoCount, manager.redoCount) == (1, 1))
    manager.redo()
    #expect((card.value.points, card.value.title) == (4, "a"))
  }

  @Test(arguments: Backend.bothModes)
  func itWorksWhileUndoRegistrationIsOff(on backend: Backend) throws {
    let board = try Kanban(backend)
    let manager = board.enableUndo()
    let card = board.writable(try board.card("a")).atomic
    card.value.points = 2
    manager.disableUndoRegistration()
    try card.write { card, _ in card.title = "" }
    try card.write { card, _ in card.note = "kept" }
    manager.enableUndoRegistration()
    manager.undo()
    #expect((card.value.title, card.value.points, card.value.note) == ("a", 1, "kept"))
  }

  @Test(arguments: Backend.bothModes)
  func whatAClosureSavedBeforeThrowingLeavesTheStoreToo(on backend: Backend) throws {
    let board = try Kanban(backend)
    #expect(throws: Rejected.self) {
      try board.writable(board.todo).atomic.write { context in
        try wreck(board)
        try context.save()
        throw Rejected()
      }
    }
    #expect(try board.saved() == Kanban.start)
    #expect(!board.context.hasChanges)
  }

  @Test(arguments: Backend.bothModes)
  func aTransactionsOwnEditsGoWithTheMutation(on backend: Backend) throws {
    let board = try Kanban(backend)
    let card = ThrowsWritableModel(
      value: try board.card("a"), context: board.context,
      transaction: WritableTransaction { _, card, mutation in
        card.points += 1
        try mutation()
        throw Rejected()
      })
    #expect(throws: Rejected.self) { try card.atomic.delete() }
    #expect(card.value.points == 1)
    #expect(!board.context.hasChanges)
  }

  @Test(arguments: Backend.bothModes)
  func aFailureInsideAnotherWriteTakesBackOnlyItself(on backend: Backend) throws {
    let board = try Kanban(backend)
    let card = board.writable(try board.card("a")).atomic
    try card.write { model, _ in
      model.points = 5
      try card.write { model, _ in (model.points, model.title) = (6, "") }
    }
    #expect(try board.saved("a", \.points) == 5)
  }

  @Test(arguments: Backend.bothModes)
  func anOperationThatFallsShortIsNotDoneInPart(on backend: Backend) throws {
    let board = try Kanban(backend)
    try board.cards(of: board.todo).atomic.remove(atOffsets: [0, 7])
    #expect(try board.board() == Kanban.start)
    #expect(board.reported.count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func aModelThatItsInitialiserInsertedGoesWithItsRefusedAddition(on backend: Backend) throws {
    let board = try Kanban(backend)
    let repair = try board.context.breakSaves()
    try board.cards(of: board.todo).atomic.append(Card("m", lane: board.todo))
    board.writable(board.todo).atomic.cards.append(Card("n", lane: board.todo))
    #expect(try board.board() == Kanban.start)
    repair()
    try board.context.save()
    #expect(try board.saved() == Kanban.start)
  }

  @Test(arguments: Backend.bothModes)
  func aRefusedModelCanBeAddedAgain(on backend: Backend) throws {
    let board = try Kanban(backend)
    let repair = try board.context.breakSaves()
    let cards = try board.cards(of: board.todo).atomic.assigning(\.lane, to: board.todo)
    let card = Card("n", rank: 1)
    cards.insert(card, at: 1)
    #expect((card.modelContext, card.lane, card.rank) == (nil, nil, 1))
    repair()
    cards.insert(Card("m"), at: 2)
    cards.insert(card, at: 0)
    #expect(try board.saved() == "todo:nabmc done:x")
  }
}
