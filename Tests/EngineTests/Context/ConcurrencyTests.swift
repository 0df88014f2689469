import Quire
import SwiftData
import TestSupport
import Testing

@ModelActor private actor Importer {
  func add(_ text: String) throws -> (id: PersistentIdentifier, wasOnMainThread: Bool) {
    let note = Note(text)
    try modelContext.store(note)
    return (note.id, Thread.isMainThread)
  }

  func rename(_ id: PersistentIdentifier, to text: String) throws -> Bool {
    guard let note = self[id, as: Note.self] else { return false }
    note.text = text
    try modelContext.save()
    return true
  }
}

@ModelActor private actor Sleeper {
  func work() throws -> UInt {
    assertIsolated()
    usleep(5000)
    try modelContext.store(Note("n"))
    return UInt(pthread_self())
  }
}

/// Holds up the save that encodes it.
private struct Gate: Codable {
  static let entered = DispatchSemaphore(value: 0)
  static let opened = DispatchSemaphore(value: 0)

  func encode(to encoder: any Encoder) throws {
    Self.entered.signal()
    Self.opened.wait()
    try [Int]().encode(to: encoder)
  }
}

@Model private final class Slow {
  var gate: Gate
  init() { gate = Gate() }
}

@Suite struct ConcurrencyTests {
  @Test(arguments: Backend.all)
  func aThousandActorsShareAFewThreads(on backend: Backend) async throws {
    let container = try TestStore(backend).open(Note.self)
    let threads = try await withThrowingTaskGroup { group in
      for _ in 0..<1000 { group.addTask { try await Sleeper(modelContainer: container).work() } }
      return try await group.reduce(into: Set<UInt>()) { $0.insert($1) }
    }
    #expect((2...64).contains(threads.count))
    #expect(try container.manualContext().fetchCount(FetchDescriptor<Note>()) == 1000)
  }

  @MainActor @Test(arguments: Backend.all)
  func anActorsSavesReachTheMainContextAndItsLiveQueries(on backend: Backend) async throws {
    let container = try TestStore(backend).open(Note.self)
    let live = try ResultsObserver<Note, Never>(
      sortBy: [SortDescriptor(\.text)], modelContext: container.mainContext)
    let importer = Importer(modelContainer: container)
    let (id, wasOnMainThread) = try await importer.add("b")
    _ = try await importer.add("c")
    #expect(!wasOnMainThread)
    #expect(await eventually { live.results.count == 2 })

    let note = live.results[0]
    #expect(try await importer.rename(id, to: "d"))
    #expect(await eventually { live.results.map(\.text) == ["c", "d"] && note.text == "d" })
    try container.mainContext.delete(model: Note.self)
    #expect(try await !importer.rename(id, to: "e"))
  }

  @Test(arguments: Backend.all)
  func anotherSaveRefreshesPropertyByProperty(on backend: Backend) throws {
    let container = try TestStore(backend).open(Ship.self)
    let (here, there) = (container.manualContext(), container.manualContext())
    let (crate, ship) = (Crate("c"), Ship("s"))
    crate.ship = ship
    try here.store(ship)
    crate.label = "mine"
    ship.crates.append(Crate("added here"))

    let twin = try there.all(Crate.self)[0]
    (twin.label, twin.weight) = ("theirs", 5)
    _ = Crate("added there", ship: twin.ship)
    let log = container.recordLog()
    try there.save()
    #expect(
      log.values.contains {
        $0.description.contains("UPDATE") && !$0.description.contains("\"ship\" = ")
      })

    let changes = observe { crate.weight }
    _ = try here.all(Stamp.self)
    #expect(crate.label == "mine" && crate.weight == 5 && changes.values.count == 1)
    #expect(Set(ship.crates.map(\.label)) == ["mine", "added here", "added there"])
    here.rollback()
    #expect(ship.crates.map(\.label) == ["theirs", "added there"])
  }

  @Test func readersDoNotWaitForAWriter() async throws {
    let container = try TestStore().open(Slow.self, Note.self)
    let counts = await withCheckedContinuation { continuation in
      Thread.detachNewThread { try? container.manualContext().store(Note("n"), Slow()) }
      Thread.detachNewThread {
        Gate.entered.wait()
        let count = try? container.manualContext().fetchCount(FetchDescriptor<Note>())
        Gate.opened.signal()
        continuation.resume(returning: count)
      }
    }
    #expect(counts == 0)
  }

  @MainActor @Test(arguments: Backend.all)
  func autosaveFollowsTheTurnEvenIfTheContextIsDropped(on backend: Backend) async throws {
    let container = try TestStore(backend).open(Note.self)
    ModelContext(container).insert(Note("dropped"))
    container.mainContext.insert(Note("main"))
    container.manualContext().insert(Note("manual"))
    #expect(try container.manualContext().all(Note.self).isEmpty)
    await nextTurn()
    #expect(try Set(container.manualContext().all(Note.self).map(\.text)) == ["dropped", "main"])
    #expect(await Task.detached { !ModelContext(container).autosaveEnabled }.value)
  }

  @MainActor @Test func aQueuedAutosaveDoesNotRunOnceTheContextIsUsedElsewhere() throws {
    nonisolated(unsafe) let context = ModelContext(try TestStore().open(Note.self))
    let done = DispatchSemaphore(value: 0)
    context.insert(Note("main"))
    Thread.detachNewThread {
      context.insert(Note("elsewhere"))
      done.signal()
    }
    done.wait()
    Turn.finish()
    #expect(context.insertedModelsArray.count == 2)
  }

  @MainActor @Test func aFailedAutosaveIsTriedAgainBeforeQuitting() async throws {
    let store = try TestStore()
    let (container, aside) = (try store.open(Note.self), store.folder.appending(path: "aside"))
    let failures = Collector<Bool>()
    container.onAutosaveFailure = { _ in failures.append(true) }
    container.mainContext.insert(Note("n"))
    try FileManager.default.moveItem(at: store.url, to: aside)
    Turn.finish()
    try FileManager.default.moveItem(at: aside, to: store.url)
    #expect(failures.values.count == 1 && container.mainContext.hasChanges)
    Turn.quit()
    #expect(try container.manualContext().all(Note.self).count == 1)
  }

  @MainActor @Test(arguments: Backend.all)
  func aFailedAutosaveGoesToTheHandlerAndIsRetriedAtTheNextChange(on backend: Backend) async throws
  {
    let container = try TestStore(backend).open(Account.self)
    let (failures, account) = (Collector<StoreError.Code?>(), Account("b"))
    container.onAutosaveFailure = { failures.append(($0 as? StoreError)?.code) }
    try container.mainContext.store(Account("a"), account)
    account.handle = "a"
    await nextTurn()
    #expect(Set(failures.take()) == [.duplicateKey] && container.mainContext.hasChanges)
    account.handle = "c"
    await nextTurn()
    #expect(failures.values.isEmpty && !container.mainContext.hasChanges)
  }
}
