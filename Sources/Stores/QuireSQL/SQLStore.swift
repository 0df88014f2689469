import Foundation
import QuireStore

/// A `Store` on any SQL database.
package final class SQLStore: Store, @unchecked Sendable {
  package let identifier: UUID
  package let abilities: QueryAbilities
  package let database: any SQLDatabase

  /// Another process has migrated the store since this one last read its layout.
  private struct StaleLayout: Error {}

  private let identifierText: String
  private let feed: ChangeFeed
  private let numbering: HistoryNumbering?
  private let lock: NSLock = NSLock()
  private var currentLayout: Layout
  /// Set while changes that the database hinted at have not been read.
  private var isBehind: Bool = false
  /// Set while another build may have migrated the store, or has left it without something that this
  /// one declares.
  private var isOutdated: Bool = false

  /// Opens the store in `database`. Unless `migrates` is false, it first creates or migrates it.
  package convenience init(database: any SQLDatabase, request: OpenRequest, migrates: Bool) throws {
    let (header, sequence): (StoreHeader, Int64) = try database.locatingErrors {
      let migration: Migration = Migration(database: database, request: request)
      let header: StoreHeader = try migrates ? migration.run() : migration.check()
      return (header, try database.read(HistoryTable.latest))
    }
    try self.init(database: database, schema: request.schema, header: header, sequence: sequence)
    // A store that may not be written opens all the same.
    if migrates { _ = try? catchUpWithKeys() }
  }

  init(database: any SQLDatabase, schema: StoreSchema, header: StoreHeader, sequence: Int64) throws
  {
    self.database = database
    (identifier, identifierText) = (header.identifier, header.identifier.uuidString)
    abilities = database.dialect.abilities
    currentLayout = try database.locatingErrors { try header.layout(of: schema) }
    feed = ChangeFeed(dialect: database.dialect, startingAfter: sequence)
    numbering = database.isServer ? HistoryNumbering(isReadOnly: database.isReadOnly) : nil
  }

  package var isServer: Bool { database.isServer }
  package var isReadOnly: Bool { database.isReadOnly }

  package func read<Result>(_ body: (any StoreReader) throws -> Result) throws -> Result {
    try database.locatingErrors {
      try database.read { connection in
        let (generation, isOutdated): (Int64, Bool) = lock.withLock {
          (currentLayout.generation, self.isOutdated)
        }
        // A fetch can throw, where a relationship that is read later could only be empty.
        if isOutdated { try refreshLayout(on: connection) }
        do {
          return try body(transaction(on: connection))
        } catch let error as StoreError where error.code == .schemaChanged {
          // Another process may only have renamed a column.
          try refreshLayout(on: connection)
          guard layout.generation != generation else { throw error }
          return try body(transaction(on: connection))
        }
      }
    }
  }

  package func readSnapshot<Result>(_ body: (any StoreReader) throws -> Result) throws -> Result {
    try database.locatingErrors {
      try database.read { connection in
        try connection.inSnapshot {
          try refreshLayout(on: connection)
          return try body(transaction(on: connection, isolation: .exclusive))
        }
      }
    }
  }

  package func write<Result>(_ isolation: Isolation, _ body: (any StoreWriter) throws -> Result)
    throws -> Result
  {
    while true {
      do {
        return try database.locatingErrors { try commit(isolation, body) }
      } catch is StaleLayout {
        try database.locatingErrors { try database.read(refreshLayout) }
      } catch let error as StoreError {
        if error.code == .outcomeUnknown { feed.resetAfterUnconfirmedCommit() }
        guard error.code == .duplicateKey, try catchUpWithKeys() else { throw error }
      }
    }
  }

  private func commit<Result>(_ wanted: Isolation, _ body: (any StoreWriter) throws -> Result)
    throws
    -> Result
  {
    // The writers of format 1 count on taking turns.
    let isolation: Isolation = database.isServer && layout.hasHistory ? wanted : .exclusive
    var contention: Contention = Contention()
    let (result, done): (Result, SQLTransaction) = try database.write(isolation) { connection in
      if isolation != .rowLocks { try refreshLayout(on: connection) }
      let layout: Layout = layout
      // The other kinds cannot start again once their work has begun, and this one saves a round trip.
      if isolation == .rowLocks {
        try StoreHeader.readGeneration(of: identifierText, in: connection) {
          if $0 != layout.generation { throw StaleLayout() }
        }
      }
      let transaction: SQLTransaction = transaction(on: connection, layout, isolation: isolation)
      if isolation == .serializable {
        try contention.begin(transaction.locker)
        try connection.startReading()
      }
      return (try body(transaction), transaction)
    }
    if let (row, origin) = done.announced, let number = row.number {
      feed.didCommit(number, origin: origin)
    }
    if done.hasDeleted { database.returnSpace() }
    return result
  }

  /// Returns whether there was anything to do.
  private func catchUpWithKeys() throws -> Bool {
    guard database.isServer, layout.hasHistory else { return false }
    return try database.locatingErrors {
      guard try database.read({ try SQLSequence.areBehind(layout, on: $0) }) else { return false }
      try database.write { connection in
        try refreshLayout(on: connection)
        try SQLSequence.catchUp(with: layout.catalog, on: connection)
      }
      return true
    }
  }

  package func readExternalChanges(_ deliver: @escaping (ChangeSet) -> Void) throws {
    guard database.mayHaveChanged() || lock.withLock({ exchange(&isBehind, with: false) }) else {
      return
    }
    do {
      try database.locatingErrors {
        try database.read { connection in
          try transaction(on: connection).queueExternalChanges(deliver) {}
          try connection.flush()
          // If our layout no longer fits, the next fetch or save says so.
          if lock.withLock({ isOutdated }) { try? refreshLayout(on: connection) }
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

  /// `isolation` is nil outside a transaction.
  private func transaction(
    on connection: any SQLConnection, _ layout: Layout? = nil, isolation: Isolation? = nil
  ) -> SQLTransaction {
    let transaction: SQLTransaction = SQLTransaction(
      SQLReader(connection: connection, layout: layout ?? self.layout, dialect: database.dialect),
      feed: feed, isolation: isolation ?? .exclusive, numbering: isolation == nil ? numbering : nil)
    transaction.onUnknownChanges = { [self] in lock.withLock { isOutdated = true } }
    return transaction
  }

  /// Follows a migration by another process, or throws if this schema no longer fits.
  private func refreshLayout(on connection: any SQLConnection) throws {
    var generation: Int64 = 0
    try StoreHeader.readGeneration(of: identifierText, in: connection) { generation = $0 }
    try connection.flush()
    guard generation != layout.generation,
      let header = try StoreHeader.read(from: connection, dialect: database.dialect)
    else { return lock.withLock { isOutdated = false } }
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
