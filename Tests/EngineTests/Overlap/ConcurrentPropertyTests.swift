import Quire
import QuireSQL
import StoreWorker
import SwiftData
import Synchronization
import TestSupport
import Testing

/// The random changes of `OverlapPropertyTests`, from threads and processes that truly run at once.
/// The seeds fix what each does, and not how they interleave.
@Suite struct ConcurrentPropertyTests {
  private final class Flag: Sendable {
    let isSet = Atomic(false)
  }

  @Test(arguments: Backend.all)
  func theRulesHoldAndTheHistoryReplays(on backend: Backend) async throws {
    let rounds = Worker.isFullSize ? 8 : max(1, OverlapPropertyTests.seeds.count / 50)
    for seed in OverlapPropertyTests.seeds.prefix(rounds) { try await run(seed, on: backend) }
  }

  private func run(_ seed: Int, on backend: Backend) async throws {
    let store = try TestStore(backend)
    let containers = try (0..<3).map { _ in try store.open(Society.schema) }
    try containers[0].manualContext().store(Society.Clock())
    let (isOver, isQuiet) = (Flag(), Flag())

    async let replayed = onThread {
      var follower = Follower(source: containers[2], target: try TestStore().context(Replica.self))
      let bystander = try Participant(containers[1], undoes: false, observes: true)
      while !isQuiet.isSet.load(ordering: .acquiring) {
        try follower.catchUp()
        try Self.checkRules(in: containers[2], seed: seed)
        try bystander.fetch()
      }
      try follower.catchUp()
      let fresh = containers[2].manualContext()
      #expect(
        try Society.Snapshot(of: bystander.context).differences(from: .init(of: fresh)) == [],
        "seed \(seed)")
      #expect(
        try bystander.live?.results.map(\.name) == fresh.fetch(Participant.liveFetch).map(\.name))
      return try follower.isEqual()
    }
    async let disturbances: Void = onThread {
      var random = SeededGenerator(seed: seed)
      repeat {
        let worker = try Worker(on: store.location)
        let reply = try worker.ask("mingle \(random.pick(0..<1000))")
        try #require(reply == "under way")
        usleep(random.pick(0...200_000))
        if !backend.isSQLite { try Self.dropWriters(of: containers[2]) }
        usleep(random.pick(0...200_000))
        worker.kill()
        #expect(try worker.nextLine() == nil)
      } while !isOver.isSet.load(ordering: .acquiring)
    }
    do {
      defer { isOver.isSet.store(true, ordering: .releasing) }
      try await concurrently(4) { thread in
        var random = SeededGenerator(seed: 100 * seed + thread)
        let participant = try Participant(
          containers[thread / 2], undoes: thread == 0, observes: false)
        for _ in 0..<300 { try participant.step(using: &random) }
      }
    } catch {
      Issue.record(error, "seed \(seed)")
    }
    do { try await disturbances } catch { Issue.record(error, "seed \(seed)") }
    // A killed writer's commit may still be under way.
    try await onThread { try containers[0].stores.stores[0].write { _ in } }
    isQuiet.isSet.store(true, ordering: .releasing)
    #expect(try await replayed, "seed \(seed)")
    try Self.checkRules(in: containers[2], seed: seed)
  }

  private static func checkRules(in container: ModelContainer, seed: Int) throws {
    let context = container.manualContext()
    let snapshot = try context.atomically { try Society.Snapshot(of: context) }
    #expect(snapshot.faults == [] && !snapshot.hasTwins, "seed \(seed)")
  }

  private static func dropWriters(of container: ModelContainer) throws {
    try #require(container.stores.stores[0] as? SQLStore).database.read {
      try $0.execute(
        """
        SELECT pg_terminate_backend(pid) FROM pg_locks \
        WHERE relation = 'quire_changes'::regclass AND mode = 'RowExclusiveLock'
        """)
    }
  }
}
