import Foundation
import QuireStore

/// A `Store` on any SQL database.
package final class SQLStore: Store, @unchecked Sendable {
  package let identifier: UUID
  package let abilities: QueryAbilities
  package let database: any SQLDatabase

  private let feed: ChangeFeed
  private let lock: NSLock = NSLock()
  private var currentLayout: Layout
  /// Set while changes that the database hinted at have not been read.
  private var isBehind: Bool = false
  /// Set while another build's migration has left the store without something that this one declares.
  private var isOutdated: Bool = false

  /// Opens the store in `database`. Unless `migrates` is false, it first creates or migrates it.
  package convenience init(database: any SQLDatabase, request: OpenRequest, migrates: Bool) throws {
    let (header, sequence): (StoreHeader, Int64) = try database.locatingErrors {
      let migration: Migration = Migration(database: database, request: request)
      let header: StoreHeader = try migrates ? migration.run() : migration.check()
      return (header, try database.read(HistoryTable.latest))
    }
    try self.init(database: database, schema: request.schema, header: header, sequence: sequence)
  }

  init(database: any SQLDatabase, schema: StoreSchema, header: StoreHeader, sequence: Int64) throws
  {
    self.database = database
    identifier = header.identifier
    abilities = database.dialect.abilities
    currentLayout = try database.locatingErrors { try header.layout(of: schema) }
    feed = ChangeFeed(dialect: database.dialect, startingAfter: sequence)
  }

  package func read<Result>(_ body: (any StoreReader) throws -> Result) throws -> Result {
    try database.locatingErrors {
      try database.read { connection in
        let (generation, isOutdated): (Int64, Bool) = lock.withLock {
          (currentLayout.generation, self.isOutdated)
        }
        // A fetch can throw, where a relationship that is read later could only be empty.
        if isOutdated { try refreshLayout(on: connection) }
        do {
          return try body(transaction(on: connection).exact)
        } catch let error as StoreError where error.code == .schemaChanged {
          // Another process may only have renamed a column.
          try refreshLayout(on: connection)
          guard layout.generation != generation else { throw error }
          return try body(transaction(on: connection).exact)
        }
      }
    }
  }

  package func write<Result>(_ body: (any StoreWriter) throws -> Result) throws -> Result {
    do {
      let (result, announcement, hasDeleted): (Result, Int64?, Bool) = try database.locatingErrors {
        try database.write { connection in
          try refreshLayout(on: connection)
          let (base, exact): (SQLTransaction, any StoreWriter) = transaction(on: connection)
          return (try body(exact), base.announcement, base.hasDeleted)
        }
      }
      if let announcement { feed.didCommit(announcement) }
      if hasDeleted { database.returnSpace() }
      return result
    } catch let error as StoreError where error.code == .outcomeUnknown {
      feed.resetAfterUnconfirmedCommit()
      throw error
    }
  }

  package func externalChanges() throws -> ChangeSet {
    guard database.mayHaveChanged() || lock.withLock({ exchange(&isBehind, with: false) }) else {
      return ChangeSet()
    }
    do {
      return try database.locatingErrors {
        try database.read { connection in
          let found: ChangeSet = try feed.externalChanges(on: connection, layout: layout)
          // It may be a migration. If ours no longer fits, the next fetch or save says so.
          if found.touchesEverything { try? refreshLayout(on: connection) }
          return found
        }
      }
    } catch {
      lock.withLock { isBehind = true }
      throw error
    }
  }

  package func watch(_ handler: @escaping @Sendable () -> Void) throws {
    try database.locatingErrors { try database.watch(handler) }
  }

  package func backUp(to url: URL) throws {
    try database.locatingErrors { try database.backUp(to: url) }
  }

  private var layout: Layout { lock.withLock { currentLayout } }

  private func transaction(on connection: any SQLConnection) -> (
    base: SQLTransaction, exact: any StoreWriter
  ) {
    let layout: Layout = layout
    let base: SQLTransaction = SQLTransaction(
      connection: connection, layout: layout, dialect: database.dialect, origin: feed.origin)
    guard database.dialect.approximatesText else { return (base, base) }
    return (base, ExactTextTransaction(base: base, schema: layout.schema, connection: connection))
  }

  /// Follows a migration by another process, or throws if this schema no longer fits.
  private func refreshLayout(on connection: any SQLConnection) throws {
    guard try StoreHeader.generation(of: identifier, in: connection) != layout.generation,
      let header = try StoreHeader.read(from: connection, dialect: database.dialect)
    else { return }
    let fresh: Result<Layout, any Error> = Result {
      try header.layout(of: layout.schema, after: layout)
    }
    try lock.withLock {
      isOutdated = true
      (currentLayout, isOutdated) = (try fresh.get(), false)
    }
  }
}

extension SQLDatabase {
  /// Adds the store's location to a `StoreError` that lacks one.
  package func locatingErrors<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch var error as StoreError {
      error.location = error.location ?? location
      throw error
    }
  }
}
