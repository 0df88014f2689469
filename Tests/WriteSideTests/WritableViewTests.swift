import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI
import TestSupport
import Testing

/// Rows that a companion deletes and moves, and a button that puts a book at the top.
struct Rows<Companion: ReorderableCompanion<[Book]>>: View where Companion.Failure == Never {
  let books: Companion

  var body: some View {
    List {
      ForEach(books.value) { Text($0.title) }
        .onDelete(perform: books.remove)
        .onMove(perform: books.move)
    }
    Button("+") { books.insert(Book("n"), at: 0) }
  }
}

@MainActor
struct WritableViewTests {
  struct Ranking: View {
    @Writable(autosave: true, mutableBy: \Book.rank) @Query(sort: \Book.rank) private var books:
      [Book]

    var body: some View { Rows(books: $books) }
  }

  @Test(arguments: Backend.bothModes)
  func aListAddsMovesAndDeletesStoredModels(on backend: Backend) throws {
    let library = try Library(backend)
    let screen = TestScreen(Ranking().modelContainer(library.container))
    try screen.tap("+")
    #expect(screen.texts.joined() == "nabc+")
    try screen.moveRows([0, 1], to: 4)
    #expect(screen.texts.joined() == "bcna+")
    try screen.deleteRows([0, 2])
    #expect(screen.texts.joined() == "ca+")
    #expect(try library.saved() == "ca")
  }

  struct Reversed: View {
    static var descriptor: FetchDescriptor<Book> {
      FetchDescriptor(sortBy: [SortDescriptor(\.isRead), SortDescriptor(\.rank, order: .reverse)])
    }

    @Writable(mutableBy: \Book.rank) @Query(sort: \Book.rank, order: .reverse) var byKeyPath: [Book]
    @Writable(mutableBy: \Book.rank) @Query(descriptor, animation: .default) var byDescriptor:
      [Book]
    @Writable(mutableBy: \Book.rank, order: .reverse) @Query var byInitialiser: [Book]
    let choice: Int

    init(choice: Int) {
      self.choice = choice
      _byInitialiser = Query(sort: \.rank, order: .reverse)
    }

    var body: some View { Rows(books: [$byKeyPath, $byDescriptor, $byInitialiser][choice]) }
  }

  @Test(arguments: Backend.bothModes, 0..<3)
  func tiedKeysTakeTheirDirectionFromTheDeclaration(on backend: Backend, choice: Int) throws {
    let library = try Library(backend, ranks: [0, 0, 0])
    let screen = TestScreen(Reversed(choice: choice).modelContext(library.context))
    try screen.moveRows([2], to: 0)
    #expect(screen.texts.joined() == "cab+")
  }

  struct Replaced: View {
    @Writable(mutableBy: \Book.rank) @Query(sort: \Book.rank) var books: [Book]

    init() { _books = Query(sort: \.rank, order: .reverse) }

    var body: some View { Rows(books: $books) }
  }

  @Test(arguments: Backend.bothModes)
  func keysThatShowADirectionOverruleTheDeclaration(on backend: Backend) throws {
    let library = try Library(backend, ranks: [1, 0, 0])
    let screen = TestScreen(Replaced().modelContext(library.context))
    try screen.moveRows([2], to: 0)
    #expect(screen.texts.joined() == "cab+")
  }

  struct Grouped: View {
    @Writable(mutableBy: \Book.rank)
    @Query(sort: [SortDescriptor(\Book.code), SortDescriptor(\Book.rank)])
    var books: [Book]

    var body: some View { Rows(books: $books) }
  }

  @Test(arguments: Backend.bothModes)
  func aStepBetweenGroupsIsNotADirection(on backend: Backend) throws {
    let library = try Library(backend, ranks: [5, 0, 0])
    for book in try library.books() where book.rank == 0 { book.code = "later" }
    try library.context.save()
    let screen = TestScreen(Grouped().modelContext(library.context))
    try screen.moveRows([2], to: 1)
    #expect(screen.texts.joined() == "acb+")
  }

  struct Interleaving: View {
    @Writable(mutableBy: \Book.rank) @Query(sort: \Book.rank) var books: [Book]

    var body: some View {
      Text(books.titles)
      Button("Interleave") {
        for (title, offset) in zip("xyz", [1, 1, 2]) { $books.insert(Book("\(title)"), at: offset) }
      }
    }
  }

  @Test(arguments: Backend.bothModes)
  func insertsInOneActionMakeRoomForEachOther(on backend: Backend) throws {
    let library = try Library(backend)
    let screen = TestScreen(Interleaving().modelContext(library.context))
    try screen.tap("Interleave")
    #expect(screen.texts.first == "axybzc")
    #expect(try Set(library.books().map(\.rank)).count == 6)
  }

  struct Reversible: View {
    struct Sorted: View {
      @Writable(mutableBy: \Book.rank) @Query var books: [Book]

      init(order: SortOrder) { _books = Query(sort: \.rank, order: order) }

      var body: some View { Rows(books: $books) }
    }

    @State private var order = SortOrder.forward

    var body: some View {
      Sorted(order: order)
      Button("!") { order = .reverse }
    }
  }

  @Test(arguments: Backend.bothModes)
  func aDirectionIsForgottenWhenTheViewUpdates(on backend: Backend) throws {
    let library = try Library(backend)
    let screen = TestScreen(Reversible().modelContext(library.context))
    try screen.moveRows([0], to: 3)
    try screen.tap("!")
    try screen.moveRows([0], to: 2)
    #expect(screen.texts.joined() == "cab+!")
  }

  struct Filtered: View {
    @Writable(autosave: true, mutableBy: \Book.rank)
    @Query(filter: #Predicate<Book> { $0.rank > 0 }, sort: \Book.rank)
    var books: [Book]

    var body: some View { Rows(books: $books) }
  }

  @Test(arguments: Backend.bothModes)
  func noRowIsPushedOutOfAFilterAndHiddenRowsKeepTheirKeys(on backend: Backend) throws {
    let library = try Library(backend, ranks: [0, 1, 1, 1])
    let screen = TestScreen(Filtered().modelContext(library.context))
    try screen.moveRows([2], to: 0)
    try screen.tap("+")
    #expect(screen.texts.joined() == "ndbc+")
    #expect(try library.books().map(\.rank) == [0, 1, 2, 3, 4])
  }

  struct FirstPage: View {
    static var descriptor: FetchDescriptor<Book> {
      var descriptor = FetchDescriptor<Book>(sortBy: [SortDescriptor(\.rank)])
      descriptor.fetchLimit = 3
      return descriptor
    }

    @Writable(mutableBy: \Book.rank) @Query(descriptor) var books: [Book]

    var body: some View { Rows(books: $books) }
  }

  @Test(arguments: Backend.bothModes)
  func noRowIsPushedPastAFetchLimit(on backend: Backend) throws {
    let library = try Library(backend, ranks: [0, 0, 0, 0, 0])
    let screen = TestScreen(FirstPage().modelContext(library.context))
    try screen.moveRows([0], to: 3)
    #expect(screen.texts.joined() == "bca+")
  }

  @Test(arguments: Backend.bothModes)
  func theInnermostHandlerReceivesAFailedSave(on backend: Backend) throws {
    let library = try Library(backend)
    _ = try library.context.breakSaves()
    let screen = TestScreen(
      Ranking().onWritableError(library.report).onWritableError { Issue.record($0) }
        .modelContext(library.context))
    try screen.tap("+")
    #expect(library.reported.count == 1)
    #expect(screen.texts.joined() == "nabc+")
  }

  @Test func writingWithNoContainerIsReported() throws {
    var reported: [WritableModelError?] = []
    let screen = TestScreen(
      Ranking().onWritableError { reported.append($0 as? WritableModelError) })
    try screen.tap("+")
    #expect(reported == [.noContainer])
  }

  struct Editor: View {
    @Writable(autosave: true, transaction: Self.stamp) var book: Book
    @Writable var other: Book?
    let seen: ([ModelContext?]) -> Void

    static func stamp(_ context: ModelContext, _ book: Book, _ mutation: () throws -> Void) throws {
      try mutation()
      book.title += "!"
      try context.save()
    }

    var body: some View {
      Button("Tag") {
        $book.tags.append(Tag("x"))
        seen([$book.context, $other?.context])
      }
    }
  }

  @Test(arguments: Backend.bothModes)
  func aModelsOwnContextComesBeforeTheEnvironments(on backend: Backend) throws {
    let library = try Library(backend)
    var contexts: [ModelContext?] = []
    let editor = Editor(book: try library.books()[0], other: Book("loose")) { contexts = $0 }
    try TestScreen(editor.modelContainer(library.container)).tap("Tag")
    #expect(contexts == [library.context, library.container.mainContext])
    #expect(try library.saved() == "a!bc")
  }

  @Test(arguments: Backend.bothModes)
  func theBindableBridgeWritesToTheModelsContext(on backend: Backend) throws {
    let library = try Library(backend)
    @Bindable var book = try library.books()[0]
    try $book.writable.write { book, _ in book.title = "m" }
    #expect(try library.saved() == "abc")
    try $book.throwsWritable(autosave: true).write { book, _ in book.title = "n" }
    #expect(try library.saved() == "nbc")

    @Bindable var loose = Book("loose")
    #expect(throws: WritableModelError.detachedModel) { try $loose.writable }
  }
}
