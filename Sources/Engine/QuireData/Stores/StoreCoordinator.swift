import QuireFoundation
import QuireStore
import Synchronization

/// What a container's contexts share: the open stores, and where each model type is in them.
package final class StoreCoordinator: @unchecked Sendable {
  let schema: Schema
  package let stores: [any Store]
  let tables: [Table]
  let broadcaster: ChangeBroadcaster
  package let log: StatementLog
  /// Whether nothing in the stores outlasts them.
  let isInMemory: Bool
  private let tablesByType: [_ModelType: Table]
  private let incoming: [_ModelType: [RelationshipProperty]]
  private let isImitating: Atomic<Bool> = Atomic(false)
  private let seed: Atomic<Int> = Atomic(0)

  /// Guards the rest.
  private let lock: NSLock = NSLock()
  private var permanentKeys: [RowKey: RowKey] = [:]
  private var autosaveHandler: (@Sendable (any Error) -> Void)?
  private var loadHandler: (@Sendable (any Error) -> Void)?

  /// Without any store.
  convenience init() {
    self.init(schema: Schema(), stores: [], tables: [], log: StatementLog(), isInMemory: true)
  }

  /// Over stores that are open already, each with its types in the order of its schema.
  convenience init(
    schema: Schema, opened: [(store: any Store, types: [_ModelType])], log: StatementLog,
    isInMemory: Bool = false
  ) throws {
    let tables: [Table] = try opened.enumerated().flatMap { index, entry in
      try entry.types.enumerated().map {
        try Table($1, store: entry.store, storeIndex: index, entity: $0)
      }
    }
    self.init(
      schema: schema, stores: opened.map(\.store), tables: tables, log: log, isInMemory: isInMemory)
  }

  private init(
    schema: Schema, stores: [any Store], tables: [Table], log: StatementLog, isInMemory: Bool
  ) {
    self.schema = schema
    self.stores = stores
    self.tables = tables
    self.log = log
    self.isInMemory = isInMemory
    broadcaster = ChangeBroadcaster(stores)
    tablesByType = Dictionary(uniqueKeysWithValues: tables.map { ($0.type, $0) })
    incoming = Dictionary(grouping: tables.flatMap(\.type.relationships), by: \.destination)
  }

  func table(of type: _ModelType) -> Table? { tablesByType[type] }

  func table(named name: String) -> Table? { tables.first { $0.type.name == name } }

  func requireTable(of type: _ModelType) throws -> Table {
    guard let table = table(of: type) else {
      throw SwiftDataError.unknownSchema.saying(
        "\(type.name) is not in the container's schema. Add it to the types that the container is made for."
      )
    }
    return table
  }

  func relationships(to type: _ModelType) -> [RelationshipProperty] { incoming[type] ?? [] }

  func erase() throws {
    for (index, store) in stores.enumerated() {
      try store.write { writer in
        try writer.erase()
        try writer.announce(.everything)
      }
      broadcaster.post(.everything, from: index)
    }
  }

  // MARK: Temporary identifiers

  func permanentKey(for temporary: RowKey) -> RowKey? { lock.withLock { permanentKeys[temporary] } }

  func notePermanentKey(_ key: RowKey, for temporary: RowKey) {
    lock.withLock { permanentKeys[temporary] = key }
  }

  // MARK: Imitating Apple

  package var imitatesApple: Bool {
    get { isImitating.load(ordering: .relaxed) }
    set { isImitating.store(newValue, ordering: .relaxed) }
  }

  package var imitationSeed: Int {
    get { seed.load(ordering: .relaxed) }
    set { seed.store(newValue, ordering: .relaxed) }
  }

  var imitation: Imitation? { imitatesApple ? Imitation(seed: imitationSeed) : nil }

  // MARK: Failures that no caller can catch

  package var onAutosaveFailure: (@Sendable (any Error) -> Void)? {
    get { lock.withLock { autosaveHandler } }
    set { lock.withLock { autosaveHandler = newValue } }
  }

  package var onLoadFailure: (@Sendable (any Error) -> Void)? {
    get { lock.withLock { loadHandler } }
    set { lock.withLock { loadHandler = newValue } }
  }

  func reportAutosaveFailure(_ error: any Error) {
    onAutosaveFailure?(error) ?? UnattendedFailure.report("Could not save changes", error)
  }

  func report(_ summary: String, _ error: any Error) {
    onLoadFailure?(error) ?? UnattendedFailure.report(summary, error)
  }
}
