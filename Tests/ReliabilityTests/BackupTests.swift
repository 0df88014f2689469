import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  @Suite struct Backups {
    let store: TestStore
    let copy: TestStore

    init() throws { (store, copy) = (try TestStore(), try TestStore()) }

    @Test func aCopyOfALiveStoreIsOneSavedState() throws {
      let container = try store.open(Ledger.schema)
      let writer = try store.worker()
      try writer.run("open")
      writer.send("save-forever")
      for _ in 0..<10 {
        let saved = try #require(try writer.nextLine().flatMap { Int($0) })
        let copy = try TestStore()
        try container.backUp(to: copy.url)
        #expect(try copy.fileNames == ["test.store"])
        #expect(try copy.audit() >= saved)
      }
    }

    @Test func aCopyKeepsIdentifiersAndLeavesOutUnsavedChanges() throws {
      let context = try store.ledger(steps: 2)
      try Ledger.step(in: context)
      try context.container.backUp(to: copy.url)
      #expect(try copy.audit() == 2)
      let copied = try copy.ledger(steps: 0).all(Ledger.Book.self)
      #expect(try copied.map(\.id) == context.all(Ledger.Book.self).map(\.id))
      let attributes = try FileManager.default.attributesOfItem(atPath: copy.url.path)
      #expect(attributes[.posixPermissions] as? Int == 0o600)
    }

    @Test func aStoreInMemoryCanBeCopied() throws {
      let container = try ModelContainer(
        for: Ledger.schema, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
      try container.manualContext().advance(by: 2)
      try container.backUp(to: copy.url)
      try copy.ledger(steps: 1)
      #expect(try copy.audit() == 3)
    }

    @Test func aCopyNeverReplacesAFile() throws {
      let container = try store.ledger(steps: 1).container
      try Data("precious".utf8).write(to: copy.url)
      for url in [copy.url, store.url, copy.folder, copy.folder.appending(path: "no/folder")] {
        expectFault(failure { try container.backUp(to: url) }, [.cannotOpen], at: url)
      }
      #expect(try Data(contentsOf: copy.url) == Data("precious".utf8))
      #expect(try copy.fileNames == ["test.store"])
      #expect(try store.audit() == 1)
    }

    @Test func aCopyIgnoresTheLogOfADeletedStore() throws {
      try copy.worker().run("open", "step", "save")
      try FileManager.default.removeItem(at: copy.url)
      try store.ledger(steps: 5).container.backUp(to: copy.url)
      #expect(try copy.audit() == 5)
    }
  }
}
