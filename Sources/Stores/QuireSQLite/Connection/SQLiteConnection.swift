import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

/// One connection and its prepared statements. One thread uses it at a time.
final class SQLiteConnection: SQLConnection {
  /// How long a caller waits for other processes, in seconds.
  static let timeout: Int32 = 30
  private static let mostStatements: Int = 256

  let handle: OpaquePointer
  private let log: StatementLog?
  private var statements: [String: SQLiteStatement] = [:]
  private var last: SQLiteStatement?
  /// Set while the caller believes that a transaction is open.
  private var isWriting: Bool = false

  init(path: String, flags: Int32, log: StatementLog?) throws {
    try Self.check(version: sqlite3_libversion_number())
    var opened: OpaquePointer?
    let code: Int32 = sqlite3_open_v2(path, &opened, flags | SQLITE_OPEN_NOMUTEX, nil)
    guard code == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw StoreError(sqlite: code, on: opened)
    }
    handle = opened
    self.log = log
    sqlite3_extended_result_codes(handle, 1)
    sqlite3_busy_timeout(handle, Self.timeout * 1000)
    // Or a column that another process has dropped would read as its own name.
    quire_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0)
    quire_db_config(handle, SQLITE_DBCONFIG_DQS_DDL, 0)
    quire_db_config(handle, SQLITE_DBCONFIG_ENABLE_FKEY, 1)
    SwiftFunctions.register(on: handle)
    SummaryAggregates.register(on: handle)
    ListTable.register(on: handle)
  }

  deinit {
    statements = [:]
    last = nil
    sqlite3_close_v2(handle)
  }

  /// `DROP COLUMN` is the latest of what Quire needs.
  static func check(version: Int32) throws {
    guard version < 3_035_000 else { return }
    throw StoreError(
      .unsupported,
      "The system's SQLite is \(version / 1_000_000).\(version / 1000 % 1000).\(version % 1000), which is too old.",
      remedy: "Install SQLite 3.35 or later.")
  }

  func execute(_ sql: String, _ parameters: [StoreValue]) throws {
    try query(sql, parameters) { _ in }
  }

  func query(_ sql: String, _ parameters: [StoreValue], visit: (any StoreRow) throws -> Void) throws
  {
    // Some faults roll the transaction back. Were one swallowed, what follows would be committed
    // piece by piece.
    if isWriting, sqlite3_get_autocommit(handle) != 0 {
      throw StoreError(
        .inputOutput, "An earlier failure has rolled this transaction back.", remedy: "Try again.")
    }
    log?.record(.statement, sql)
    try statement(for: sql).run(parameters, visit: visit)
  }

  /// Runs `body` in a write transaction.
  func transaction<Result>(_ body: () throws -> Result) throws -> Result {
    // A transaction that starts by reading may be refused when it comes to write.
    try execute("BEGIN IMMEDIATE")
    isWriting = true
    defer {
      isWriting = false
      if sqlite3_get_autocommit(handle) == 0 { sqlite3_exec(handle, "ROLLBACK", nil, nil, nil) }
    }
    let result: Result = try body()
    try execute("COMMIT")
    return result
  }

  private func statement(for sql: String) throws -> SQLiteStatement {
    if let last, last.sql == sql, !last.isRunning { return last }
    if let cached = statements[sql], !cached.isRunning {
      last = cached
      return cached
    }
    if statements.count >= Self.mostStatements { statements.removeAll(keepingCapacity: true) }
    let statement: SQLiteStatement = try SQLiteStatement(sql, on: handle)
    statements[sql] = statement
    return statement
  }
}
