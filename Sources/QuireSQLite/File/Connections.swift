import CSQLite
import Foundation
import QuireSQL
import QuireStore

/// Opens connections to a store's file, and keeps the idle ones that read.
///
/// None of them checkpoints when it closes, unless told to: that would write to a file which may be
/// another program's, or copy from a log which is no longer the store's.
final class Connections: @unchecked Sendable {
  private struct Reader {
    let connection: SQLiteConnection
    let seal: Duration?
    let era: Int
  }

  private static let mostIdleReaders: Int = 4

  private let file: StoreFile
  private let allowsSave: Bool
  private let log: StatementLog
  private let lock: NSLock = NSLock()
  private var idle: [Reader] = []
  /// Counts the calls of `closeReaders`, so that a reader that was out then is not kept.
  private var era: Int = 0

  init(to file: StoreFile, allowsSave: Bool, log: StatementLog) {
    self.file = file
    self.allowsSave = allowsSave
    self.log = log
  }

  func withReader<Result>(_ body: (SQLiteConnection) throws -> Result) throws -> Result {
    var kept: Reader? = lock.withLock { idle.popLast() }
    if let seal = kept?.seal, seal != file.seal { kept = nil }
    let reader: Reader = try kept ?? makeReader()
    defer {
      lock.withLock {
        if reader.era == era, idle.count < Self.mostIdleReaders { idle.append(reader) }
      }
    }
    return try body(reader.connection)
  }

  /// Closes the readers. If they are the last to use the store, `checkpointing` folds the log into
  /// it and removes the side files.
  func closeReaders(checkpointing: Bool = false) {
    lock.withLock {
      for reader in idle { reader.connection.checkpointOnClose(checkpointing) }
      (idle, era) = ([], era + 1)
    }
  }

  func makeWriter(by deadline: Deadline) throws -> SQLiteConnection {
    let connection: SQLiteConnection = try connect(isSealed: false)
    // SQLite settles for reading when it may not write.
    guard sqlite3_db_readonly(connection.handle, "main") == 0 else {
      throw StoreError(sqlite: SQLITE_READONLY, on: nil)
    }
    try connection.execute("PRAGMA synchronous = FULL")
    try connection.execute("PRAGMA journal_size_limit = \(64 << 20)")
    // The switch needs the file to itself, and SQLite does not wait for that.
    try deadline.retry {
      do {
        try connection.execute("PRAGMA journal_mode = WAL")
        return true
      } catch let error as StoreError where error.code == .busy {
        return false
      }
    }
    // It can also fail without saying so.
    guard try noteSideFiles(of: connection) else {
      throw StoreError(
        .inputOutput, "The store's log could not be started.",
        remedy: "Check the disk, and keep the store on a local file system.")
    }
    return connection
  }

  /// Returns false if the connection uses none.
  @discardableResult
  func noteSideFiles(of connection: SQLiteConnection) throws -> Bool {
    _ = try connection.integer("PRAGMA schema_version")
    guard try connection.value("PRAGMA journal_mode", as: .text).text == "wal" else { return false }
    file.noteSideFiles()
    return true
  }

  private func makeReader() throws -> Reader {
    let (era, seal): (Int, Duration?) = (lock.withLock { self.era }, file.seal)
    let connection: SQLiteConnection = try connect(isSealed: seal != nil)
    if era > 0, seal == nil { try noteSideFiles(of: connection) }
    return Reader(connection: connection, seal: seal, era: era)
  }

  private func connect(isSealed: Bool) throws -> SQLiteConnection {
    try file.checkInPlace()
    let address: String = URL(filePath: file.path).absoluteString + (isSealed ? "?immutable=1" : "")
    let access: Int32 = allowsSave && !isSealed ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY
    let connection: SQLiteConnection = try SQLiteConnection(
      path: address, flags: access | SQLITE_OPEN_URI, log: log)
    connection.checkpointOnClose(false)
    return connection
  }
}

extension SQLiteConnection {
  func checkpointOnClose(_ isEnabled: Bool) {
    quire_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, isEnabled ? 0 : 1)
  }
}
