import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

/// Opens connections to a store's file, and keeps the idle ones that read.
///
/// None of them checkpoints when it closes, unless told to: that would write to a file which may be
/// another program's, or copy from a log which is no longer the store's.
final class Connections: @unchecked Sendable {
  private struct Reader {
    let connection: SQLiteConnection
    let seal: UInt64?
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

  func closeReaders(_ closing: SQLiteConnection.Closing = .untouched) {
    lock.withLock {
      for reader in idle { reader.connection.prepare(for: closing) }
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
    // Some builds of SQLite overwrite freed pages, which takes as much room in the log as they have.
    try connection.execute("PRAGMA secure_delete = FAST")
    // The switch needs the file to itself, and SQLite does not wait for that.
    try deadline.retry {
      do {
        // Only an empty file can be made to shrink in steps.
        if try connection.integer("PRAGMA page_count") == 0 {
          try connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
        }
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
    let (era, seal): (Int, UInt64?) = (lock.withLock { self.era }, file.seal)
    let connection: SQLiteConnection = try connect(isSealed: seal != nil)
    if era > 0, seal == nil { try noteSideFiles(of: connection) }
    return Reader(connection: connection, seal: seal, era: era)
  }

  private func connect(isSealed: Bool) throws -> SQLiteConnection {
    try file.checkInPlace()
    // Neither way to read sealed files takes locks or needs an index. Only the second reads a log.
    let options: String = !isSealed ? "" : file.isLogEmpty ? "?immutable=1" : "?vfs=unix-none"
    let access: Int32 = allowsSave && !isSealed ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY
    let connection: SQLiteConnection = try SQLiteConnection(
      path: URL(filePath: file.path).absoluteString + options, flags: access | SQLITE_OPEN_URI,
      log: log)
    connection.prepare(for: .untouched)
    if isSealed { try connection.execute("PRAGMA locking_mode = EXCLUSIVE") }
    return connection
  }
}

extension SQLiteConnection {
  /// What the last connection to a store, in any process, does to the files as it closes.
  enum Closing {
    case untouched
    /// Folds the log into the store. The side files stay, as they do on Apple platforms: SQLite
    /// would remove them by name, and the names may be a new store's by then.
    case emptyingLog
    case removingSideFiles
  }

  func prepare(for closing: Closing) {
    quire_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, closing == .untouched ? 1 : 0)
    guard closing == .emptyingLog else { return }
    var persists: Int32 = 1
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_PERSIST_WAL, &persists)
    sqlite3_exec(handle, "PRAGMA journal_size_limit = 0", nil, nil, nil)
  }
}
