import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

/// A database that lives in one connection, at which readers and writers take turns.
final class MemoryDatabase: SQLDatabase, @unchecked Sendable {
  let dialect: any SQLDialect = SQLiteDialect()
  let location: String
  /// Set before the database is shared.
  var allowsSave: Bool = true
  var isReadOnly: Bool { !allowsSave }

  private let connection: SQLiteConnection
  private let lock: NSRecursiveLock = NSRecursiveLock()

  /// One that stands for a file may be as large as that, so it spills into a temporary file.
  init(standingFor path: String? = nil, log: StatementLog) throws {
    location = path ?? "in-memory store"
    connection = try SQLiteConnection(
      path: path == nil ? ":memory:" : "", flags: SQLITE_OPEN_READWRITE, log: log)
  }

  func withConnection<Result>(_ body: (SQLiteConnection) throws -> Result) rethrows -> Result {
    try lock.withLock { try body(connection) }
  }

  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    try withConnection(body)
  }

  func write<Result>(_: Isolation, _ body: (any SQLConnection) throws -> Result) throws -> Result {
    guard allowsSave else { throw StoreError.savingNotAllowed }
    return try lock.withLock { try connection.transaction { try body(connection) } }
  }

  // No other container can reach this database, and it is new when it is migrated.
  func mayHaveChanged() -> Bool { false }
  func watch(_ handler: @escaping @Sendable () -> Void) {}
  func keepCopy(named label: String, of connection: any SQLConnection) {}

  func backUp(to url: URL) throws {
    try lock.withLock { try connection.copy(to: url.path, replacing: false) }
  }
}
