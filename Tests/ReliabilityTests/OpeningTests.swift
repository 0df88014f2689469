import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  @Suite struct Opening {
    let store: TestStore

    init() throws { store = try TestStore() }

    @Test(
      arguments: ["\n", "hello", String(repeating: "Dear diary. ", count: 1000)].map {
        Data($0.utf8)
      })
    func aFileThatIsNoDatabaseIsRefused(contents: Data) throws {
      try contents.write(to: store.url)
      try expectRefusal(.notAStore, saying: "not a database")
    }

    @Test(arguments: ["DELETE", "WAL"])
    func anotherProgramsDatabaseIsRefused(journalMode: String) throws {
      try sql("PRAGMA journal_mode = \(journalMode); CREATE TABLE theirs (x)", on: store.url)
      try expectRefusal(.notAStore, saying: "another program's")
    }

    @Test func aNewerFormatIsRefused() throws {
      try store.ledger(steps: 1)
      try sql("UPDATE quire_store SET format = 3", on: store.url)
      try expectRefusal(.newerFormat, saying: "format 2")
    }

    @Test(arguments: [1, 100, 4096, 20_000])
    func aTruncatedFileIsRefused(lostBytes: Int) throws {
      try store.ledger(steps: 3)
      try Data(contentsOf: store.url).dropLast(lostBytes).write(to: store.url)
      try expectRefusal(.corrupt, saying: "damaged")
    }

    @Test func anEmptiedFileKeepsItsLog() throws {
      let worker = try store.worker()
      try worker.run("open", "step", "save")
      worker.kill()
      try Data().write(to: store.url)
      try expectRefusal(.corrupt, saying: "empty")
    }

    @Test func aLogDoesNotHideThatItsStoreWasOverwritten() throws {
      let context = try store.ledger(steps: 1)
      try Data("hello".utf8).write(to: store.url)
      try withExtendedLifetime(context) { try expectRefusal(.notAStore, saying: "not a database") }
    }

    @Test func anotherProgramsLockOnTheFolderIsNoObstacle() throws {
      let folder = Glibc.open(store.folder.path, O_RDONLY | O_CLOEXEC)
      defer { close(folder) }
      try #require(flock(folder, LOCK_EX) == 0)
      try store.ledger(steps: 1)
      #expect(try store.audit() == 1)
    }

    @Test func aDirectoryIsRefused() throws {
      try FileManager.default.createDirectory(at: store.url, withIntermediateDirectories: true)
      let error = failure { try store.open(Ledger.schema) }
      expectFault(error, [.cannotOpen], at: store.url, saying: "Is a directory")
      #expect(try store.fileNames == ["test.store"])
    }

    @Test func aPathThroughAFileIsRefused() throws {
      try Data().write(to: store.url)
      let url = store.url.appending(path: "inner.store")
      expectFault(failure { try open(url) }, [.cannotOpen], at: url, saying: "Not a directory")
    }

    @Test func anyFileNameWorks() throws {
      let url = store.folder.appending(path: "new/50% of?mode=ro#é .store")
      try open(url).manualContext().advance(by: 2)
      #expect(FileManager.default.fileExists(atPath: url.path))
      #expect(try Ledger.audit(open(url)) == 2)
    }

    @Test func aNewStoreIgnoresTheSideFilesOfADeletedOne() throws {
      let worker = try store.worker()
      try worker.run("open", "step", "save", "step", "save")
      try FileManager.default.removeItem(at: store.url)
      let context = try store.ledger(steps: 1)
      try worker.run("step")
      #expect(try worker.ask("save").hasSuffix("[moved]"))
      try context.advance(by: 2)
      #expect(try store.audit() == 3)
    }

    /// Each page in turn is overwritten. Whatever then goes wrong is an error that names the file.
    @Test func aDamagedPageIsAnError() throws {
      try store.ledger(steps: 2)
      let contents = try Data(contentsOf: store.url)
      let errors = Collector<any Error>()
      for start in stride(from: 0, to: contents.count, by: 4096) {
        let copy = try TestStore()
        var damaged = contents
        damaged.replaceSubrange(start..<start + 4096, with: repeatElement(0xA5, count: 4096))
        try damaged.write(to: copy.url)
        let before = errors.values.count
        do {
          let container = try copy.open(Ledger.schema)
          container.onLoadFailure = errors.append
          try container.manualContext().advance(by: 1)
        } catch {
          errors.append(error)
          #expect(try Data(contentsOf: copy.url) == damaged)
        }
        for error in errors.values[before...] {
          expectFault(error, [.corrupt, .notAStore], at: copy.url)
        }
      }
      #expect(errors.values.count > 10)
    }

    private func open(_ url: URL) throws -> ModelContainer {
      try ModelContainer(for: Ledger.schema, configurations: ModelConfiguration(url: url))
    }

    private func expectRefusal(_ code: StoreError.Code, saying cause: String) throws {
      // Data(contentsOf:) leaks its buffer when the file is empty.
      func contents() throws -> [String: Data] {
        try store.fileNames.filter { !$0.hasSuffix("-shm") }.reduce(into: [:]) {
          $0[$1] =
            try FileHandle(forReadingFrom: store.folder.appending(path: $1)).readToEnd() ?? Data()
        }
      }
      let before = try contents()
      let error = failure { try store.open(Ledger.schema) }
      #expect(error as? SwiftDataError == .loadIssueModelContainer)
      expectFault(error, [code], at: store.url, saying: cause)
      #expect(try contents() == before)
    }
  }
}
