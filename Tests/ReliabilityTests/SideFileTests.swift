import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  /// Programs written for Apple platforms handle a store as three files, which they know by name.
  @Suite struct SideFiles {
    let suffixes = ["", "-wal", "-shm"]
    let store: TestStore

    init() throws { store = try TestStore() }

    @Test func theLastContainerEmptiesTheLogAndRemovesTheLock() throws {
      do {
        let idle = try store.open(Ledger.schema)
        try store.ledger(steps: 2)
        #expect(try store.fileNames.contains("test.store-lock"))
        withExtendedLifetime(idle) {}
      }
      #expect(try store.fileNames == ["test.store", "test.store-shm", "test.store-wal"])
      #expect(try store.copy().audit() == 2)
    }

    @Test func aDeletedStoreLeavesNothingBehind() throws {
      do {
        let context = try store.ledger(steps: 1)
        for suffix in suffixes { try FileManager.default.removeItem(at: store.sideFile(suffix)) }
        withExtendedLifetime(context) {}
      }
      #expect(try store.fileNames == [])
    }

    @Test func aContainerThatIsClosingSparesTheStoreThatTakesItsPlace() throws {
      let disk = Disk(folder: store.folder)
      var old: ModelContext? = try store.ledger(steps: 3)
      let new = try TestStore()
      try new.worker().run("open", "step", "save")
      let replace: Disk.Rule = { _ in
        for suffix in suffixes { rename(new.sideFile(suffix).path, store.sideFile(suffix).path) }
        return nil
      }
      disk.applying(replace) { _ = exchange(&old, with: nil) }
      #expect(try store.audit() == 1)
    }

    @Test func anOpenStoreCanBeMovedAsideForANewOne() throws {
      let aside = try TestStore()
      var old: ModelContext? = try store.ledger(steps: 3)
      for suffix in suffixes {
        try FileManager.default.moveItem(at: store.sideFile(suffix), to: aside.sideFile(suffix))
      }
      let new = try store.ledger(steps: 1)
      do {
        let moved = try aside.ledger(steps: 1)
        _ = exchange(&old, with: nil)
        try moved.advance(by: 1)
      }
      try new.advance(by: 1)
      #expect(try [store.audit(), aside.audit()] == [2, 5])
    }

    /// Copying drops this process's locks, so the other takes itself for the last to close.
    @Test func anOpenStoreCanBeCopiedAndThenSharedWithAnotherProcess() throws {
      let (context, copy) = (try store.ledger(steps: 3), try TestStore())
      for suffix in suffixes {
        try FileManager.default.copyItem(at: store.sideFile(suffix), to: copy.sideFile(suffix))
      }
      try store.worker().run("open", "step", "save", "close")
      try context.advance(by: 1)
      #expect(try [store.audit(), copy.audit()] == [5, 3])
    }

    @Test func anIdleStoreCostsAFetchOneStatement() throws {
      try store.ledger(steps: 1)
      let context = try store.ledger(steps: 0)
      _ = try context.all(Ledger.Book.self)
      let log = context.container.recordLog()
      _ = try context.all(Ledger.Book.self)
      #expect(log.values.count == 1)
    }
  }
}
