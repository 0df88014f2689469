import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

/// Deleting, selections, subsets and moves between lists.
struct SelectionTests {
  @Model final class Ticket {
    var id: String
    var isOpen = true

    init(id: String) { self.id = id }
  }

  @Test(arguments: Backend.bothModes)
  func aRelationshipDeletesOrOnlyUnlinks(on backend: Backend) throws {
    let board = try Kanban(backend)
    let cards = board.writable(board.todo, autosave: false).cards.ordered(by: \.rank)
    cards.delete([0])
    cards.remove(try board.card("b", in: board.picker))
    #expect(board.todo.cards.titles == "c")
    board.writable(board.done).cards.delete(try board.card("x", in: board.picker))
    #expect(try board.saved() == "todo:c done: b")
  }

  @Test(arguments: Backend.bothModes)
  func identifiersPickModelsOfTheListEvenFromBeforeTheirFirstSave(on backend: Backend) throws {
    let board = try Kanban(backend)
    let new = Card("n", rank: 9, lane: board.todo)
    let selection: Set = try [new.id, board.card("a").id, board.card("x").id]
    try board.context.save()
    try board.cards(of: board.todo).update(ids: selection) { $0.title = $0.shout }
    #expect(try board.saved() == "todo:AbcN done:x")
    board.writable(board.todo).cards.delete(ids: selection)
    #expect(try board.saved() == "todo:bc done:x")
  }

  @Test(arguments: Backend.bothModes)
  func aModelsOwnIdentifierWorksBesideItsPersistentOne(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ticket.self)
    let tickets = ["a", "b", "c"].map(Ticket.init)
    let companion = ThrowsWritableModelCollection(
      value: Set(tickets), context: context, autosave: true)
    try companion.append(contentsOf: tickets)
    try companion.delete(ids: ["a"])
    try companion.update(ids: Set([tickets[1].persistentModelID])) { $0.isOpen = false }
    #expect(
      try context.all(Ticket.self).map { "\($0.id) \($0.isOpen)" }.sorted() == [
        "b false", "c true",
      ])
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func offsetsMeanTheSubset(on backend: Backend, keys: KeySpacing) throws {
    let board = try Kanban(backend)
    func showing(_ titles: String) throws -> KeyPathWritableModelCollection<[Card]> {
      let cards = try board.cards(of: board.todo, keys: keys).assigning(\.lane, to: board.todo)
      return cards.showing(cards.value.lazy.filter { titles.contains($0.title) })
    }
    try showing("ab").move([0], 2)
    try showing("ba").insert(Card("n"), at: 2)
    #expect(try board.saved() == "todo:banc done:x")
    try showing("ac").delete([1])
    try showing("b").deleteAll()
    board.writable(board.todo).cards.showing([try board.card("n")]).removeAll()
    #expect(try board.saved() == "todo:a done:x n")
    #expect(board.reported.isEmpty)
  }

  @Test(arguments: Backend.bothModes)
  func aSubsetInAnotherOrderCannotShowAMove(on backend: Backend) throws {
    let board = try Kanban(backend)
    let cards = try board.cards(of: board.todo)
    cards.showing(cards.value.reversed()).move([0], 2)
    #expect(board.reasons == [.notSortedByKey])
    #expect(try board.saved() == Kanban.start)
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func aCardMovesBetweenLists(on backend: Backend, keys: KeySpacing) throws {
    let board = try Kanban(backend)
    try board.cards(of: board.todo, keys: keys).assigning(\.lane, to: board.todo)
      .insert(board.card("x", in: board.picker), at: 1)
    #expect(try board.saved() == "todo:axbc done:")
    try board.cards(of: board.todo, keys: keys).assigning(\.lane, to: board.todo)
      .insert(board.card("a"), at: 3)
    #expect(try board.saved() == "todo:xbac done:")

    let done = board.writable(board.done).cards.ordered(by: \.rank, keys: keys)
    try done.assigning(\.points, to: 0).assigning(\.note, to: "shipped").insert(
      board.card("c"), at: 0)
    try board.cards(of: board.done, keys: keys).assigning(\.lane, to: board.done).append(
      board.card("x"))
    try board.writable(board.done).cards.ordered(by: \.rank, keys: keys).insert(
      board.card("x"), at: 0)
    #expect(try board.saved() == "todo:ba done:xc")
    #expect(try board.saved("c") { ($0.points, $0.note) } == (0, "shipped"))
    #expect(board.done.cards.count == 2 && board.reported.isEmpty)
  }

  @Test(arguments: Backend.bothModes)
  func aRelationshipsCompanionKnowsItsRoot(on backend: Backend) throws {
    let board = try Kanban(backend)
    let cards = WritableRelationshipCollection(
      root: board.todo, keyPath: \.cards, context: board.context)
    #expect(cards.root[keyPath: cards.keyPath].titles == "abc")
  }
}
