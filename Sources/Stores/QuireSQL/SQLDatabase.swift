import Foundation
import QuireStore

/// What a database supplies to become a `Store`: connections, locking and notice of changes.
package protocol SQLDatabase: AnyObject, Sendable {
  var dialect: any SQLDialect { get }
  /// The path or address that errors name. It holds no secret.
  var location: String { get }
  /// Whether it honours each `Isolation`, and its connections queue statements.
  var isServer: Bool { get }
  var isReadOnly: Bool { get }

  /// Lends a connection that sees what has been committed.
  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result

  /// Runs `body` in a transaction. It may call `body` again after a rollback.
  func write<Result>(_ isolation: Isolation, _ body: (any SQLConnection) throws -> Result) throws
    -> Result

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
  package var isServer: Bool { false }

  /// Runs `body` in a transaction that excludes every other writer, in any process.
  package func write<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    try write(.exclusive, body)
  }

  /// For a database that sees to this itself, or has no disk.
  package func returnSpace() {}
}
