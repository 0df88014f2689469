import QuireStore

/// Keeps the results of a fetch up to date, without going back to the store where it can.
final class LiveQuery<Model: PersistentModel>: ChangeListener {
  private let tracker: ChangeTracker
  private let refresher: Refresher
  private(set) var descriptor: FetchDescriptor<Model>
  private(set) var sectionKey: SectionKey<Model>?
  private(set) var error: (any Error)?
  /// Wraps each change of the results that observers should hear of.
  var announce: (() -> Void) -> Void = { $0() }

  private var buffer: ResultBuffer<Model> = ResultBuffer()
  /// Empty without a section key.
  private var runs: SectionRuns = SectionRuns()
  private var cachedSections: SectionedResults<Model, String>?
  private var plan: FetchPlan<Model>?
  /// Nil if any property may matter.
  private var properties: [Property]?
  /// The types that the fetch reads through relationships.
  private var relatedTypes: Set<_ModelType> = []
  /// Unless `needsFetch`, only these models and rows can have joined, left or moved.
  private var changed: Set<Record> = []
  private var savedElsewhere: Set<Int64> = []
  private var needsFetch: Bool = true
  private var isRefreshing: Bool = false
  /// The query runs again and again, and reports each of these once.
  private var unportableParts: Set<Unportable> = []

  /// The root class, under which changes are reported.
  private var type: _ModelType { Model._modelType.root }
  private var isStale: Bool { needsFetch || !changed.isEmpty || !savedElsewhere.isEmpty }

  init(
    _ descriptor: FetchDescriptor<Model>, sectionKey: SectionKey<Model>?, tracker: ChangeTracker,
    refresher: Refresher
  ) {
    (self.descriptor, self.sectionKey) = (sectionKey?.sorting(descriptor) ?? descriptor, sectionKey)
    self.tracker = tracker
    self.refresher = refresher
  }

  var models: [Model] { buffer.models }

  var sections: SectionedResults<Model, String>? {
    if sectionKey != nil, cachedSections == nil {
      cachedSections = SectionedResults(models, runs: runs.runs)
    }
    return sectionKey == nil ? nil : cachedSections
  }

  func setDescriptor(_ given: FetchDescriptor<Model>, sectionKey: SectionKey<Model>?) {
    let new: FetchDescriptor<Model> = sectionKey?.sorting(given) ?? given
    let hasSameSections: Bool = exchange(&self.sectionKey, with: sectionKey) == sectionKey
    if new == descriptor, hasSameSections { return }
    // A view makes its predicate anew each time, so look at what it comes to.
    let isEquivalent: Bool =
      hasSameSections && new.equalsApartFromPredicate(descriptor) && plan?.isFilterExact == true
      && (try? FetchPlan.make(new, in: tracker)).flatMap { plan?.hasSameFilter(as: $0) } == true
    descriptor = new
    guard !isEquivalent else { return reportUnportableParts() }
    needsFetch = true
    update { $0() }
  }

  func note(_ record: Record, changed property: Property?) -> Bool {
    guard descriptor.includePendingChanges, property.flatMap({ properties?.contains($0) }) ?? true
    else { return false }
    if relatedTypes.contains(record.type.root) {
      needsFetch = true
    } else if record.type.root === type {
      if !needsFetch { changed.insert(record) }
    } else {
      return false
    }
    return true
  }

  func note(rows keys: [Int64]?, of type: _ModelType, changing _: [Property]?) -> Bool {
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
      if tracker.session.failBlock(with: error) { return }
      tracker.stores.report("Could not fetch \(Model._modelType.name)", error)
    }
  }

  /// Returns the change to make to the results, if any.
  private func fetch() throws -> (() -> Void)? {
    plan = try FetchPlan.make(descriptor, in: tracker)
    reportUnportableParts()
    properties = plan?.dependencies
    relatedTypes =
      properties == nil
      ? tracker.stores.types(reachableFrom: type)
      : Set(plan?.reads.routes.compactMap(\.last?.destination) ?? [])
    let fresh: [Model] = try plan.map { try Fetch($0, in: tracker).models() } ?? []
    let titles: SectionRuns =
      sectionKey.map { SectionRuns(fresh.lazy.map($0.title)) } ?? SectionRuns()
    guard error != nil || !fresh.elementsEqual(models, by: ===) || titles != runs else {
      return nil
    }
    return { [self] in
      (buffer, runs, cachedSections, error) = (ResultBuffer(fresh), titles, nil, nil)
    }
  }

  /// The same, from the models and rows that have changed alone.
  private func patch() throws -> (() -> Void)? {
    guard let plan else { return nil }
    let candidates: Set<Record> = changed.union(
      try ModelLoader(tracker).records(for: Array(savedElsewhere), of: type))
    let matches: [Record] = try candidates.filter {
      try $0.liveTracker === tracker && $0.isLive && plan.matches($0)
    }
    let offsets: [Int] = models.offsets(of: candidates.lazy.map(\.object))
    if offsets.isEmpty, matches.isEmpty { return nil }
    // Most edits leave a model where it is.
    if candidates.count == 1, offsets.count == matches.count, offsets.allSatisfy(isInPlace) {
      return nil
    }
    return { [self] in
      // An observer's edit of a sort key would leave the rest out of order for the merge.
      if !changed.isEmpty { needsFetch = true }
      tracker.performOnTrueValues {
        cachedSections = nil
        var arrivals: [(position: Int, model: Model)] = []
        buffer.replace(at: offsets) { rest in
          var position: Int = 0
          for record in matches.sorted(by: plan.order.precedes) {
            // Most of a run of edited models stay together.
            if position < rest.count, plan.order.precedes(Record(rest[position], type), record) {
              position = plan.order.position(of: record, in: rest[position...])
            }
            arrivals.append((position, unsafeDowncast(record.object, to: Model.self)))
          }
          return arrivals
        }
        guard let sectionKey else { return }
        runs.remove(at: offsets)
        runs.insert(
          arrivals.enumerated().map { ($0 + $1.position, sectionKey.title($1.model)) })
      }
    }
  }

  private func reportUnportableParts() {
    descriptor.reportUnportableParts(in: tracker) { unportableParts.insert($0).inserted }
  }

  private func isInPlace(at offset: Int) -> Bool {
    guard sectionKey?.title(models[offset]) == runs.title(at: offset) else { return false }
    let nearby: [Record] = models[max(0, offset - 1)..<min(models.count, offset + 2)].map {
      Record($0, type)
    }
    return zip(nearby, nearby.dropFirst()).allSatisfy { plan?.order.precedes($0, $1) ?? true }
  }
}
