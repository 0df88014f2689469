import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  /// Half of the kills come after a random delay. The others come at a random call to the disk,
  /// since a delay seldom ends inside a commit.
  @Suite struct Crashes {
    let runs = Reliability.isFullSize ? 100 : 6

    @Test func aKilledWriterLosesNoSaveThatReturned() throws {
      var random = SeededGenerator(seed: 1)
      var store = try TestStore()
      var saved = 0
      for run in 0..<runs {
        // Some runs are killed while they create the store.
        let isNew = run % 10 == 1
        if isNew { (store, saved) = (try TestStore(), 0) }
        // Without another container on it, the next to open the store must recover its log.
        let bystander = run % 3 == 0 ? try store.open(Ledger.schema) : nil
        let worker = try store.worker()
        try worker.run("use-disk")
        if run.isMultiple(of: 2) {
          try worker.run("open")
          worker.send("save-forever")
          usleep(.random(in: 0...400_000, using: &random))
          worker.kill()
        } else {
          worker.send(isNew ? "die-at-call \(random.pick(1...50)) open" : "open")
          worker.send("die-at-call \(random.pick(1...4000)) save-forever")
        }
        while let line = try worker.nextLine() {
          if line != "ok" { saved = try #require(Int(line), "\(line)") }
        }
        worker.kill()
        let found = try store.audit()
        try #require(found == saved || found == saved + 1, "run \(run)")
        if let bystander { #expect(try Ledger.audit(bystander) == found) }
        saved = found
      }
      #expect(saved > 0)
    }

    @Test func aKilledMigrationLeavesTheOldVersionOrTheNew() throws {
      var random = SeededGenerator(seed: 2)
      let players = 300
      let original = try TestStore.roster(players: players)
      let (duration, calls) = try measureMigration(of: original.copy())
      var outcomes: [Bool] = []
      for run in 0..<runs {
        let store = try original.copy()
        let worker = try store.worker()
        try worker.run("use-disk")
        if run.isMultiple(of: 2) {
          worker.send("migrate")
          Thread.sleep(forTimeInterval: .random(in: 0...duration, using: &random))
        } else {
          // The first two make sure of both outcomes.
          let call = [1: 1, 3: calls][run] ?? random.pick(1...calls)
          worker.send("die-at-call \(call) migrate")
          #expect(try worker.nextLine() == nil)
        }
        worker.kill()
        let didReturn = try worker.nextLine() == "ok"
        outcomes.append(try store.auditRoster(players: players))
        #expect(outcomes[run] || !didReturn)
        #expect(try !store.fileNames.contains { $0.hasSuffix(".partial") })
      }
      #expect(Set(outcomes) == [false, true])
    }

    /// What a kill cannot show: that the save would also outlast a loss of power.
    @Test func aSaveSyncsItsLogBeforeItReturns() throws {
      let store = try TestStore()
      let disk = Disk(folder: store.folder)
      let context = try store.ledger(steps: 1)
      let calls = try disk.calls { try context.advance(by: 1) }
      #expect(calls.suffix(2).map(\.operation) == [.write, .sync])
      #expect(calls.suffix(2).allSatisfy { $0.path.hasSuffix("-wal") })
    }

    private func measureMigration(of store: TestStore) throws -> (TimeInterval, calls: Int) {
      let start = Date()
      let calls = try Disk(folder: store.folder).calls {
        _ = try store.open(Roster.newSchema, plan: Roster.self)
      }
      return (-start.timeIntervalSinceNow, calls.count { $0.operation != .read })
    }
  }
}
