import Foundation
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  /// Permissions do not bind root, so a worker does the opening as an ordinary user.
  @Suite final class Permissions {
    let store: TestStore
    let worker: Worker

    init() throws {
      store = try TestStore()
      try store.ledger(steps: 2)
      worker = try store.worker()
    }

    deinit { chmod(store.folder.path, 0o755) }

    @Test func anUnreadableFileIsRefused() throws {
      let contents = try Data(contentsOf: store.url)
      try worker.run("drop-privileges")
      chmod(store.url.path, 0)
      try expectError(from: "open", "Permission denied", code: "cannotOpen")
      chmod(store.url.path, 0o644)
      #expect(try Data(contentsOf: store.url) == contents)
      try worker.run("open")
    }

    @Test func aStoreCannotBeMadeInAReadOnlyFolder() throws {
      try FileManager.default.removeItem(at: store.url)
      try worker.run("drop-privileges")
      chmod(store.folder.path, 0o555)
      try expectError(from: "open", "Permission denied", code: "cannotOpen")
    }

    @Test(arguments: [false, true])
    func aReadOnlyFileCanBeReadAndLaterSaved(hasLog: Bool) throws {
      if hasLog { try store.worker().run("open", "step", "save") }
      let steps = hasLog ? 3 : 2
      let files = try store.fileNames.map { store.folder.appending(path: $0).path }
      try worker.run("drop-privileges")
      for file in files { chmod(file, 0o444) }
      try worker.run("open", "step")
      try expectError(from: "save", "", code: "readOnly")
      #expect(try worker.ask("audit") == "\(steps)")
      for file in files { chmod(file, 0o644) }
      try worker.run("save")
      #expect(try store.audit() == steps + 1)
    }

    @Test func aStoreInAReadOnlyFolderCanBeReadAndLaterSaved() throws {
      for suffix in ["-wal", "-shm"] { unlink(store.sideFile(suffix).path) }
      try worker.run("drop-privileges")
      chmod(store.folder.path, 0o555)
      try worker.run("open", "step")
      try expectError(from: "save", "Permission denied", code: "readOnly")
      chmod(store.folder.path, 0o755)
      try worker.run("save")
      #expect(try store.audit() == 3)
    }

    @Test(arguments: [[], ["-wal"], ["-wal", "-shm"]])
    func aReadOnlyFolderNeedsOnlyTheFilesThatHoldData(kept: [String]) throws {
      if !kept.isEmpty { try store.worker().run("open", "step", "save") }
      for suffix in ["-wal", "-shm", "-lock"] where !kept.contains(suffix) {
        unlink(store.sideFile(suffix).path)
      }
      let files = try store.fileNames
      try worker.run("drop-privileges")
      for file in files { chmod(store.folder.appending(path: file).path, 0o444) }
      chmod(store.folder.path, 0o555)
      try worker.run("open-to-read")
      #expect(try worker.ask("audit") == (kept.isEmpty ? "2" : "3"))
      #expect(try store.fileNames == files)
    }

    @Test(arguments: [[], ["-wal", "-shm"]])
    func aReaderWithoutPermissionToWriteSeesLaterSaves(removed: [String]) throws {
      for suffix in removed { unlink(store.sideFile(suffix).path) }
      try worker.run("drop-privileges")
      chmod(store.folder.path, 0o555)
      try worker.run("open-to-read")
      #expect(try worker.ask("audit") == "2")
      chmod(store.folder.path, 0o755)
      try store.ledger(steps: 3)
      #expect(try worker.ask("audit") == "5")
    }

    @Test func allowsSaveFalseRefusesToSave() throws {
      try worker.run("open-to-read", "step")
      try expectError(from: "save", "allowsSave", code: "readOnly")
      #expect(try store.audit() == 2)
    }

    private func expectError(from command: String, _ cause: String, code: String) throws {
      let reply = try worker.ask(command)
      #expect(reply.contains("/test.store: ") && reply.contains("[\(code)]"), "\(reply)")
      #expect(cause.isEmpty || reply.contains(cause), "\(reply)")
    }
  }
}
