import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  @Suite struct Processes {
    let store: TestStore

    init() throws { store = try TestStore() }

    @Test(arguments: [false, true])
    func sixteenContextsOpenAndWriteAtOnce(migrating: Bool) throws {
      for round in 0..<(Reliability.isFullSize ? 20 : 2) {
        let saves = round > 0 ? 2 : Reliability.isFullSize ? 500 : 20
        let store = try migrating ? TestStore.roster(players: 50) : TestStore()
        try runTogether("enrol \(saves)", on: store)
        let container = try store.open(Roster.newSchema)
        let added = #Predicate<Roster.New.Player> { $0.shirt == "" }
        #expect(try container.manualContext().fetchCount(.init(predicate: added)) == 16 * saves)
        if migrating { try Roster.auditNew(container, players: 50) }
        try expectSound(store.url)
      }
    }

    @Test func sixteenWritersThatRetryCountExactly() throws {
      let times = Reliability.isFullSize ? 1000 : 25
      try store.context(Tally.self).store(Tally())
      try runTogether("count \(times)", on: store)
      #expect(try store.context(Tally.self).all(Tally.self).map(\.count) == [16 * times])
    }

    /// The bug in SQLite's reset of its log needs a checkpoint to overlap a write. It is too rare to
    /// provoke, so this shows that none can.
    @Test func everyWriteAndCheckpointHoldsTheLock() throws {
      let disk = Disk(folder: store.folder)
      let context = try store.ledger(steps: 1)
      let lock = open(store.sideFile("-lock").path, O_RDWR | O_CLOEXEC)
      defer { close(lock) }
      var writes: Set<[Bool]> = []
      let rule: Disk.Rule = { call in
        var probe = flock(l_type: Int16(F_WRLCK), l_whence: 0, l_start: 1, l_len: 1, l_pid: 0)
        let isLocked = fcntl(lock, F_GETLK, &probe) == 0 && probe.l_type != F_UNLCK
        if call.operation == .write { writes.insert([call.path.hasSuffix("-wal"), isLocked]) }
        return nil
      }
      try disk.applying(rule) { try context.advance(by: 100) }
      #expect(writes == [[true, true], [false, true]])
    }

    @Test func aSaveWaitsForALongWrite() throws {
      let context = try store.ledger(steps: 1)
      let worker = try store.worker()
      try worker.run("open", "step")
      try whileWriting(in: context.container) { () throws in
        worker.send("save")
        Thread.sleep(forTimeInterval: 0.5)
        #expect(try Ledger.audit(store.open(Ledger.schema)) == 1)
      }
      try worker.awaitSuccess()
      #expect(try store.audit() == 2)
    }

    @Test(.enabled(if: Reliability.isFullSize, "It waits out the timeout."))
    func aWriterThatNeverFinishesCausesABusyError() throws {
      let context = try store.ledger(steps: 1)
      let worker = try store.worker()
      try worker.run("open", "step")
      try whileWriting(in: context.container) { () throws in
        let start = ContinuousClock.now
        worker.send("save")
        expectFault(failure { try context.advance(by: 1) }, [.busy], at: store.url)
        #expect(start.duration(to: .now) >= .seconds(30))
        #expect(try worker.nextLine()?.hasSuffix("[busy]") == true)
      }
      try worker.run("save")
      #expect(try store.audit() == 2)
    }

    @Test func aSaveFailsAfterAnIncompatibleMigration() throws {
      let store = try TestStore.roster(players: 3)
      let context = try store.open(Roster.oldSchema).manualContext()
      try context.all(Roster.Old.Player.self)[0].nickname = "late"
      try store.worker().run("migrate")
      for _ in 0..<2 { expectFault(failure(of: context.save), [.schemaChanged], at: store.url) }
      context.rollback()
      context.insert(Roster.Old.Player(name: "late"))
      expectFault(failure(of: context.save), [.schemaChanged], at: store.url)
      #expect(try store.auditRoster(players: 3))
    }

    @Test func aSaveFailsAfterAnUpgradeOfTheFormat() throws {
      let context = try store.ledger(steps: 1)
      try sql("UPDATE quire_store SET format = 3", on: store.url)
      expectFault(failure { try context.advance(by: 1) }, [.newerFormat], at: store.url)
    }

    private func runTogether(_ command: String, on store: TestStore) throws {
      let workers = try (0..<4).map { _ in try store.worker() }
      for worker in workers { try worker.run("wait") }
      for worker in workers { worker.send(command) }
      for worker in workers { try worker.awaitSuccess() }
    }

    private func whileWriting(in container: ModelContainer, _ body: () throws -> Void) throws {
      try container.stores.stores[0].write { _ in try body() }
    }
  }
}
