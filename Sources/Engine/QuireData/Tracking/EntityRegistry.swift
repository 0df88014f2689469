/// One context's models of one class and its subclasses: an identity map, and the models that have unsaved changes.
final class EntityRegistry {
  let type: _ModelType
  /// Those of which it has had a model.
  @exclusivity(unchecked) private(set) var subclasses: [_ModelType] = []
  /// Clean models are not kept alive.
  @exclusivity(unchecked) private var identityMap: UnownedTable = UnownedTable()
  /// The models that have been touched since the last save, which this keeps alive.
  @exclusivity(unchecked) private(set) var pending: [Record] = []
  /// Nil until a query asks for it, and again once a model has left `pending`.
  @exclusivity(unchecked) private var index: PendingIndex?
  var recentResults: RecentResults = RecentResults()
  @exclusivity(unchecked) private var observers: ObservationGroup = ObservationGroup()
  @exclusivity(unchecked) private var observerRoom: Int = ObservationGroup.largestCapacity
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
    if !record.state.hasObservers { record.state.join(nextObservers()) }
    if record.key != .none { identityMap.insert(record.object, for: record.key.rawValue) }
  }

  @inline(__always)
  func remove(_ record: Record) {
    if record.key != .none, object(for: record.key) === record.object {
      identityMap.remove(record.key.rawValue)
    }
  }

  @inline(__always)
  private func nextObservers() -> ObservationGroup {
    if observerRoom == 0 {
      (observers, observerRoom) = (ObservationGroup(), ObservationGroup.largestCapacity)
    }
    observerRoom -= 1
    return observers
  }

  /// Runs work that loads models and keeps them all.
  func loading<Result>(_ work: () throws -> Result) rethrows -> Result {
    identityMap.setFilling(true)
    defer { identityMap.setFilling(false) }
    return try work()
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
    if index != nil { noteChange(of: record) }
    guard !record.isPending else { return }
    record.state.lifecycle.setPending(true)
    pending.append(record)
  }

  var pendingIndex: PendingIndex {
    let index: PendingIndex = index ?? PendingIndex(pending)
    self.index = index
    return index
  }

  /// Call for every change of a pending model.
  func noteChange(of record: Record) {
    index?.note(record)
    // Building it again is then no more work than it has been spared.
    if index?.log.count ?? 0 > 4 * pending.count + 1024 { index = nil }
  }

  /// Cheap for the latest, which is the one that undo takes back.
  func removePending(_ record: Record) {
    record.state.lifecycle.setPending(false)
    guard pending.last == record else { return prunePending() }
    pending.removeLast()
    index = nil
  }

  /// Drops from `pending` the models whose lifecycle has taken them out.
  func prunePending() {
    pending.removeAll { !$0.isPending }
    index = nil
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
    index = nil
    return exchange(&pending, with: [])
  }
}
