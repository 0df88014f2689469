import Quire
import SwiftData
import TestSupport
import Testing

@MainActor @Suite struct HistoryObserverTests {
  @Test(arguments: Backend.all)
  func onlyTransactionsThatPassTheFiltersCount(on backend: Backend) async throws {
    let store = try TestStore(backend)
    let (container, other) = (try store.open(Cellar.Rack.self), try store.context(Cellar.Rack.self))
    other.author = "sync"
    try other.store(Cellar.Cork())
    let filtered = try HistoryObserver(
      observedModels: [Cellar.Cork.self], authors: ["sync"], modelContainer: container)
    let all = try HistoryObserver(modelContainer: container)

    try other.store(Cellar.Rack("north"))
    #expect(await eventually { all.eventCounter == 1 })
    try container.manualContext().store(Cellar.Cork())
    #expect(await eventually { all.eventCounter == 2 })
    await nextTurn()
    #expect(filtered.eventCounter == 0)
    try other.store(Cellar.Cork())
    #expect(await eventually { filtered.eventCounter == 1 })
    try other.container.erase()
    #expect(await eventually { filtered.eventCounter == 2 })
  }

  @Test func itStartsFromAToken() async throws {
    let context = try TestStore().context(Cellar.Cork.self)
    for _ in 0..<2 { try context.store(Cellar.Cork()) }
    let token = try context.history()[0].token
    let observer = try HistoryObserver(
      historyTokens: [token.storeIdentifier: token], modelContainer: context.container)
    #expect(await eventually { observer.eventCounter == 1 })
  }

  @Test func aTransactionDuringARunIsNotMissed() async throws {
    let container = try TestStore().open(Cellar.Cork.self)
    let observer = try await Task.detached { try HistoryObserver(modelContainer: container) }.value
    let seen = Collector<Int>()
    let token = withContinuousObservation(options: .didSet) { _ in
      let count = observer.eventCounter
      seen.append(count)
      guard count < 3, (try? container.manualContext().store(Cellar.Cork())) != nil else { return }
      for _ in 0..<30_000 where observer.eventCounter == count { usleep(1000) }
    }
    #expect(await eventually { seen.values.last == 3 })
    token.cancel()
  }

  @Test func aContinuousObservationRunsAgainUntilItsTokenGoes() async throws {
    let (context, cork) = (try TestStore().context(Cellar.Cork.self), Cellar.Cork())
    let observer = try HistoryObserver(modelContainer: context.container)
    let runs = Collector<String>()
    var token: ObservationTracking.Token? = withContinuousObservation(options: .didSet) { event in
      MainActor.assertIsolated()
      let causes = [
        event.kind == .initial, event.matches(\HistoryObserver.eventCounter),
        event.matches(\Cellar.Cork.length),
      ]
      runs.append("\(causes.firstIndex(of: true) ?? -1): \(observer.eventCounter) \(cork.length)")
    }
    #expect(runs.values.isEmpty)
    #expect(await eventually { runs.values.count == 1 })
    try context.store(Cellar.Cork())
    #expect(await eventually { runs.values.count == 2 })
    cork.length = 1
    cork.length = 2
    #expect(await eventually { runs.values.count == 3 })
    _ = token.take()
    cork.length = 3
    for _ in 0..<3 { await nextTurn() }
    #expect(runs.values == ["0: 0 0", "1: 1 0", "2: 1 2"])
  }
}
