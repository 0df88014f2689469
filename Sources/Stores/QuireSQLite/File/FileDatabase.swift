import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

/// A database file in write-ahead mode: one connection that writes, and a pool that reads.
final class FileDatabase: SQLDatabase, @unchecked Sendable {
  let dialect: any SQLDialect = SQLiteDialect()
  var location: String { file.path }
  var isReadOnly: Bool { !allowsSave }

  private let file: StoreFile
  private let allowsSave: Bool
  private let connections: Connections
  private let lockFile: LockFile
  /// Set before the database is shared.
  private var isAccepted: Bool = false

  /// Guards the next three.
  private let writers: Turnstile = Turnstile(
    admitting: 1, timeout: .seconds(SQLiteConnection.timeout), refusal: .busy)
  private var writer: SQLiteConnection?
  private var lastRefusal: StoreError.Code?
  /// The files' edition when this opened or last wrote them.
  private var trustedEdition: UInt64 = 0

  private let watchLock: NSLock = NSLock()
  private var watcher: FileWatcher?

  init(file: StoreFile, allowsSave: Bool, log: StatementLog) {
    self.file = file
    self.allowsSave = allowsSave
    connections = Connections(to: file, allowsSave: allowsSave, log: log)
    lockFile = LockFile(beside: file)
  }

  deinit {
    if !file.isInPlace { try? rescueLog(by: Deadline()) }
    lockFile.leave { hasTurn in
      let closing: SQLiteConnection.Closing = hasTurn ? closing : .untouched
      connections.closeReaders(closing)
      exchange(&writer, with: nil)?.prepare(for: closing)
    }
  }

  private var closing: SQLiteConnection.Closing {
    guard file.isInPlace else { return .untouched }
    // A store that failed to open is left as it was.
    guard isAccepted else {
      return !file.hadLog && file.isLogEmpty ? .removingSideFiles : .untouched
    }
    return isDisturbed(at: file.edition) ? .untouched : .emptyingLog
  }

  /// Whether something other than Quire has written to the files.
  private func isDisturbed(at edition: UInt64) -> Bool {
    isAccepted && edition != trustedEdition && !lockFile.vouches(for: edition)
  }

  /// Opens the store in this database, unless the file is something else.
  func open(_ request: OpenRequest) throws -> SQLStore {
    do {
      try connections.withReader(checkContents)
      let store: SQLStore = try SQLStore(database: self, request: request, migrates: allowsSave)
      try connections.withReader { _ = try connections.noteSideFiles(of: $0) }
      if allowsSave, file.isWritable { lockFile.join() }
      (trustedEdition, isAccepted) = (file.edition, true)
      returnSpace()
      return store
    } catch let error as StoreError {
      throw error.located(at: file.path)
    }
  }

  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    try connections.withReader(body)
  }

  func write<Result>(_: Isolation, _ body: (any SQLConnection) throws -> Result) throws -> Result {
    try withWriter { connection in
      try connection.transaction {
        let result: Result = try body(connection)
        try file.checkInPlace()
        return result
      }
    }
  }

  /// The rows have gone whatever comes of this, and the next deletion or opening tries again.
  func returnSpace() {
    guard allowsSave, (try? connections.withReader { try $0.hasSpaceToReturn() }) == true else {
      return
    }
    try? withWriter { try $0.returnSpace() }
  }

  private func withWriter<Result>(_ body: (SQLiteConnection) throws -> Result) throws -> Result {
    guard allowsSave else { throw StoreError.savingNotAllowed }
    let deadline: Deadline = Deadline()
    return try writers.pass { try takeTurn(by: deadline, body) }
  }

  private func takeTurn<Result>(by deadline: Deadline, _ body: (SQLiteConnection) throws -> Result)
    throws -> Result
  {
    let refusal: StoreError.Code? = exchange(&lastRefusal, with: nil)
    // Connections keep the permissions that they found, and share them within the process.
    if refusal == .readOnly, file.isInPlace { disconnect() }
    if refusal == .moved, !file.isInPlace { try? rescueLog(by: deadline) }
    do {
      let result: Result = try lockFile.whileLocked(by: deadline) {
        try change(by: deadline, body)
      } willOpen: {
        try file.checkInPlace()
      }
      // After a migration they know the old tables, and would blame any fault on a missing one.
      if !isAccepted { connections.closeReaders() }
      return result
    } catch let error as StoreError {
      if error.code == .moved { try? rescueLog(by: deadline) }
      lastRefusal = error.code
      throw error
    }
  }

  func mayHaveChanged() -> Bool {
    guard lockFile.hasNewStamp() else { return false }
    // Another process has found the log gone, and has started the one that must now be read.
    if lockFile.wasStampedForOtherFiles, !file.isInPlace, file.isStoreInPlace {
      writers.passIfFree(disconnect)
    }
    return true
  }

  func watch(_ handler: @escaping @Sendable () -> Void) throws {
    let watcher: FileWatcher = try FileWatcher(path: lockFile.path, handler: handler)
    watchLock.withLock { self.watcher = watcher }
  }

  func keepCopy(named label: String, of connection: any SQLConnection) throws {
    try connections.withReader { try $0.copy(to: "\(file.path).\(label).backup", replacing: true) }
  }

  func backUp(to url: URL) throws {
    try connections.withReader { try $0.copy(to: url.path, replacing: false) }
  }

  private func change<Result>(by deadline: Deadline, _ body: (SQLiteConnection) throws -> Result)
    throws -> Result
  {
    var edition: UInt64 = try file.checkInPlace()
    let connection: SQLiteConnection = try writer ?? connections.makeWriter(by: deadline)
    if exchange(&writer, with: connection) == nil { edition = file.edition }
    // It may have been a vacuum, so only their contents can tell.
    if isDisturbed(at: edition) { try checkIntegrity(on: connection) }
    defer { trustedEdition = edition }
    return try lockFile.stamping(edition: &edition) { try body(connection) }
  }

  private func disconnect() {
    writer = nil
    connections.closeReaders()
    file.forgetSideFiles()
  }

  /// Once a file has lost its name, open connections alone can still reach both the store and its
  /// log. This moves the saves that are in the log into the store, wherever that is now, and then
  /// lets the next save start a new log.
  private func rescueLog(by deadline: Deadline) throws {
    guard allowsSave, isAccepted else { return }
    try lockFile.whileLocked(by: deadline) {
      // Otherwise another process has carried on with new files, and the old log is stale.
      let isLogCurrent: Bool = !lockFile.wasStampedForOtherFiles
      if isLogCurrent { try writer.map(emptyLog) ?? connections.withReader(emptyLog) }
      if file.isStoreInPlace, !(isLogCurrent && file.hasForeignLog) { disconnect() }
    }
  }

  private func emptyLog(on connection: SQLiteConnection) throws {
    var isBlocked: Bool = false
    try connection.query("PRAGMA wal_checkpoint(TRUNCATE)", []) { isBlocked = try $0.key() != 0 }
    if isBlocked { throw StoreError.busy }
  }

  private func checkIntegrity(on connection: SQLiteConnection) throws {
    sqlite3_db_release_memory(connection.handle)
    connections.closeReaders()
    guard (try? connection.value("PRAGMA integrity_check(1)", as: .text).text) == "ok" else {
      throw StoreError.damaged("it or its log was overwritten or cut short while open")
    }
  }

  private func checkContents(on connection: SQLiteConnection) throws {
    let isOurs: Int64 = try connection.integer(
      """
      SELECT application_id = \(SQLiteDialect.applicationID) \
      OR (application_id = 0 AND NOT EXISTS (SELECT 1 FROM sqlite_master)) FROM pragma_application_id
      """)
    guard isOurs == 1 else {
      if try AppleModel.isDescribed(in: connection) { throw AppleConversion.Needed() }
      throw StoreError(
        .notAStore, "The file is another program's database.",
        remedy: "Choose another path for this store.")
    }
    // SQLite notices missing pages, but reads the missing end of the last one as zeros.
    let pageSize: Int = Int(try connection.integer("PRAGMA page_size"))
    if let size = FileStatus(file.path)?.size, !size.isMultiple(of: pageSize), file.isLogEmpty {
      throw StoreError.damaged("it has been cut short")
    }
  }
}
