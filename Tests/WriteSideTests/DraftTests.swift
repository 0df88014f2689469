import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI
import TestSupport
import Testing

struct DraftTests {
  @Test(arguments: Backend.bothModes)
  func nothingReachesTheModelBeforeTheCommitWhichIsOneUndoStep(on backend: Backend) throws {
    let board = try Kanban(backend)
    let manager = board.enableUndo()
    let draft = board.writable(try board.card("a"), autosave: false).makeDraft()
    let changes = observe { draft.title }
    draft.title = "n"
    draft.lane = board.done
    draft.stickers.append(Sticker("red"))
    #expect((draft.title, draft.lane, draft.points, draft.shout) == ("n", board.done, 1, "A"))
    #expect(draft.hasChanges && changes.values == [true] && !board.context.hasChanges)
    #expect(try board.board() == Kanban.start)

    try draft.commit()
    #expect(try board.saved() == "todo:bc done:nx")
    #expect(try board.saved("n") { $0.stickers.map(\.name) } == ["red"])
    #expect(!draft.hasChanges && manager.undoCount == 1)
    manager.undo()
    #expect(try board.board() == Kanban.start)
    #expect(try board.context.all(Sticker.self).isEmpty)
  }

  @Test(arguments: Backend.bothModes)
  func onlyRealEditsCount(on backend: Backend) throws {
    let board = try Kanban(backend)
    let draft = board.writable(try board.card("a")).makeDraft()
    (draft.title, draft.note, draft.lane) = ("n", "note", nil)
    #expect((draft.note, draft.lane) == ("note", nil))
    (draft.title, draft.note, draft.lane, draft.stickers) = ("a", nil, board.todo, [])
    #expect(!draft.hasChanges)
    draft.points = 5
    draft.discard()
    #expect(!draft.hasChanges && draft.points == 1)
  }

  @Test(arguments: Backend.bothModes)
  func aCommitKeepsWhatOthersChangedMeanwhile(on backend: Backend) throws {
    let board = try Kanban(backend)
    let card = try board.card("a")
    card.stickers = [Sticker("mine"), Sticker("theirs"), Sticker("both")]
    try board.context.save()
    let draft = board.writable(card).makeDraft()
    draft.title = "n"
    draft.stickers.removeAll { $0.name == "mine" }
    draft.stickers.append(Sticker("new"))

    card.stickers.removeAll { $0.name == "theirs" }
    card.stickers.append(Sticker("late"))
    let other = board.container.manualContext()
    try board.card("a", in: other).points = 8
    try other.save()
    try draft.commit()
    #expect(
      try board.saved("n") { ($0.points, $0.stickers.map(\.name).sorted()) } == (
        8, ["both", "late", "new"]
      ))
  }

  @Test(arguments: Backend.bothModes, [false, true])
  func afterARefusalTheDraftIsIntact(on backend: Backend, isNew: Bool) throws {
    let board = try Kanban(backend)
    let draft =
      isNew
      ? board.writable(board.todo).cards.makeDraft(adding: Card("a"))
      : board.writable(try board.card("a")).makeDraft()
    (draft.title, draft.points, draft.stickers) = ("", 4, [Sticker("red")])
    #expect(throws: Card.Untitled.self) { try draft.commit() }
    #expect(!board.context.hasChanges && draft.model.points == 1)

    draft.title = "n"
    let repair = try board.context.breakSaves()
    #expect(throws: (any Error).self) { try draft.commit() }
    #expect(try board.board() == Kanban.start)
    repair()
    try draft.commit()
    #expect(
      try board.saved("n") { ($0.points, $0.stickers.count, $0.lane?.name) } == (4, 1, "todo"))
    #expect(board.reported.isEmpty)
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func aNewModelIsAddedOnceAndLast(on backend: Backend, keys: KeySpacing) throws {
    let board = try Kanban(backend)
    let draft = try board.cards(of: board.todo, keys: keys).assigning(\.lane, to: board.todo)
      .makeDraft(adding: Card("n"))
    #expect(draft.lane == board.todo && !draft.hasChanges && !board.context.hasChanges)
    try draft.commit()
    draft.title = "m"
    try draft.commit()
    #expect(try board.saved() == "todo:abcm done:x")
  }

  @Test(arguments: Backend.bothModes)
  func anInitialisersLinkWaitsForTheCommit(on backend: Backend) throws {
    let board = try Kanban(backend)
    let manager = board.enableUndo()
    let draft = try board.cards(of: board.todo).makeDraft(adding: Card("n", lane: board.todo))
    #expect((draft.lane, draft.points) == (board.todo, 1))
    #expect(!board.context.hasChanges && !manager.canUndo && board.todo.cards.count == 3)
    try draft.commit()
    #expect(try board.saved() == "todo:abcn done:x")
    #expect(try board.saved("n", \.points) == 1)
  }

  @Test(arguments: Backend.bothModes)
  func aDeletedModelIsNeitherEditedNorLinked(on backend: Backend) throws {
    let board = try Kanban(backend)
    let (first, second) = (board.writable(try board.card("a")), board.writable(try board.card("b")))
    let drafts = [first.makeDraft(), second.makeDraft()]
    drafts[0].title = "n"
    drafts[1].lane = board.done
    first.delete()
    board.writable(board.done).delete()
    for draft in drafts { #expect(throws: CompanionError.deletedModel) { try draft.commit() } }
    #expect(try board.saved() == "todo:bc")
  }

  struct Editor: View {
    struct Sheet: View {
      @Bindable var draft: ModelDraft<Card>
      @Environment(\.dismiss) private var dismiss

      var body: some View {
        TextField("Draft", text: $draft.title)
        Button("Cancel") { dismiss() }
        Button("Save") { if (try? draft.commit()) != nil { dismiss() } }.disabled(!draft.hasChanges)
      }
    }

    @Writable(atomic: true) var card: Card
    @State private var draft: ModelDraft<Card>?

    var body: some View {
      TextField("Title", text: $card.title)
      Button("Edit") { draft = $card.makeDraft() }.sheet(item: $draft) { Sheet(draft: $0) }
    }
  }

  @MainActor @Test(arguments: Backend.bothModes)
  func aSheetCancelsAndSaves(on backend: Backend) throws {
    let board = try Kanban(backend)
    let screen = TestScreen(Editor(card: try board.card("a")))
    for (title, button) in [("m", "Cancel"), ("n", "Save")] {
      try screen.tap("Edit")
      #expect(try screen.text(in: "Draft") == "a" && !screen.isEnabled("Save"))
      try screen.type(title, into: "Draft")
      try screen.tap(button)
    }
    #expect(try screen.text(in: "Title") == "n")
    #expect(try board.saved() == "todo:nbc done:x")
  }

  @MainActor @Test(arguments: Backend.bothModes)
  func aBindingWritesThroughThePipeline(on backend: Backend) throws {
    let board = try Kanban(backend)
    let screen = TestScreen(Editor(card: try board.card("a")).onWritableError(board.report))
    try screen.type("n", into: "Title")
    try screen.type("", into: "Title")
    #expect(try screen.text(in: "Title") == "n")
    #expect(board.reported.map { $0 is Card.Untitled } == [true])

    let lane: Binding<Lane?> = board.writable(try board.card("n")).lane
    lane.wrappedValue = board.done
    #expect(try board.saved() == "todo:bc done:nx")
  }
}
