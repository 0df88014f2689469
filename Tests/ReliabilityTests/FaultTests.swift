import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  /// Each fault is injected at the first call, then the second, until the work has no more.
  @Suite struct Faults {
    @Test(arguments: Disk.Fault.chosen)
    func aFailedSaveWritesNothingAndCanBeRepeated(_ fault: Disk.Fault) throws {
      let original = try TestStore()
      try original.ledger(steps: 10)
      try sweep(fault, over: original) { store, inject in
        let context = try store.ledger(steps: 0)
        try Ledger.step(in: context)
        if try inject(context.save) {
          #expect(context.hasChanges)
          #expect(try store.audit() == 10)
          try context.save()
        }
        #expect(!context.hasChanges)
        #expect(try store.audit() == 11)
      }
    }

    @Test(arguments: Disk.Fault.chosen)
    func aFailedMigrationIsAllOrNothingAndCanBeRepeated(_ fault: Disk.Fault) throws {
      try sweep(fault, over: .roster(players: 5)) { store, inject in
        let didFail = try inject { _ = try store.open(Roster.newSchema, plan: Roster.self) }
        let isMigrated = try store.auditRoster(players: 5)
        // The other faults can come once the commit is on the disk.
        #expect(didFail ? !isMigrated || fault.operation != .write : isMigrated)
      }
    }

    @Test(arguments: Disk.Fault.chosen)
    func aFailedCreationCanBeRepeated(_ fault: Disk.Fault) throws {
      try sweep(fault, over: nil) { store, inject in
        _ = try inject { _ = try store.open(Ledger.schema) }
        try store.ledger(steps: 1)
        #expect(try store.audit() == 1)
      }
    }

    @Test(arguments: Disk.Fault.all.filter { $0.persists })
    func aFailedBackupLeavesNoFile(_ fault: Disk.Fault) throws {
      let original = try TestStore()
      try original.ledger(steps: 1)
      try sweep(fault, over: original) { store, inject in
        let container = try store.open(Ledger.schema)
        let before = try store.fileNames
        #expect(try inject { try container.backUp(to: store.sideFile(".copy")) })
        #expect(try store.fileNames == before)
      }
    }

    @Test func aFullDiskKeepsTheChangesPending() throws {
      let store = try TestStore()
      let worker = try store.worker()
      try worker.run("open", "step", "save", "limit-file-size 20000", "step")
      let reply = try worker.ask("save")
      #expect(reply.contains("test.store: ") && reply.hasSuffix("[full]"), "\(reply)")
      #expect(try store.audit() == 1)
      try worker.run("limit-file-size 0", "save")
      #expect(try store.audit() == 2)
    }

    /// `inject` runs work under the fault, checks its error, and returns whether there was one.
    private func sweep(
      _ fault: Disk.Fault, over original: TestStore?,
      _ body: (TestStore, _ inject: (() throws -> Void) throws -> Bool) throws -> Void
    ) throws {
      struct Finished: Error {}
      // SQLite takes a failure to read some of its own pages for damage.
      let codes: [StoreError.Code] =
        switch fault.operation {
        case .open: [.cannotOpen]
        case .read: [.inputOutput, .corrupt]
        default: fault.isFull ? [.full] : [.inputOutput]
        }
      var failures = 0
      for number in 1... {
        let store = try original?.copy() ?? TestStore()
        defer { try? FileManager.default.removeItem(at: store.folder) }
        let disk = Disk(folder: store.folder)
        do {
          try body(store) { work in
            guard let result = disk.injecting(fault, atCall: number, work) else { throw Finished() }
            guard let error = failure(of: result.get) else { return false }
            expectFault(error, codes, at: store.url)
            failures += 1
            return true
          }
        } catch is Finished {
          break
        }
      }
      #expect(failures > 0)
    }
  }
}
