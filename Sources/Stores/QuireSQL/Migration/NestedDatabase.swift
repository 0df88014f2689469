import Foundation
import QuireStore

/// A migration's transaction as a database of its own, for the contexts of a custom stage.
final class NestedDatabase: SQLDatabase, @unchecked Sendable {
  let dialect: any SQLDialect
  let location: String
  let isReadOnly: Bool = false
  /// A stage's context may be kept by mistake, and must then not reach a connection lent to others.
  private var connection: (any SQLConnection)?

  init(_ connection: any SQLConnection, of database: any SQLDatabase) {
    self.connection = connection
    dialect = database.dialect
    location = database.location
  }

  func close() { connection = nil }

  func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
    guard let connection else {
      throw StoreError(
        .unsupported, "A model or context of a migration stage was used after the stage.",
        remedy: "Carry plain values, not models, from willMigrate to didMigrate.")
    }
    return try body(connection)
  }

  func write<Result>(_: Isolation, _ body: (any SQLConnection) throws -> Result) throws -> Result {
    try read { connection in
      try connection.execute("SAVEPOINT stage")
      do {
        let result: Result = try body(connection)
        // A query, so that the errors of queued writes surface here.
        _ = try connection.integer("SELECT 1")
        try connection.execute("RELEASE stage")
        return result
      } catch {
        try? connection.execute("ROLLBACK TO stage")
        try? connection.execute("RELEASE stage")
        throw error
      }
    }
  }

  func mayHaveChanged() -> Bool { false }

  // Nobody else can commit while a migration runs, and it has kept its copy already.
  func watch(_ handler: @escaping @Sendable () -> Void) {}
  func keepCopy(named label: String, of connection: any SQLConnection) {}

  func backUp(to url: URL) throws {
    throw StoreError(
      .unsupported, "A store cannot be backed up during its migration.",
      remedy: "Use the copy that the migration has kept.")
  }
}
