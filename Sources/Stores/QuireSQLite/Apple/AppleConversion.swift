import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

/// Opens one of Apple's stores. It is converted and migrated in a temporary database, and only then, if
/// it may be written, does the result take the place of its contents.
struct AppleConversion {
  /// Thrown by an opening that meets one of Apple's stores.
  struct Needed: Error {}

  let file: StoreFile
  let allowsSave: Bool
  let request: OpenRequest

  /// Nil if the file is now a store that can be opened where it is.
  func run() throws -> (any Store)? {
    do {
      guard allowsSave, file.isWritable else { return try withSource(makeCopy)?.store }
      let lockFile: LockFile = LockFile(beside: file)
      defer { lockFile.leave { _ in } }
      let deadline: Deadline = Deadline()
      try lockFile.whileLocked(by: deadline) {
        guard let (_, copy) = try withSource(makeCopy) else { return }
        try keepOriginal()
        let writer: SQLiteConnection = try Connections(to: file, allowsSave: true, log: request.log)
          .makeWriter(by: deadline)
        try copy.withConnection { try $0.copyPages(to: writer) }
        try? writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
      }
      return nil
    } catch let error as StoreError {
      throw error.located(at: file.path)
    }
  }

  /// Nil if another process has converted the file meanwhile.
  private func withSource<Result>(_ body: (SQLiteConnection) throws -> Result) throws -> Result? {
    var isApples: Bool = false
    // Even reading makes side files, and the store is to be left as it was.
    defer { if isApples { file.removeNewSideFiles() } }
    return try Connections(to: file, allowsSave: false, log: request.log).withReader { connection in
      try connection.inSnapshot {
        isApples = try AppleModel.isDescribed(in: connection)
        return isApples ? try body(connection) : nil
      }
    }
  }

  private func makeCopy(from source: SQLiteConnection) throws -> (
    store: SQLStore, database: MemoryDatabase
  ) {
    let apple: AppleStore = try AppleStore(at: file.path, on: source)
    let database: MemoryDatabase = try MemoryDatabase(standingFor: file.path, log: request.log)
    try database.read {
      // Pages are copied into a file in write-ahead mode, whose page size cannot change.
      try $0.execute("PRAGMA page_size = \(source.integer("PRAGMA page_size"))")
      try $0.execute("PRAGMA auto_vacuum = INCREMENTAL")
    }
    try database.importStore(
      apple.schema(), identifier: apple.model.identifier, fill: apple.copyRows)
    defer { database.allowsSave = false }
    // A copy to another database asks for no models, and leaves the migration to whoever opens that.
    let migrates: Bool = !request.schema.entities.isEmpty
    return (try SQLStore(database: database, request: request, migrates: migrates), database)
  }

  /// Copies the file and its log as they are, under a name that is free.
  private func keepOriginal() throws {
    let names: some Sequence<String> = (1...).lazy.map {
      "\(file.path).apple\($0 > 1 ? "-\($0)" : "").backup"
    }
    let backup: String = names.first { FileStatus($0) == nil } ?? ""
    let parts: [String] = file.isLogEmpty ? [""] : ["-wal", ""]
    defer { for part in parts { unlink("\(backup)\(part).partial") } }
    do {
      for part in parts {
        unlink("\(backup)\(part).partial")
        try FileManager.default.copyItem(
          atPath: file.path + part, toPath: "\(backup)\(part).partial")
        try FileHandle(forReadingFrom: URL(filePath: "\(backup)\(part).partial")).synchronize()
      }
    } catch {
      throw StoreError(
        .cannotOpen, "Cannot keep the original as \(backup): \(error.localizedDescription)",
        remedy: "Check the disk's free space, then try again.")
    }
    let isKept: Bool = Folder(containing: backup).claim(backup) {
      parts.allSatisfy { rename("\(backup)\($0).partial", backup + $0) == 0 }
    }
    if !isKept {
      throw StoreError(errno: errno, doing: "keep the original as \(backup)", fallback: .cannotOpen)
    }
  }
}
