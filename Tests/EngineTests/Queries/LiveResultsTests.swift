import SwiftData
import TestSupport
import Testing

@MainActor @Suite struct LiveResultsTests {
  @Test(arguments: Backend.all)
  func resultsHoldStillDuringATurnAndAreFreshAfterASave(on backend: Backend) async throws {
    let context = try TestStore(backend).context(Note.self)
    try context.store(Note("a"), Note("b"), Note("c"), Note("d"))
    let live = try ResultsObserver<Note, Never>(
      sortBy: [SortDescriptor(\.text)], modelContext: context)
    let changes = observe { live.results }
    for offset in [0, 2] { context.delete(live.results[offset]) }
    #expect(live.results.count == 4 && changes.values.isEmpty)
    await nextTurn()
    #expect(live.results.map(\.text) == ["b", "d"] && changes.values.count == 1)
    try context.store(Note("c"))
    #expect(live.results.map(\.text) == ["b", "c", "d"])
  }

  @Test(arguments: Backend.all)
  func editsAndUnrelatedSavesCostNoQuery(on backend: Backend) async throws {
    let context = try TestStore(backend).context(Note.self, Ship.self)
    let notes = [Note("a"), Note("b")]
    try context.store(notes[0], notes[1])
    let live = try ResultsObserver<Note, Never>(
      sortBy: [SortDescriptor(\.text)], modelContext: context)
    let (log, changes) = (context.container.recordLog(), observe { live.results })
    (notes[0].rank, notes[0].text) = (1, "aa")
    context.insert(Ship("s"))
    await nextTurn()
    #expect(changes.values.isEmpty)
    notes[0].text = "z"
    await nextTurn()
    #expect(live.results.map(\.text) == ["b", "z"])
    try context.save()
    log.take()
    try context.container.manualContext().store(Ship("elsewhere"))
    await nextTurn()
    #expect(!log.values.contains { $0.description.contains("\"Note\"") })
  }

  @Test(arguments: Backend.all)
  func aChangeToARelatedModelIsSeen(on backend: Backend) async throws {
    let (context, ship) = (
      try TestStore(backend).context(Ship.self), Ship("a", crates: [Crate("c")])
    )
    try context.store(ship)
    let live = try ResultsObserver<Crate, Never>(
      filterBy: #Predicate { $0.ship?.name == "b" }, modelContext: context)
    ship.name = "b"
    await nextTurn()
    #expect(live.results.count == 1)
    live.filterBy = #Predicate { $0.weight > 0 }
    #expect(live.results.isEmpty)
  }
}
