/// The models of one context, and which of them have unsaved changes.
///
/// Models keep their tracker alive, and it does not keep its context alive. So a context is freed
/// when the program lets go of it, and a model that outlives it can still load its relationships.
final class ChangeTracker {
  let stores: StoreCoordinator
  let session: StoreSession
  let operations: OperationScope = OperationScope()
  weak var context: ModelContext?

  /// Whether a save fails when a property that it would write has changed elsewhere.
  @exclusivity(unchecked) var checksConflicts: Bool = false
  /// Whether subscribers get an `Edit` for each edit. Making one can cost a load.
  @exclusivity(unchecked) var recordsEdits: Bool = false
  /// Set while the models read as they were saved.
  @exclusivity(unchecked) var savedView: SavedView?
  var failedLoads: FailedLoads = FailedLoads()
  var unreadableValues: UnreadableValues = UnreadableValues()
  /// Set when a link or a mark has changed that a cascade may have followed.
  var needsCascadeReview: Bool = false
  /// Hears of each relationship that is loaded.
  var onLoad: ((RelationshipField) -> Void)?

  /// Nil until imitation has had something to hide.
  @exclusivity(unchecked) private(set) var staleView: StaleView?
  /// Set once the context has gone. Nothing is tracked after that.
  @exclusivity(unchecked) private(set) var isAbandoned: Bool = false
  /// In the order of first use.
  private(set) var registries: [EntityRegistry] = []
  @exclusivity(unchecked) private(set) var lastOrdinal: UInt32 = 0
  @exclusivity(unchecked) private var registriesByNumber: [EntityRegistry?] = []
  @exclusivity(unchecked) private var subscribers: [any ModelChangeSubscriber] = []
  private var rowsWithStaleLinks: [_ModelType: Set<Int64>] = [:]
  private let loaderType: any LazyLoader.Type

  init(stores: StoreCoordinator, loader: any LazyLoader.Type) {
    self.stores = stores
    session = StoreSession(stores)
    loaderType = loader
  }

  var loader: any LazyLoader { loaderType.init(self) }

  var hasPendingModels: Bool { registries.contains { !$0.pending.isEmpty } }

  var hasChanges: Bool { registries.contains { $0.pending.contains(where: \.hasChanges) } }

  @inline(__always)
  func perform<Result>(_ operation: () throws -> Result) rethrows -> Result {
    try operations.perform(operation)
  }

  /// An operation that reads attributes, and so must see through the stale view.
  @inline(__always)
  func performOnTrueValues<Result>(_ operation: () throws -> Result) rethrows -> Result {
    try perform {
      guard let staleView else { return try operation() }
      return try staleView.values.lifted(operation)
    }
  }

  /// An operation that makes models follow the store, which imitation hides from the program.
  func performUnseen(_ operation: () throws -> Void) rethrows {
    try performOnTrueValues {
      guard stores.imitation != nil else { return try operation() }
      let view: StaleView = staleView ?? StaleView(self)
      staleView = view
      try view.hiding(operation)
    }
  }

  /// The stale view, while it is taking note of changes to hide.
  var hidingView: StaleView? { staleView?.isHiding == true ? staleView : nil }

  /// For work whose caller cannot be told of a failure, such as a getter. It fails an `atomically` block.
  func reportingFailure(_ summary: @autoclosure () -> String, _ work: () throws -> Void) {
    do {
      try work()
    } catch {
      if !session.failBlock(with: error) { report(summary(), error) }
    }
  }

  /// Tells the program of a fault that the work under way can go on from.
  func report(_ summary: String, _ error: any Error) {
    operations.afterwards { [stores] in stores.report(summary, error) }
  }

  @inline(__always)
  func registry(of type: _ModelType) -> EntityRegistry {
    if type.rootNumber < registriesByNumber.count,
      let registry = registriesByNumber[type.rootNumber]
    {
      return registry
    }
    return addRegistry(of: type.root)
  }

  private func addRegistry(of type: _ModelType) -> EntityRegistry {
    let registry: EntityRegistry = EntityRegistry(type)
    registriesByNumber += repeatElement(
      nil, count: max(0, type.number + 1 - registriesByNumber.count))
    registriesByNumber[type.number] = registry
    registries.append(registry)
    return registry
  }

  /// What the program reads is noted in the model, so a conflict check needs the same instance.
  func retainForConflictCheck(_ models: [some AnyObject], of type: _ModelType) {
    if checksConflicts { registry(of: type).retain(models) }
  }

  /// For each model of a type, the pending models' relationships without an inverse that hold it.
  func pendingOneSidedLinks(to type: _ModelType) -> [Record: [RelationshipField]] {
    var fields: [Record: [RelationshipField]] = [:]
    for relationship in stores.relationships(to: type) where relationship.inverse == nil {
      for owner in registry(of: relationship.owner).pending where owner.has(relationship) {
        let field: RelationshipField = owner[relationship]
        for member in field.memberRecords { fields[member, default: []].append(field) }
      }
    }
    return fields
  }

  /// Lets go of the models that were kept for the sake of a save, once that is over.
  func releaseUnchangedModels() {
    for registry in registries { registry.releaseUnchangedModels() }
  }

  func abandon() {
    (isAbandoned, recordsEdits, subscribers, staleView) = (true, false, [], nil)
  }

  // MARK: Inserting and marking one model

  func register(_ record: Record, keepingKey: Bool = false) {
    let wasObserved: Bool = record.state.observers != nil
    if record.key.stored != nil {
      for attribute in record.type.attributes where attribute.isLazy {
        record[attribute].replaceIfLost(in: self)
      }
    }
    if record.status == .rowDeleted { record.stopWatchingDeletedReads() }
    lastOrdinal &+= 1
    record.state.lifecycle.insert(into: self, ordinal: lastOrdinal, keepingKey: keepingKey)
    registry(of: record.type).add(record)
    if wasObserved { record.notifyObservers(of: record.type.lifecycleSlot) }
    if recordsEdits { send(.edit(.insertion(record))) }
    didEdit(record, nil)
  }

  /// Takes an inserted model out of the context again.
  func unregister(_ record: Record) {
    let registry: EntityRegistry = registry(of: record.type)
    if record.isPending { registry.removePending(record) }
    registry.remove(record)
    didRestore(record, nil)
    record.state.lifecycle.cancelInsertion()
    record.watchDeletedReads()
    if recordsEdits { send(.edit(.cancelledInsertion(record))) }
  }

  func mark(_ record: Record, _ mark: ModelLifecycle.DeletionMark) {
    let former: ModelLifecycle.DeletionMark = record.deletionMark
    record.state.lifecycle.mark(mark)
    guard (former == .none) != (mark == .none) else { return }
    record.notifyObservers(of: record.type.lifecycleSlot)
    if recordsEdits { send(.edit(.deletionMark(record, former: former))) }
    noteMoment(of: record)
    didEdit(record, nil)
  }

  // MARK: Telling subscribers

  func subscribe(_ subscriber: any ModelChangeSubscriber) {
    if !isAbandoned, !subscribers.contains(where: { $0 === subscriber }) {
      subscribers.append(subscriber)
    }
  }

  func unsubscribe(_ subscriber: any ModelChangeSubscriber) {
    subscribers.removeAll { $0 === subscriber }
  }

  @inline(__always)
  func send(_ change: @autoclosure () -> ModelChange) {
    if subscribers.isEmpty { return }
    let change: ModelChange = change()
    for subscriber in subscribers { subscriber.receive(change) }
  }

  /// Every change that needs saving ends here. `property` is nil for an insertion or a deletion.
  @inline(__always)
  func didEdit(_ record: Record, _ property: Property?) {
    if !record.isPending { noteMoment(of: record) }
    registry(of: record.type).addPending(record)
    send(.model(record, property, needsSaving: true))
  }

  /// Puts a stored model's change after all others, for the history.
  @inline(__always)
  private func noteMoment(of record: Record) {
    guard record.status == .stored else { return }
    lastOrdinal &+= 1
    record.state.lifecycle.noteChange(ordinal: lastOrdinal)
  }

  /// Every change that only follows the store ends here, observers included.
  func didRestore(_ record: Record, _ property: Property?) {
    if record.isPending { registry(of: record.type).noteChange(of: record) }
    if property == nil { staleView?.noteLifecycleChange(of: record) }
    if staleView?.hides(property, of: record) != true {
      record.notifyObservers(of: property?.slot ?? record.type.lifecycleSlot)
    }
    send(.model(record, property, needsSaving: false))
  }

  /// Makes changes that undo must not hear of.
  func withoutRecording<Result>(_ body: () throws -> Result) rethrows -> Result {
    let wasRecording: Bool = exchange(&recordsEdits, with: false)
    defer { recordsEdits = wasRecording }
    return try body()
  }

  // MARK: Links to read again

  /// Has the next refresh read a row's links, since memory may not show what the store has.
  func markLinksStale(of key: Int64, in type: _ModelType) {
    rowsWithStaleLinks[type.root, default: []].insert(key)
  }

  func hasStaleLinks(in type: _ModelType) -> Bool { rowsWithStaleLinks[type.root] != nil }

  func takeRowsWithStaleLinks() -> [_ModelType: Set<Int64>] {
    exchange(&rowsWithStaleLinks, with: [:])
  }
}
