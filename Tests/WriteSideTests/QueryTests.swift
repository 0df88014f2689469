import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI
import TestSupport
import Testing

@MainActor
struct QueryTests {
  struct Forms: View {
    @Query var all: [Book] = []
    @Query(sort: \.title, order: .reverse) var rootless: [Book]
    @Query(sort: \Book.year, animation: .default) var optional: [Book]
    @Query(sort: \Book.isRead) var flag: [Book]
    @Query(filter: #Predicate<Book> { $0.rank > 0 }, sort: [SortDescriptor(\Book.rank)])
    var filtered: [Book]

    var body: some View {
      Text([all, rootless, optional, flag, filtered].map(\.titles).joined(separator: " "))
    }
  }

  @Test(arguments: Backend.bothModes)
  func eachFormFetchesAndFollowsEdits(on backend: Backend) throws {
    let library = try Library(backend, ranks: [2, 1, 0])
    let screen = TestScreen(Forms().modelContext(library.context))
    #expect(screen.texts == ["abc cba abc abc ba"])
    let books = try library.books(by: SortDescriptor(\.title))
    books[0].year = 1999
    books[1].isRead = true
    books[2].rank = 5
    #expect(screen.texts == ["abc cba bca acb bac"])
  }

  struct Plain: View {
    @Environment(\.modelContext) private var context
    @Query(sort: \Book.rank) private var books: [Book]
    var deleted: (String, _ afterSave: String) -> Void = { _, _ in }

    var body: some View {
      List {
        ForEach(books) { Text($0.title) }
          .onDelete { offsets in
            for offset in offsets { context.delete(books[offset]) }
            let unsaved = books.titles
            try? context.save()
            deleted(unsaved, books.titles)
          }
      }
    }
  }

  @Test(arguments: Backend.bothModes)
  func aQueryHoldsStillUntilItsContextSaves(on backend: Backend) throws {
    let library = try Library(backend)
    var seen: [String] = []
    let screen = TestScreen(Plain { seen = [$0, $1] }.modelContext(library.context))
    try screen.deleteRows([0, 1])
    #expect(seen == ["abc", "c"])
    #expect(screen.texts == ["c"])
  }

  @Test(arguments: Backend.bothModes)
  func anotherContextsSaveReachesTheScreen(on backend: Backend) async throws {
    let library = try Library(backend)
    let screen = TestScreen(Plain().modelContainer(library.container))
    library.context.insert(Book("n", rank: 9))
    try library.context.save()
    #expect(await eventually { screen.texts.joined() == "abcn" })
  }

  struct Search: View {
    struct Results: View {
      @Query private var books: [Book]

      init(title: String) { _books = Query(filter: #Predicate { $0.title == title }) }

      var body: some View { Text(books.titles) }
    }

    let contexts: [ModelContext]
    @State private var title = "a"
    @State private var choice = 0

    var body: some View {
      Results(title: title).modelContext(contexts[choice])
      TextField("Title", text: $title)
      Button("Switch") { choice = 1 }
    }
  }

  @Test(arguments: Backend.bothModes)
  func aQueryFollowsItsViewsInputsAndContext(on backend: Backend) throws {
    let (full, empty) = (try Library(backend), try Library(backend, ranks: []))
    let screen = TestScreen(Search(contexts: [full.context, empty.context]))
    #expect(screen.texts.first == "a")
    try screen.type("b", into: "Title")
    #expect(screen.texts.first == "b")
    try screen.tap("Switch")
    #expect(screen.texts.first == "")
  }

  struct Parent: View {
    struct Child: View {
      @Writable @Query(sort: \Book.title) private var books: [Book]
      let evaluations: Collector<Int>

      var body: some View {
        let _ = evaluations.append($books.value.count)
      }
    }

    let evaluations = Collector<Int>()
    @State private var taps = 0

    var body: some View {
      Child(evaluations: evaluations).onWritableError { [taps] _ in Issue.record("After \(taps)") }
      Button("Tap") { taps += 1 }
      Text("\(taps)")
    }
  }

  @Test(arguments: Backend.bothModes)
  func aViewWhoseQueryIsUnchangedIsNotEvaluatedWithItsParent(on backend: Backend) throws {
    let parent = Parent()
    let screen = TestScreen(parent.modelContext(try Library(backend).context))
    try screen.tap("Tap")
    #expect(screen.texts.last == "1")
    #expect(parent.evaluations.values == [3])
  }

  struct Undoable: View {
    @Environment(\.modelContext) private var context
    @Environment(\.undoManager) private var undoManager
    @Query private var books: [Book]

    var body: some View {
      Text(books.titles)
      Button("Add") { context.insert(Book("n")) }
      Button("Undo") { undoManager?.undo() }
    }
  }

  struct Owner: View {
    let didSetUp: (ModelContainer) -> Void
    @State private var renders = 0

    var body: some View {
      Undoable().modelContainer(
        for: Book.self, inMemory: true, isAutosaveEnabled: false, isUndoEnabled: true
      ) { if case .success(let container) = $0 { didSetUp(container) } }
      Button("\(renders)") { renders += 1 }
    }
  }

  @Test func aContainerMadeByTheModifierIsSetUpOnceAndCanUndo() throws {
    var containers: [ModelContainer] = []
    let screen = TestScreen(Owner { containers.append($0) })
    try screen.tap("Add")
    try screen.tap("0")
    try screen.tap("Add")
    #expect(screen.texts.first == "nn")
    try screen.tap("Undo")
    #expect(screen.texts.first == "n")
    #expect(containers.map(\.mainContext.autosaveEnabled) == [false])
  }

  @Test func withNoContainerAQueryIsEmpty() {
    #expect(TestScreen(Plain()).texts.isEmpty)
  }
}
