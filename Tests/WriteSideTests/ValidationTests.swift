import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

struct ValidationTests {
  @Test(arguments: Backend.bothModes, [false, true])
  func anInvalidEditIsTakenBackWhetherOrNotItWouldBeSaved(on backend: Backend, autosave: Bool)
    throws
  {
    let board = try Kanban(backend)
    let card = try board.card("a")
    card.points = 3
    try board.writable(card, autosave: autosave).write { card, _ in
      (card.title, card.note) = ("", "n")
    }
    let cards = try board.cards(of: board.todo, autosave: autosave)
    cards.append(Card(""))
    cards.append(Card("", lane: board.todo))
    cards.update(ids: [card.id]) { $0.title = "" }
    board.writable(board.done, autosave: autosave).cards.append(Card(""))
    #expect(board.reported.map { $0 is Card.Untitled } == Array(repeating: true, count: 5))
    #expect(throws: Card.Untitled.self) {
      try ThrowsWritableModel(value: card, context: board.context, autosave: autosave)
        .write { card, _ in card.title = "" }
    }
    try board.context.save()
    #expect(try board.saved() == Kanban.start)
    #expect(try board.saved("a") { ($0.points, $0.note) } == (3, nil))
  }

  @Test(arguments: Backend.bothModes)
  func theOtherSideOfALinkIsValidated(on backend: Backend) throws {
    let board = try Kanban(backend)
    board.done.limit = 1
    try board.context.save()
    let context = board.container.manualContext()
    let done = try context.all(Lane.self, #Predicate { $0.name == "done" })[0]
    #expect(throws: Lane.Overfull.self) {
      try ThrowsWritableModel(value: board.card("a", in: context), context: context, autosave: true)
        .write { card, _ in card.lane = done }
    }
    #expect(try board.board(in: context) == Kanban.start)
  }

  @Test(arguments: Backend.bothModes)
  func aClosureThatThrowsKeepsItsEditsOnlyIfTheyAreValid(on backend: Backend) throws {
    let board = try Kanban(backend)
    let card = board.writable(try board.card("a"))
    for title in ["n", ""] {
      #expect(throws: Rejected.self) {
        try card.write { card, _ in
          card.title = title
          throw Rejected()
        }
      }
      #expect(card.value.title == "n")
    }
  }

  @Test(arguments: Backend.bothModes)
  func aTransactionCannotSaveAnInvalidEdit(on backend: Backend) throws {
    let board = try Kanban(backend)
    let card = ThrowsWritableModel(
      value: try board.card("a"), context: board.context, autosave: true,
      transaction: WritableTransaction { context, _, mutation in
        try? mutation()
        try context.save()
      })
    #expect(throws: Card.Untitled.self) { try card.write { card, _ in card.title = "" } }
    #expect(try board.saved() == Kanban.start)
  }

  @Test(arguments: Backend.bothModes, [false, true])
  func aRowThatIsStoredInvalidBlocksNothingAndCanBeRepairedOrDeleted(
    on backend: Backend, autosave: Bool
  ) throws {
    let board = try Kanban(backend)
    let (first, second) = (try board.card("a"), try board.card("b"))
    (first.title, second.title, board.done.limit) = ("", "", 0)
    try board.context.save()

    try board.cards(of: board.todo, autosave: autosave).move([2], 0)
    try board.cards(of: board.todo, autosave: autosave).write { cards, _ in cards[0].points = 5 }
    board.writable(board.done, autosave: autosave).cards.append(Card("y", rank: 1))
    try board.writable(first, autosave: autosave).write { card, _ in card.title = "n" }
    try board.writable(board.todo).save()
    #expect(board.reported.isEmpty)

    try board.writable(second, autosave: autosave).write { card, _ in card.points = 9 }
    try board.cards(of: board.todo, autosave: autosave).write { cards, _ in cards[2].points = 9 }
    #expect((board.reported.count, second.points) == (2, 1))
    board.writable(second).delete()
    #expect(try board.saved() == "todo:cn done:xy")
  }

  @Test(arguments: Backend.bothModes)
  func noCompanionSavesAnInvalidEditThatWasMadeWithoutOne(on backend: Backend) throws {
    let board = try Kanban(backend)
    let (card, other) = (try board.card("a"), try board.card("b"))
    card.title = ""
    try board.writable(other, autosave: false).write { card, _ in card.points = 2 }
    #expect(board.reported.isEmpty)
    try board.writable(other).atomic.write { card, _ in card.points = 3 }
    #expect(throws: Card.Untitled.self) { try board.writable(other).save() }
    #expect(try board.saved() == Kanban.start)

    try board.writable(card).write { card, _ in card.title = "n" }
    #expect(try board.saved("b", \.points) == 2)
    #expect(board.reported.count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func addingAWithdrawnModelAgainIsNotIgnoredInSilence(on backend: Backend) throws {
    let board = try Kanban(backend)
    let card = Card("", lane: board.todo)
    board.writable(board.todo).cards.append(card)
    card.title = "n"
    board.writable(board.todo).atomic.cards.append(card)
    #expect(board.reasons == [nil, .deletedModel])
    #expect(try board.board() == Kanban.start)
  }
}
