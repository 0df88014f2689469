import QuireFoundation
import QuireStore
import Synchronization

/// What a container's contexts share: the open stores, and where each model type is in them.
package final class StoreCoordinator: @unchecked Sendable {
  /// Asks where a property of a struct is, inside the value that some keys lead to in an attribute's JSON.
  struct MemberQuestion: Hashable {
    let attribute: AttributeProperty
    let path: [String]
    let keyPath: AnyKeyPath
  }

  let schema: Schema
  package let stores: [any Store]
  let storeIdentifiers: [String]
  let tables: [Table]
  let broadcaster: ChangeBroadcaster
  package let log: StatementLog
  /// Whether nothing in the stores outlasts them.
  let isInMemory: Bool
  /// Whether it has one store, and that is a server's.
  let isOnServer: Bool
  /// What fetches have found out about the stored structs.
  let members: SharedTable<MemberQuestion, Any> = SharedTable()
  /// The key that each temporary one has become.
  let permanentKeys: SharedTable<RowKey, RowKey> = SharedTable()
  private let tablesByType: [_ModelType: Table]
  private let incoming: [_ModelType: [RelationshipProperty]]
  private let isImitating: Atomic<Bool> = Atomic(false)
  private let hasUsedHistory: Atomic<Bool> = Atomic(false)
  private let seed: Atomic<Int> = Atomic(0)

  /// Guards the rest.
  private let lock: NSLock = NSLock()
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
      try ClassHierarchy.all(in: entry.types).enumerated().map {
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
    storeIdentifiers = stores.map(\.identifier.uuidString)
    self.tables = tables
    self.log = log
    self.isInMemory = isInMemory
    isOnServer = stores.count == 1 && stores[0].isServer
    broadcaster = ChangeBroadcaster(stores)
    tablesByType = Dictionary(
      uniqueKeysWithValues: tables.flatMap { table in table.hierarchy.classes.map { ($0, table) } })
    incoming = Dictionary(grouping: tables.flatMap(\.relationships), by: \.destination)
  }

  func table(of type: _ModelType) -> Table? { tablesByType[type] }

  func type(named name: String) -> _ModelType? {
    tables.lazy.flatMap(\.hierarchy.classes).first { $0.name == name }
  }

  func requireTable(of type: _ModelType) throws -> Table {
    guard let table = table(of: type) else {
      throw SwiftDataError.unknownSchema.saying(
        "\(type.name) is not in the container's schema. Add it to the types that the container is made for."
      )
    }
    return table
  }

  /// Those that lead to any class of the type's table.
  func relationships(to type: _ModelType) -> [RelationshipProperty] { incoming[type.root] ?? [] }

  /// Those that any class of the type's table has.
  func relationships(from type: _ModelType) -> [RelationshipProperty] {
    table(of: type)?.relationships ?? type.relationships
  }

  /// The root classes that relationships lead to from a type's table, in any number of steps.
  func types(reachableFrom type: _ModelType) -> Set<_ModelType> {
    var (found, waiting): (Set<_ModelType>, [_ModelType]) = ([], [type])
    while let next = waiting.popLast() {
      waiting += relationships(from: next).map(\.destination).filter { found.insert($0).inserted }
    }
    return found
  }

  /// The store's name for a property.
  func index(of property: Property) -> Int {
    property.isInRoot
      ? property.index : table(of: property.owner)?.index(of: property) ?? property.index
  }

  func erase() throws {
    for (index, store) in stores.enumerated() {
      try store.write { try $0.erase() }
      broadcaster.post(.everything, from: index)
    }
  }

  // MARK: History

  /// Whether the program has used the history of this container.
  var usesHistory: Bool { hasUsedHistory.load(ordering: .relaxed) }

  func noteUseOfHistory() { hasUsedHistory.store(true, ordering: .relaxed) }

  /// The lowest of the stores' limits.
  package func historyLimit() throws -> Int {
    try stores.map { try $0.read { try $0.history.limit() } }.min() ?? 0
  }

  package func setHistoryLimit(_ count: Int) throws {
    for store in stores { try store.write(.rowLocks) { try $0.history.setLimit(count) } }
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
