import Foundation
import QuireStore

/// What a database supplies to become a `Store`: connections, locking and notice of changes.
package protocol SQLDatabase: AnyObject, Sendable {
  var dialect: any SQLDialect { get }
  /// The path or address that errors name. It holds no secret.
  var location: String { get }

  /// Lends a connection that sees what has been committed.
  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result

  /// Runs `body` in a transaction that excludes every other writer, in any process. It may call
  /// `body` again after a rollback.
  func write<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result

  /// False only if nobody else has committed since the last call. This runs before every fetch.
  func mayHaveChanged() -> Bool

  /// Calls `handler`, on any thread, soon after somebody else commits.
  func watch(_ handler: @escaping @Sendable () -> Void) throws

  /// Keeps a copy of what has been committed. A migration calls this from its transaction on
  /// `connection`, before it writes anything.
  func keepCopy(named label: String, of connection: any SQLConnection) throws

  func backUp(to url: URL) throws

  /// Gives the space of deleted rows back to the disk, as far as it can.
  func returnSpace()
}

extension SQLDatabase {
  /// For a database that sees to this itself, or has no disk.
  package func returnSpace() {}
}

package protocol SQLConnection: AnyObject {
  /// Runs a statement that returns nothing. In a transaction the connection may queue it, and
  /// throw its error from a later call.
  func execute(_ sql: String, _ parameters: [StoreValue]) throws

  /// Runs a statement and visits its rows. `visit` does not use the connection.
  func query(_ sql: String, _ parameters: [StoreValue], visit: (any StoreRow) throws -> Void) throws

  /// Runs `body` so that all its queries see one state of the database. It may call `body` again
  /// after a query of its own has failed.
  func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result
}

extension SQLConnection {
  /// For a database in which a savepoint starts a transaction if none is open.
  package func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result {
    try execute("SAVEPOINT snapshot")
    defer { try? execute("RELEASE snapshot") }
    return try body()
  }

  package func execute(_ sql: String) throws {
    try execute(sql, [])
  }

  /// The first column of the last row, or null if there are no rows.
  package func value(_ sql: String, _ parameters: [StoreValue] = [], as type: ValueType) throws
    -> StoreValue
  {
    var value: StoreValue = .null
    try query(sql, parameters) { value = try $0.value(at: 0, as: type) }
    return value
  }

  package func integer(_ sql: String, _ parameters: [StoreValue] = []) throws -> Int64 {
    try value(sql, parameters, as: .integer).integer ?? 0
  }
}
