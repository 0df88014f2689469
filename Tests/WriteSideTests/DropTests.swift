import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI
import TestSupport
import Testing

private struct Column: View {
  let lane: Lane
  @Writable(atomic: true, mutableBy: \Card.rank, keys: .spaced) @Query private var cards: [Card]
  @State private var selection: Set<Card.ID> = []
  @State private var draft: ModelDraft<Card>?

  init(lane: Lane) {
    self.lane = lane
    let id = lane.persistentModelID
    _cards = Query(filter: #Predicate<Card> { $0.lane?.persistentModelID == id }, sort: \Card.rank)
  }

  var body: some View {
    List(selection: $selection) {
      ForEach(cards) { card in
        Button(card.title) { draft = $cards.makeDraft(editing: card) }.draggable(model: card)
      }
      .dropDestination(into: $cards.assigning(\.lane, to: lane))
    }
    .accessibilityIdentifier(lane.name)
    .sheet(item: $draft) { draft in
      TextField("Title", text: Bindable(draft).title).draftActions(draft)
    }
  }
}

@MainActor struct DropTests {
  private func screen(_ board: Kanban) -> TestScreen {
    TestScreen(
      ForEach([board.todo, board.done], content: Column.init)
        .onWritableError { board.reported.append($0) }.modelContext(board.context))
  }

  private func stored(_ board: Kanban) throws -> [String] {
    try board.container.manualContext().all(
      Lane.self, sortBy: [SortDescriptor(\.name, order: .reverse)]
    )
    .map { $0.cards.sorted { $0.rank < $1.rank }.map(\.title).joined() }
  }

  @Test(arguments: Backend.bothModes)
  func droppedModelsTakeTheirPlaces(on backend: Backend) throws {
    let board = try Kanban(backend)
    let screen = screen(board)
    try screen.drag("a", onto: "c")
    #expect(try stored(board) == ["bac", "x"])
    try screen.within("todo").selectRows([0, 2])
    try screen.drag("c", onto: "x")
    try screen.drag("b", onto: "done")
    #expect(try stored(board) == ["a", "cxb"] && board.reported.isEmpty)
  }

  @Test(arguments: Backend.bothModes)
  func aDropThatCannotBeMadeWholeChangesNothing(on backend: Backend) throws {
    let board = try Kanban(backend)
    let gone = Card("gone")
    try board.context.store(gone)
    let references = [ModelReference(board.done.cards[0]), ModelReference(gone)]
    board.context.delete(gone)
    board.done.limit = 1
    try board.context.save()

    let screen = screen(board)
    try screen.drop(references, onto: "a")
    try screen.drag("b", onto: "x")
    #expect(throws: TestScreenError.self) {
      try screen.drop([ModelReference(board.done)], onto: "a")
    }
    #expect(try stored(board) == ["abc", "x"] && board.reported.count == 2)
    #expect(
      board.reported[0] as? CompanionError == .deletedModel && board.reported[1] is Lane.Overfull)
  }

  @Test(arguments: Backend.bothModes)
  func aDraftsSheetStaysOpenUntilItIsSavedOrCancelled(on backend: Backend) throws {
    let board = try Kanban(backend)
    let screen = screen(board)
    try screen.tap("b")
    try screen.type("", into: "Title")
    try screen.submit("Title")
    #expect(screen.texts.contains(Card.Untitled().localizedDescription))
    try screen.type("z", into: "Title")
    try screen.tap("Save")
    try screen.tap("a")
    try screen.type("q", into: "Title")
    try screen.tap("Cancel")
    #expect(try stored(board) == ["azc", "x"] && !screen.texts.contains("Save"))
  }
}
