import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  @Suite struct MovedFiles {
    let store: TestStore

    init() throws { store = try TestStore() }

    @Test(arguments: [false, true])
    func aSaveFailsUntilTheFileIsBack(isReplaced: Bool) throws {
      let context = try store.ledger(steps: 3)
      let aside = store.sideFile(".aside")
      rename(store.url.path, aside.path)
      if isReplaced { try Data("other".utf8).write(to: store.url) }
      try Ledger.step(in: context)
      for _ in 0..<2 { expectFault(failure(of: context.save), [.moved], at: store.url) }
      #expect((try? Data(contentsOf: store.url)) == (isReplaced ? Data("other".utf8) : nil))
      rename(aside.path, store.url.path)
      try context.save()
      #expect(try store.audit() == 4)
    }

    @Test func aMovedFileGetsTheSavesThatWereInItsLog() throws {
      let destination = try TestStore()
      do {
        let context = try store.ledger(steps: 3)
        rename(store.url.path, destination.url.path)
        withExtendedLifetime(context) {}
      }
      #expect(try destination.audit() == 3)
    }

    @Test func theOldLogDoesNotReachAReplacement() throws {
      let replacement = try TestStore()
      try replacement.ledger(steps: 1)
      let context = try store.ledger(steps: 5)
      rename(replacement.url.path, store.url.path)
      expectFault(failure { try context.advance(by: 1) }, [.moved], at: store.url)
      let worker = try store.worker()
      try worker.run("open", "step", "save")
      expectFault(failure(of: context.save), [.moved], at: store.url)
      #expect(try worker.ask("audit") == "2")
    }

    @Test func aDeletedStoreCanStillBeBackedUp() throws {
      let context = try store.ledger(steps: 3)
      try FileManager.default.removeItem(at: store.folder)
      expectFault(failure { try context.advance(by: 1) }, [.moved], at: store.url)
      let rescue = try TestStore()
      try context.container.backUp(to: rescue.url)
      #expect(try rescue.audit() == 3)
    }

    @Test(arguments: [["-wal"], ["-shm"], ["-wal", "-shm"], ["-wal", "-shm", "-lock"]])
    func aDeletedLogFailsOneSaveAndLosesNothing(suffixes: [String]) throws {
      let context = try store.ledger(steps: 3)
      let other = try store.worker()
      try other.run("open")
      for suffix in suffixes { try FileManager.default.removeItem(at: store.sideFile(suffix)) }
      expectFault(failure { try context.advance(by: 1) }, [.moved], at: store.url, saying: "log")
      try context.save()
      #expect(try other.ask("audit") == "4")
      try other.run("step", "save")
      other.kill()
      try context.advance(by: 1)
      #expect(try store.audit() == 6)
    }

    @Test func aReplacedLogFailsSavesUntilItIsRemoved() throws {
      let context = try store.ledger(steps: 3)
      try Data(repeating: 1, count: 9000).write(to: store.sideFile("-wal"), options: .atomic)
      try Ledger.step(in: context)
      for _ in 0..<2 { expectFault(failure(of: context.save), [.moved], at: store.url) }
      try FileManager.default.removeItem(at: store.sideFile("-wal"))
      try context.save()
      #expect(try store.audit() == 4)
    }

    @Test(arguments: ["", "-wal"])
    func aFileCutShortWhileOpenFailsTheSave(suffix: String) throws {
      try store.ledger(steps: 6)
      let context = try store.ledger(steps: 1)
      try Ledger.step(in: context)
      truncate(store.sideFile(suffix).path, 8192)
      for _ in 0..<2 {
        expectFault(failure(of: context.save), [.corrupt, .inputOutput], at: store.url)
      }
      #expect(context.hasChanges)
    }

    @Test func aFileOverwrittenWhileOpenFailsTheSave() throws {
      try store.ledger(steps: 6)
      let context = try store.ledger(steps: 1)
      try Ledger.step(in: context)
      // Only pages that the save has no need to read are different.
      let file = try FileHandle(forUpdating: store.url)
      let scan = Data(repeating: 4, count: 4092)
      let page = try #require(file.readToEnd()?.firstRange(of: scan)).lowerBound / 4096
      try file.seek(toOffset: UInt64(page * 4096))
      try file.write(contentsOf: Data(count: 4096))
      for _ in 0..<2 {
        expectFault(failure(of: context.save), [.corrupt], at: store.url, saying: "overwritten")
      }
    }

    @Test func anotherProcessesSaveCausesNoCheckOfTheWholeStore() throws {
      let context = try store.ledger(steps: 1)
      let log = context.container.recordLog()
      try store.worker().run("open", "step", "save")
      try context.advance(by: 1)
      #expect(!log.values.contains { $0.description.contains("integrity_check") })
    }

    @Test func aVacuumIsNoDamage() throws {
      let context = try store.ledger(steps: 30)
      try sql("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)", on: store.url)
      try context.advance(by: 1)
      #expect(try store.audit() == 31)
    }

    @Test func theLockFileMayBeDeleted() throws {
      let context = try store.ledger(steps: 1)
      let book = try context.all(Ledger.Book.self)[0]
      try FileManager.default.removeItem(at: store.sideFile("-lock"))
      try store.worker().run("open", "step", "save")
      try context.advance(by: 1)
      #expect(book.steps == 3)
      #expect(try store.audit() == 3)
    }
  }
}
