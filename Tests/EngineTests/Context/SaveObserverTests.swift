import Quire
import SwiftData
import TestSupport
import Testing

/// Lets an observer, which must be `Sendable`, use models on the thread that calls it.
private struct Unchecked<Value>: @unchecked Sendable {
  let value: Value
}

private func onChange(of read: @autoclosure () -> some Any, _ action: @escaping () -> Void) {
  let action = Unchecked(value: action)
  withObservationTracking {
    _ = read()
  } onChange: {
    action.value()
  }
}

private func observing<Result>(
  _ name: Notification.Name, of context: ModelContext,
  with action: @escaping (Notification) -> Void,
  during body: () throws -> Result
) rethrows -> Result {
  let action = Unchecked(value: action)
  let token = NotificationCenter.default.addObserver(forName: name, object: context, queue: nil) {
    action.value($0)
  }
  defer { NotificationCenter.default.removeObserver(token) }
  return try body()
}

/// Saves through another context as it is freed, which needs the store to be unlocked.
@Model private final class Witness {
  var number = 0
  @Transient var onDeinit: () -> Void = Witness.farewell
  nonisolated(unsafe) static var farewell: () -> Void = {}

  var isOdd: Bool { number % 2 == 1 }

  init(_ number: Int) { self.number = number }
  deinit { onDeinit() }
}

@Suite struct SaveObserverTests {
  @Test(arguments: Backend.all)
  func anObserversEditsStayPending(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let ship = Ship("s", crates: [Crate("lost"), Crate("kept")])
    try context.store(ship)
    onChange(of: ship.crates) {
      ship.name = "\(ship.crates.count) left"
      ship.captain = Captain("new")
    }
    context.delete(ship.crates[0])
    try context.save()
    #expect(context.hasChanges)
    try context.save()
    let stored = try context.container.manualContext().all(Ship.self)[0]
    #expect(stored.name == "1 left" && stored.captain?.name == "new")
  }

  @Test(arguments: Backend.all)
  func anEditByAnObserverOfLiveResultsReachesThem(on backend: Backend) throws {
    let context = try TestStore(backend).context(Note.self)
    let live = try ResultsObserver<Note, Never>(
      sortBy: [SortDescriptor(\.text)], modelContext: context)
    onChange(of: live.results) { context.insert(Note("a")) }
    try context.store(Note("b"))
    #expect(live.results.map(\.text) == ["a", "b"])
  }

  @Test(arguments: Backend.all)
  func observersRunAfterTheCommitAndNotAtAllWithoutOne(on backend: Backend) throws {
    let context = try TestStore(backend).context(Account.self)
    let (account, other) = (Account("a", score: 1), Account("b"))
    try context.store(account, other, Account("c"))
    var seen: [Int] = []
    onChange(of: account.score) {
      let audit = context.container.manualContext()
      #expect(throws: Never.self) {
        try audit.store(Note("audit"))
        seen += try audit.all(Account.self).prefix(1).map(\.score)
      }
    }
    other.handle = "c"
    #expect(throws: StoreError.self) { try context.store(Account("a", score: 2)) }
    #expect(seen.isEmpty && account.score == 1)
    other.handle = "b"
    try context.save()
    #expect(seen == [2])
  }

  @Test func noModelIsFreedWhileTheStoreIsLocked() throws {
    let container = try TestStore().open(Witness.self, Note.self)
    try container.manualContext().store(Witness(1), Witness(2))
    Witness.farewell = { [weak container] in try? container?.manualContext().store(Note("freed")) }
    try container.manualContext().delete(model: Witness.self, where: #Predicate { $0.isOdd })
    #expect(try container.manualContext().all(Note.self).count == 2)
  }

  @Test func savingFromWillSaveThrowsAndItsEditsAreSaved() throws {
    let (context, note) = (try TestStore().context(Note.self), Note("n"))
    var codes: [StoreError.Code?] = []
    try observing(ModelContext.willSave, of: context) { _ in
      note.rank = 1
      codes.append(#expect(throws: StoreError.self) { try context.save() }?.code)
    } during: {
      try context.store(note)
    }
    #expect(codes == [.busy] && note.rank == 1 && !context.hasChanges)
  }

  @Test(arguments: Backend.all)
  func didSaveCanTellTheTypesOfTheDeletedModels(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let ship = Ship("s", crates: [Crate("c")])
    try context.store(ship)
    var deleted: [any PersistentModel] = []
    context.delete(ship)
    try observing(ModelContext.didSave, of: context) {
      deleted = ($0.userInfo?["deleted"] as? [PersistentIdentifier] ?? []).map(context.model)
    } during: {
      try context.save()
    }
    #expect(deleted.count == 2 && deleted[0] === ship && (deleted[1] as? Crate)?.label == "c")
    #expect(context.model(for: ship.id) as? Ship == nil)
  }

  @MainActor @Test(arguments: Backend.all)
  func theMainContextIsWokenAfterDidSave(on backend: Backend) async throws {
    let (container, note) = (try TestStore(backend).open(Note.self), Note("old"))
    try container.mainContext.store(note)
    let (changes, seenInDidSave) = (observe { note.text }, Collector<Int>())
    Thread.detachNewThread {
      let context = container.manualContext()
      try? context.all(Note.self)[0].text = "new"
      try? observing(ModelContext.didSave, of: context) { _ in
        // Whatever the save had queued for the main thread runs before this.
        DispatchQueue.main.sync { seenInDidSave.append(changes.values.count) }
      } during: {
        try context.save()
      }
    }
    #expect(await eventually { note.text == "new" })
    #expect(seenInDidSave.values == [0])
  }

  #if DEBUG
    @Test func twoThreadsInOneContextStopADebugBuild() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        let memory = ModelConfiguration(isStoredInMemoryOnly: true)
        let container = try ModelContainer(for: Note.self, configurations: memory)
        let context = Unchecked(value: container.manualContext())
        let ended = DispatchSemaphore(value: 0)
        // The log is called inside the fetch, so the other thread is sure to find it there.
        container.log = { _ in
          Thread.detachNewThread {
            context.value.insert(Note("n"))
            ended.signal()
          }
          _ = ended.wait(timeout: .now() + 60)
        }
        _ = try context.value.all(Note.self)
      }
      let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
      #expect(message.contains("Two threads are using one ModelContext"))
    }
  #endif

  @Test func anObserversAdditionSurvivesTheAssignmentThatWokeIt() throws {
    let (context, ship) = (try TestStore().context(Ship.self), Ship("s", crates: [Crate("a")]))
    try context.store(ship)
    // Observation calls an observer again for its own change of the same property.
    var isDone = false
    onChange(of: ship.crates) {
      if !exchange(&isDone, with: true) { ship.crates.insert(Crate("theirs"), at: 0) }
    }
    ship.crates[0] = Crate("ours")
    #expect(ship.crates.map(\.label) == ["ours", "theirs"])
  }
}
