import CSQLite
import Foundation
import QuireSQL
import QuireStore

/// A database file in write-ahead mode: one connection that writes, and a pool that reads.
final class FileDatabase: SQLDatabase, @unchecked Sendable {
  private static let mostIdleReaders: Int = 4

  let dialect: any SQLDialect = SQLiteDialect()
  var location: String { file.path }

  private let file: StoreFile
  private let allowsSave: Bool
  private let log: StatementLog
  private let lockFile: LockFile

  /// Guards `writer`.
  private let writeLock: NSLock = NSLock()
  private var writer: SQLiteConnection?

  /// Guards the rest.
  private let lock: NSLock = NSLock()
  private var readers: [SQLiteConnection] = []
  private var watcher: FileWatcher?

  init(file: StoreFile, allowsSave: Bool, log: StatementLog) throws {
    self.file = file
    self.allowsSave = allowsSave
    self.log = log
    lockFile = LockFile(beside: file)
    do {
      let first: SQLiteConnection = try connect()
      try Self.checkOwnership(on: first)
      readers = [first]
      file.noteLog()
    } catch var error as StoreError {
      error.location = file.path
      throw error
    }
  }

  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    let connection: SQLiteConnection = try lock.withLock { readers.popLast() } ?? connect()
    defer {
      lock.withLock { if readers.count < Self.mostIdleReaders { readers.append(connection) } }
    }
    return try body(connection)
  }

  func write<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    guard allowsSave else { throw StoreError.savingNotAllowed }
    return try writeLock.withLock {
      try file.checkInPlace()
      return try lockFile.whileLocked {
        let connection: SQLiteConnection = try writer ?? connectWriter()
        writer = connection
        return try connection.transaction {
          let result: Result = try body(connection)
          try file.checkInPlace()
          return result
        }
      }
    }
  }

  func mayHaveChanged() -> Bool { lockFile.hasNewStamp() }

  func watch(_ handler: @escaping @Sendable () -> Void) throws {
    let lockFile: LockFile = lockFile
    let watcher: FileWatcher = try FileWatcher(path: lockFile.path) {
      // A writer that was killed between its commit and its stamp closes the file all the same.
      if $0 == .closed { lockFile.forgetStamp() }
      handler()
    }
    lock.withLock { self.watcher = watcher }
  }

  func keepCopy(named label: String, of connection: any SQLConnection) throws {
    try connect().copy(to: URL(filePath: "\(file.path).\(label).backup"), replacing: true)
  }

  func backUp(to url: URL) throws {
    try connect().copy(to: url, replacing: false)
  }

  private func connect() throws -> SQLiteConnection {
    try file.checkInPlace()
    let flags: Int32 = allowsSave ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY
    return try SQLiteConnection(path: file.path, flags: flags, log: log)
  }

  private func connectWriter() throws -> SQLiteConnection {
    let connection: SQLiteConnection = try connect()
    // SQLite settles for reading when it may not write. Not keeping such a connection lets a
    // later save succeed.
    guard sqlite3_db_readonly(connection.handle, "main") == 0 else {
      throw StoreError(sqlite: SQLITE_READONLY, on: nil)
    }
    try connection.execute("PRAGMA synchronous = FULL")
    try connection.execute("PRAGMA journal_size_limit = \(64 << 20)")
    try enterWriteAheadMode(on: connection)
    _ = try connection.integer("PRAGMA schema_version")
    file.noteLog()
    return connection
  }

  /// The switch needs the file to itself, and SQLite does not wait for that.
  private func enterWriteAheadMode(on connection: SQLiteConnection) throws {
    try LockFile.retry {
      do {
        try connection.execute("PRAGMA journal_mode = WAL")
        return true
      } catch let error as StoreError where error.code == .busy {
        return false
      }
    }
  }

  /// Refuses another program's database, without so much as checkpointing it.
  private static func checkOwnership(on connection: SQLiteConnection) throws {
    quire_db_config(connection.handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
    let isOurs: Int64 = try connection.integer(
      """
      SELECT application_id = \(SQLiteDialect.applicationID) \
      OR (application_id = 0 AND NOT EXISTS (SELECT 1 FROM sqlite_master)) FROM pragma_application_id
      """)
    guard isOurs == 1 else {
      throw StoreError(
        .notAStore, "The file is another program's database.",
        remedy: "Choose another path for this store.")
    }
    quire_db_config(connection.handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0)
  }
}
