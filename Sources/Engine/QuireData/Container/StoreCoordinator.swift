import QuireFoundation
import QuireStore

/// What a container's contexts share: the open stores, and the news of each other's saves.
package final class StoreCoordinator: @unchecked Sendable {
  private struct Subscriber {
    weak var inbox: Inbox?
  }

  static let empty: StoreCoordinator = StoreCoordinator(
    schema: Schema(), opened: [], tables: [], log: StatementLog())

  let schema: Schema
  private(set) var migrationPlan: (any SchemaMigrationPlan.Type)?
  private(set) var configurations: Set<ModelConfiguration> = []
  package let stores: [any Store]
  let tables: [Table]
  package let log: StatementLog
  private let tablesByType: [_ModelType: Table]
  private let incoming: [_ModelType: [RelationshipProperty]]

  /// Held while news is fetched and handed out, so that no context can miss news in transit.
  private let newsLock: NSLock = NSLock()
  private var lastRead: (number: Int, outcome: Result<Void, any Error>) = (0, .success(()))
  /// Guards the rest.
  private let lock: NSLock = NSLock()
  private var subscribers: [Subscriber] = []
  private var permanentKeys: [Int64: Int64] = [:]
  private var readsBegun: Int = 0
  private var isWatching: Bool = false
  private var autosaveHandler: (@Sendable (any Error) -> Void)?

  private init(schema: Schema, opened: [any Store], tables: [Table], log: StatementLog) {
    self.schema = schema
    stores = opened
    self.tables = tables
    self.log = log
    tablesByType = Dictionary(uniqueKeysWithValues: tables.map { ($0.type, $0) })
    incoming = Dictionary(grouping: tables.flatMap(\.type.relationships), by: \.destination)
  }

  /// Over stores that are open already, each with its types in the order of its schema.
  convenience init(
    schema: Schema, opened: [(store: any Store, types: [_ModelType])], log: StatementLog
  ) throws {
    let tables: [Table] = try opened.enumerated().flatMap { index, entry in
      try entry.types.enumerated().map {
        try Table($1, store: entry.store, storeIndex: index, entity: $0)
      }
    }
    self.init(schema: schema, opened: opened.map(\.store), tables: tables, log: log)
  }

  /// Opens a store for each source. One without a schema takes the types that no other claims.
  package convenience init(
    schema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)?,
    sources: [(schema: Schema?, source: any StoreSource)],
    configurations: Set<ModelConfiguration> = []
  ) throws {
    let log: StatementLog = StatementLog()
    let shares: [[_ModelType]] = try schema.divide(among: sources.map(\.schema))
    let requests: [OpenRequest] = try shares.map { share in
      try MigrationRoute(plan: migrationPlan, target: schema, share: share, log: log).request()
    }
    let stores: [any Store] = try zip(sources, requests).map { entry, request in
      do {
        return try entry.source.open(request)
      } catch let error as StoreError {
        throw SwiftDataError.loadIssueModelContainer.saying(error.description, cause: error)
      }
    }
    try self.init(schema: schema, opened: zip(stores, shares).map { ($0, $1) }, log: log)
    self.migrationPlan = migrationPlan
    self.configurations = configurations
  }

  func table(of type: _ModelType) -> Table? { tablesByType[type] }

  func table(named name: String) -> Table? { tables.first { $0.type.name == name } }

  func relationships(to type: _ModelType) -> [RelationshipProperty] { incoming[type] ?? [] }

  func erase() throws {
    for (index, store) in stores.enumerated() {
      try store.write { writer in
        try writer.erase()
        try writer.announce(.everything)
      }
      post(.everything, from: index, except: nil)
    }
  }

  // MARK: Temporary identifiers

  func permanentKey(for temporary: Int64) -> Int64? { lock.withLock { permanentKeys[temporary] } }

  func notePermanentKey(_ key: Int64, for temporary: Int64) {
    lock.withLock { permanentKeys[temporary] = key }
  }

  // MARK: News

  func makeInbox() -> Inbox {
    let inbox: Inbox = Inbox()
    lock.withLock {
      subscribers.removeAll { $0.inbox == nil }
      subscribers.append(Subscriber(inbox: inbox))
    }
    return inbox
  }

  func post(_ changes: ChangeSet, from storeIndex: Int, except sender: Inbox?) {
    if changes.isEmpty { return }
    for inbox in inboxes where inbox !== sender { inbox.deliver(changes, from: storeIndex) }
  }

  /// Hands every context what other containers and processes have saved.
  func readForeignChanges() throws {
    let arrival: Int = lock.withLock { readsBegun }
    try newsLock.withLock {
      // On a server each read is a round trip, or a whole timeout. One that began after this call
      // serves it too.
      if lastRead.number <= arrival {
        lastRead.number = lock.withLock {
          readsBegun += 1
          return readsBegun
        }
        lastRead.outcome = Result {
          for (index, store) in stores.enumerated() {
            post(try store.foreignChanges(), from: index, except: nil)
          }
        }
      }
      try lastRead.outcome.get()
    }
  }

  func watchForeignChanges() {
    guard !lock.withLock({ exchange(&isWatching, with: true) }) else { return }
    for store in stores {
      do {
        try store.watch { [weak self] in for inbox in self?.inboxes ?? [] { inbox.ring() } }
      } catch {
        report("Other processes' saves will show only at the next fetch", error)
      }
    }
  }

  private var inboxes: [Inbox] { lock.withLock { subscribers.compactMap(\.inbox) } }

  // MARK: Failures that no caller can catch

  package var onAutosaveFailure: (@Sendable (any Error) -> Void)? {
    get { lock.withLock { autosaveHandler } }
    set { lock.withLock { autosaveHandler = newValue } }
  }

  package var onLoadFailure: (@Sendable (any Error) -> Void)? {
    get { lock.withLock { loadHandler } }
    set { lock.withLock { loadHandler = newValue } }
  }

  private var loadHandler: (@Sendable (any Error) -> Void)?

  func reportAutosaveFailure(_ error: any Error) {
    onAutosaveFailure?(error) ?? UnattendedFailure.report("Could not save changes", error)
  }

  func report(_ summary: String, _ error: any Error) {
    onLoadFailure?(error) ?? UnattendedFailure.report(summary, error)
  }
}
