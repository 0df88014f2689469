import QuireTesting
import SwiftDataState
import SwiftUI
import Synchronization
import TestSupport
import Testing

private let builds = Atomic(0)

extension Application {
  fileprivate var slowContainer: Dependency<ModelContainer> { modelContainer(buildSlowly()) }

  fileprivate var library: Dependency<ModelContainer> { modelContainer(neverBuilt()) }

  fileprivate var books: ModelState<Book> { modelState(container: \.library) }

  fileprivate var topTwo: ModelState<Book> {
    var descriptor = FetchDescriptor<Book>(sortBy: [SortDescriptor(\.rank, order: .reverse)])
    descriptor.fetchLimit = 2
    return modelState(container: \.library, fetchDescriptor: descriptor, id: "top two")
  }

  fileprivate subscript(booksFromRank rank: Int) -> ModelState<Book> {
    modelState(
      container: \.library,
      fetchDescriptor: FetchDescriptor(
        predicate: #Predicate { $0.rank >= rank }, sortBy: [SortDescriptor(\.rank)]))
  }

  fileprivate var cards: ModelState<Card> { modelState(container: \.library) }

  private func buildSlowly() -> ModelContainer {
    builds.add(1, ordering: .relaxed)
    Thread.sleep(forTimeInterval: 0.05)
    return try! ModelContainer(
      for: Book.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
  }

  private func neverBuilt() -> ModelContainer { fatalError("Every test overrides this") }
}

/// No test suspends, so none sees another's override.
@MainActor
struct ModelStateTests {
  @MainActor
  final class ViewModel: ObservableObject {
    @ModelState(\.books) var books: [Book]
  }

  private func withLibrary(on backend: Backend, _ body: (Library) throws -> Void) throws {
    let library = try Library(backend)
    library.container.mainContext.autosaveEnabled = false
    let override = Application.override(\.library, with: library.container)
    defer { override.cancel() }
    try body(library)
  }

  @Test nonisolated func aContainerIsBuiltOnceUnderConcurrentFirstUse() {
    let containers = Collector<ObjectIdentifier>()
    DispatchQueue.concurrentPerform(iterations: 8) { _ in
      let container = Application.dependency(\.slowContainer)
      containers.append(ObjectIdentifier(container))
    }
    #expect(Set(containers.values).count == 1)
    #expect(builds.load(ordering: .relaxed) == 1)
  }

  @Test(arguments: Backend.bothModes)
  func eachWriteSavesAndEachReadFetches(on backend: Backend) throws {
    try withLibrary(on: backend) { library throws in
      let model = ViewModel()
      #expect(model.$books.context === Application.modelContext(\.library))
      model.$books.insert(Book("n", rank: 9))
      model.$books.delete(model.books[0])
      #expect(try library.saved() == "bcn")
      model.books[0].title = "m"
      model.$books.save()
      #expect(try library.saved() == "mcn")
    }
  }

  @Test(arguments: Backend.bothModes)
  func deleteAllHonoursTheLimit(on backend: Backend) throws {
    try withLibrary(on: backend) { library throws in
      Application.modelState(\.topTwo).deleteAll()
      #expect(try library.saved() == "a")
    }
  }

  @Test(arguments: Backend.bothModes)
  func aFailureIsReportedOrThrownAndTheChangeStaysPending(on backend: Backend) throws {
    try withLibrary(on: backend) { library throws in
      let state = Application.modelState(\.books)
      Application.onError = library.report
      defer { Application.onError = nil }
      let repair = try state.context.breakSaves()
      state.insert(Book("m", rank: 8))
      #expect(throws: (any Error).self) { try state.strict.insert(Book("n", rank: 9)) }
      #expect(library.reported.count == 1)
      repair()
      try state.strict.save()
      #expect(try library.saved() == "abcmn")
    }
  }

  @Test(arguments: Backend.bothModes)
  func theLatestOverrideWinsUntilItIsCancelled(on backend: Backend) throws {
    try withLibrary(on: backend) { _ in
      let other = try Library(backend, ranks: [0])
      let screen = TestScreen(Titles())
      let override = Application.override(\.library, with: other.container)
      #expect(screen.texts == ["a"])
      override.cancel()
      #expect(screen.texts == ["abc"])
    }
  }

  @Test(arguments: Backend.bothModes)
  func aStateWithParametersCountsAndReorders(on backend: Backend) throws {
    try withLibrary(on: backend) { library throws in
      @ModelState(\.[booksFromRank: 1]) var books: [Book]
      #expect($books.count == 2)
      $books.writable(mutableBy: \.rank).move([0], 2)
      $books.writable(mutableBy: \.rank).insert(Book("n"), at: 0)
      $books.writable.update(ids: [books[1].id]) { $0.title = "m" }
      #expect(try library.saved() == "anmb")
      #expect(throws: CompanionError.notSortedByKey) {
        try $books.strict.writable(mutableBy: \.weight).move(fromOffsets: [0], toOffset: 2)
      }
    }
  }

  @Test(arguments: Backend.bothModes)
  func aStateStoresNoInvalidModel(on backend: Backend) throws {
    let board = try Kanban(backend)
    let override = Application.override(\.library, with: board.container)
    Application.onError = board.report
    defer {
      override.cancel()
      Application.onError = nil
    }
    let cards = Application.modelState(\.cards)
    cards.insert(Card(""))
    try cards.writable.write { cards, _ in cards[0].title = "" }
    #expect(!cards.context.hasChanges)
    cards.models[0].title = ""
    cards.save()
    cards.context.rollback()
    #expect(board.reported.map { $0 is Card.Untitled } == [true, true, true])
    #expect(try board.saved() == Kanban.start)
  }

  @Test(arguments: Backend.bothModes)
  func aSaveAfterABatchDeleteWakesObservers(on backend: Backend) throws {
    try withLibrary(on: backend) { _ in
      let state = Application.modelState(\.books)
      let changes = observe { state.count }
      try state.context.delete(model: Book.self)
      state.save()
      #expect(changes.values == [true])
    }
  }

  struct Titles: View {
    @ModelState(\.books) private var books: [Book]

    var body: some View { Text(String(books.titles.sorted())) }
  }

  @Test(arguments: Backend.bothModes)
  func aViewWakesOnAnySaveAndOnAWriteThatFails(on backend: Backend) throws {
    try withLibrary(on: backend) { library throws in
      let screen = TestScreen(Titles())
      let state = Application.modelState(\.books)
      state.insert(Book("l"))
      #expect(screen.texts == ["abcl"])
      library.context.insert(Book("m"))
      try library.context.save()
      #expect(screen.texts == ["abclm"])
      _ = try state.context.breakSaves()
      _ = screen.texts
      state.insert(Book("n"))
      #expect(screen.texts == ["abclmn"])
    }
  }

  @MainActor @Observable
  final class ObservableViewModel {
    @ObservationIgnored @ModelState(\.books) var books: [Book]
  }

  @Test(arguments: Backend.bothModes)
  func anObservableViewModelsReadIsTracked(on backend: Backend) throws {
    try withLibrary(on: backend) { _ in
      let model = ObservableViewModel()
      let changes = observe { model.books }
      model.$books.deleteAll()
      #expect(changes.values == [true])
    }
  }
}
