import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

/// A database that lives in one connection, at which readers and writers take turns.
final class MemoryDatabase: SQLDatabase, @unchecked Sendable {
  let dialect: any SQLDialect = SQLiteDialect()
  let location: String = "in-memory store"
  /// Set before the database is shared.
  var allowsSave: Bool = true

  private let connection: SQLiteConnection
  private let lock: NSRecursiveLock = NSRecursiveLock()

  init(log: StatementLog) throws {
    connection = try SQLiteConnection(path: ":memory:", flags: SQLITE_OPEN_READWRITE, log: log)
  }

  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    try lock.withLock { try body(connection) }
  }

  func write<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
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
