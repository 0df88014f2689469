import QuireStore

/// Keeps the results of a fetch up to date, without going back to the store where it can.
final class LiveQuery<Model: PersistentModel>: ChangeListener {
  private let tracker: ChangeTracker
  private let refresher: Refresher
  private(set) var descriptor: FetchDescriptor<Model>
  private(set) var models: [Model] = []
  private(set) var error: (any Error)?
  /// Wraps each change of the results that observers should hear of.
  var announce: (() -> Void) -> Void = { $0() }

  private var plan: FetchPlan<Model>?
  /// Nil if any property may matter.
  private var properties: Set<Property>?
  /// The types that the fetch reads through relationships.
  private var relatedTypes: Set<_ModelType> = []
  /// Unless `needsFetch`, only these models and rows can have joined, left or moved.
  private var changed: Set<Record> = []
  private var savedElsewhere: Set<Int64> = []
  private var needsFetch: Bool = true
  private var isRefreshing: Bool = false
  /// The query runs again and again, and reports each of these once.
  private var unportableParts: Set<Unportable> = []

  private var type: _ModelType { Model._modelType }
  private var isStale: Bool { needsFetch || !changed.isEmpty || !savedElsewhere.isEmpty }

  init(_ descriptor: FetchDescriptor<Model>, tracker: ChangeTracker, refresher: Refresher) {
    self.descriptor = descriptor
    self.tracker = tracker
    self.refresher = refresher
  }

  func setDescriptor(_ new: FetchDescriptor<Model>) {
    if new == descriptor { return }
    // A view makes its predicate anew each time, so look at what it comes to.
    let isEquivalent: Bool =
      new.equalsApartFromPredicate(descriptor) && plan?.isFilterExact == true
      && (try? FetchPlan.make(new, in: tracker.stores)).map {
        $0.isFilterExact && $0.filter == plan?.filter && !$0.namesUnsavedModel
      } == true
      && plan?.namesUnsavedModel == false
    descriptor = new
    guard !isEquivalent else { return reportUnportableParts() }
    needsFetch = true
    update { $0() }
  }

  func note(_ record: Record, changed property: Property?) -> Bool {
    guard descriptor.includePendingChanges, property.flatMap({ properties?.contains($0) }) ?? true
    else { return false }
    if relatedTypes.contains(record.type) {
      needsFetch = true
    } else if record.type === type {
      if !needsFetch { changed.insert(record) }
    } else {
      return false
    }
    return true
  }

  func note(rows keys: [Int64]?, of type: _ModelType) -> Bool {
    guard type === self.type || relatedTypes.contains(type) else { return false }
    if let keys, !relatedTypes.contains(type) {
      savedElsewhere.formUnion(keys)
    } else {
      needsFetch = true
    }
    return true
  }

  func noteCommit(deleting types: Set<_ModelType>) {
    let losesUnloadedRows: Bool =
      !types.isDisjoint(with: relatedTypes) || (types.contains(type) && isSliced)
    if losesUnloadedRows || !descriptor.includePendingChanges || plan?.namesUnsavedModel == true {
      needsFetch = true
    }
    // A new model has a place in the shuffle once it has a key.
    if plan?.order.imitation != nil { needsFetch = true }
  }

  func refresh() { update(announce) }

  private var isSliced: Bool { descriptor.limit != nil || descriptor.offset > 0 }

  /// The results change after the engine's work, so that an observer's own edit makes them stale
  /// again.
  func update(_ announce: (() -> Void) -> Void) {
    if let plan, plan.order.imitation != tracker.stores.imitation { needsFetch = true }
    guard isStale, !isRefreshing else { return }
    isRefreshing = true
    defer { isRefreshing = false }
    let refreshed: Result<Void, any Error> = Result { try refresher.refresh() }
    do {
      let change: (() -> Void)? = try tracker.performOnTrueValues {
        defer { (needsFetch, changed, savedElsewhere) = (false, [], []) }
        try refreshed.get()
        let isFew: Bool = changed.count + savedElsewhere.count <= max(64, models.count / 8)
        let canPatch: Bool =
          !needsFetch && !isSliced && isFew && descriptor.includePendingChanges && error == nil
        return try canPatch ? patch() : fetch()
      }
      if let change { announce(change) }
    } catch {
      announce { self.error = error }
      tracker.stores.report("Could not fetch \(type.name)", error)
    }
  }

  /// Returns the change to make to the results, if any.
  private func fetch() throws -> (() -> Void)? {
    plan = try FetchPlan.make(descriptor, in: tracker.stores)
    reportUnportableParts()
    properties = plan?.dependencies
    let related: [_ModelType] =
      properties == nil
      ? _ModelType.closure(of: type.relationships.map(\.destination))
      : plan?.routes.compactMap(\.last?.destination) ?? []
    relatedTypes = Set(related)
    let fresh: [Model] = try plan.map { try Fetch($0, in: tracker).models() } ?? []
    guard error != nil || !fresh.elementsEqual(models, by: ===) else { return nil }
    return { [self] in (models, error) = (fresh, nil) }
  }

  /// The same, from the models and rows that have changed alone.
  private func patch() throws -> (() -> Void)? {
    guard let plan else { return nil }
    let candidates: Set<Record> = changed.union(
      try ModelLoader(tracker).records(for: Array(savedElsewhere), of: type))
    let matches: [Record] = try candidates.filter {
      try $0.liveTracker === tracker && $0.isLive
        && plan.matches(unsafeDowncast($0.object, to: Model.self))
    }
    let offsets: [Int] = models.offsets(of: candidates.lazy.map(\.object))
    if offsets.isEmpty, matches.isEmpty { return nil }
    // Most edits leave a model where it is.
    if candidates.count == 1, offsets.count == matches.count, offsets.allSatisfy(isInOrder) {
      return nil
    }
    return { [self] in
      // An observer's edit of a sort key would leave the rest out of order for the merge.
      if !changed.isEmpty { needsFetch = true }
      tracker.performOnTrueValues {
        for offset in offsets.reversed() { models.remove(at: offset) }
        plan.order.merge(matches, into: &models)
      }
    }
  }

  private func reportUnportableParts() {
    descriptor.reportUnportableParts(in: tracker) { unportableParts.insert($0).inserted }
  }

  private func isInOrder(at offset: Int) -> Bool {
    let nearby: [Record] = models[max(0, offset - 1)..<min(models.count, offset + 2)].map {
      Record($0, type)
    }
    return zip(nearby, nearby.dropFirst()).allSatisfy { plan?.order.precedes($0, $1) ?? true }
  }
}
