/// One context's models of one class and its subclasses: an identity map, and the models that have unsaved changes.
final class EntityRegistry {
  let type: _ModelType
  /// Those of which it has had a model.
  @exclusivity(unchecked) private(set) var subclasses: [_ModelType] = []
  /// Clean models are not kept alive.
  @exclusivity(unchecked) private var identityMap: UnownedTable = UnownedTable()
  /// The models that have been touched since the last save, which this keeps alive. What the store
  /// says of them no longer counts in a fetch.
  @exclusivity(unchecked) private(set) var pending: [Record] = []
  /// The keys of the rows that those have, or had before an undone deletion.
  @exclusivity(unchecked) private(set) var pendingKeys: [Int64] = []
  var pendingIndex: PendingIndex = PendingIndex()
  @exclusivity(unchecked) private var observers: ObservationGroup = ObservationGroup()
  /// Clean models that must stay in memory until the next save or rollback.
  private var retained: Set<Record> = []
  private var forwardings: WeakTable<RowKey, Forwarding> = WeakTable()

  init(_ type: _ModelType) {
    self.type = type
  }

  /// Those that any of its models has.
  var relationships: [RelationshipProperty] {
    type.relationships
      + subclasses.flatMap(\.ownProperties).compactMap { $0 as? RelationshipProperty }
  }

  /// Every model in memory that has or will have a row.
  var records: [Record] {
    identityMap.objects.map { Record($0, type) }.filter { $0.status == .stored }
      + pending.filter { $0.status == .inserted }
  }

  @inline(__always)
  func object(for key: RowKey) -> AnyObject? { identityMap.object(for: key.rawValue) }

  func record(for key: RowKey) -> Record? { object(for: key).map { Record($0, type) } }

  func storedRecord(for key: Int64) -> Record? {
    record(for: .stored(key)).flatMap { $0.status == .stored ? $0 : nil }
  }

  /// Enters a model under its key, if it has one, in place of any other.
  @inline(__always)
  func add(_ record: Record) {
    if record.type !== type, !subclasses.contains(record.type) {
      subclasses += record.type.ancestry.dropFirst().filter { !subclasses.contains($0) }
    }
    if record.state.observers == nil {
      if observers.isFull { observers = ObservationGroup() }
      record.state.join(observers)
    }
    if record.key != .none { identityMap.insert(record.object, for: record.key.rawValue) }
  }

  @inline(__always)
  func remove(_ record: Record) {
    if record.key != .none, object(for: record.key) === record.object {
      identityMap.remove(record.key.rawValue)
    }
  }

  func assignTemporaryKey(to record: Record) {
    record.state.lifecycle.takeTemporaryKey()
    add(record)
  }

  /// The way to a stored model from the instances that have been merged into its row.
  func forwarding(to record: Record) -> Forwarding {
    let forwarding: Forwarding = forwardings.value(
      for: record.key, default: Forwarding(to: record.object))
    forwarding.target = record.object
    return forwarding
  }

  // MARK: Pending models

  @inline(__always)
  func addPending(_ record: Record) {
    guard !record.isPending else { return }
    record.state.lifecycle.setPending(true)
    pending.append(record)
    if let key = record.key.stored { pendingKeys.append(key) }
  }

  /// Cheap for the latest, which is the one that undo takes back.
  func removePending(_ record: Record) {
    record.state.lifecycle.setPending(false)
    guard pending.last == record else { return prunePending() }
    pending.removeLast()
    if record.key.stored != nil { pendingKeys.removeLast() }
    pendingIndex = PendingIndex()
  }

  /// Drops from `pending` the models whose lifecycle has taken them out.
  func prunePending() {
    pending.removeAll { !$0.isPending }
    pendingKeys = pending.compactMap(\.key.stored)
    pendingIndex = PendingIndex()
  }

  func retain(_ models: [some AnyObject]) {
    retained.formUnion(models.lazy.map { [type] in Record($0, type) })
  }

  /// Lets go of the retained models, and of the pending ones if all their edits have cancelled out.
  func releaseUnchangedModels() {
    retained = []
    if !pending.isEmpty, !pending.contains(where: \.hasChanges) { _ = takePending() }
  }

  func takePending() -> [Record] {
    for record in pending { record.state.lifecycle.setPending(false) }
    (pendingKeys, pendingIndex) = ([], PendingIndex())
    return exchange(&pending, with: [])
  }
}
