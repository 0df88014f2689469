import QuireStore

/// One run of a plan, which gives what filtering, sorting and slicing the context's models would.
///
/// The store answers for the models that are as it holds them. The touched ones are tested in
/// memory and merged in.
struct Fetch<Model: PersistentModel> {
  private let plan: FetchPlan<Model>
  private let tracker: ChangeTracker
  private let registry: EntityRegistry
  /// Whether unsaved models of the fetched type count.
  private let mergesPending: Bool
  /// Selects the stored rows that lead to a touched model, for which the store's answer may be wrong.
  private let affectedByEdits: Condition

  init(_ plan: FetchPlan<Model>, in tracker: ChangeTracker) {
    self.plan = plan
    self.tracker = tracker
    registry = tracker.registry(of: plan.table.type)
    mergesPending = plan.includesPending && !registry.pending.isEmpty
    affectedByEdits = plan.routes.reduce(.constant(false)) { affectedByEdits, route in
      let keys: [Int64] = tracker.registry(of: route[route.count - 1].destination).pendingKeys
      return keys.isEmpty || !plan.includesPending
        ? affectedByEdits : affectedByEdits || tracker.stores.reaching(keys, through: route)
    }
  }

  var table: Table { plan.table }

  private var trustsFilter: Bool { plan.isFilterExact && affectedByEdits == .constant(false) }
  private var storeDecides: Bool { trustsFilter && plan.isExact && !mergesPending }

  func models() throws -> [Model] {
    do {
      plan.logFallbacks(to: tracker.stores.log, sorting: true)
      var models: [Model] = try storedModels()
      if !storeDecides { try tracker.performOnTrueValues { try finishInMemory(&models) } }
      if !plan.prefetched.isEmpty {
        try prefetch(for: models.map(record))
      }
      return models
    } catch {
      return try fallback(after: error).models()
    }
  }

  private func storedModels() throws -> [Model] {
    let loader: ModelLoader = ModelLoader(tracker)
    if Model._modelType === table.type {
      return try loader.load(query(), in: table, as: Model.self)
    }
    // A model in memory may have been loaded before this build knew of its row's subclass.
    return try loader.load(query(), in: table).compactMap { $0 as? Model }
  }

  /// The results for the program itself, which no longer show what imitation has kept stale.
  func freshModels() throws -> [Model] {
    let models: [Model] = try models()
    if let view = tracker.staleView { for model in models { view.reveal(record(model)) } }
    return models
  }

  /// One batch of the results, by the keys that `keys()` gave.
  func models(for keys: [Int64]) throws -> [Model] {
    let records: [Record] = try ModelLoader(tracker).records(for: keys, of: registry.type)
      .filter(plan.hasClass)
    try prefetch(for: records)
    return records.map { unsafeDowncast($0.object, to: Model.self) }
  }

  private func prefetch(for records: [Record]) throws {
    for relationship in plan.prefetched { try ModelLoader(tracker).load(relationship, of: records) }
  }

  /// The results' keys, if the store can give them without any model being loaded.
  func keys() throws -> KeyRuns? {
    guard storeDecides else { return nil }
    do {
      var keys: KeyRuns = KeyRuns()
      try tracker.session.read(plan.table) {
        try $0.fetch(query(), properties: []) { keys.append(try $0.key()) }
      }
      return keys
    } catch {
      return try fallback(after: error).keys()
    }
  }

  /// The results' identifiers, for which models are loaded only if the store cannot decide.
  func identifiers() throws -> [PersistentIdentifier] {
    guard storeDecides else { return try models().map { record($0).identifier } }
    do {
      let columns: [Int] = table.hierarchy.classIndex.map { [$0] } ?? []
      var identifiers: [PersistentIdentifier] = []
      try tracker.session.read(table) { reader in
        try reader.fetch(query(), properties: columns) { row in
          let number: Int = columns.isEmpty ? 0 : Int(try row.key(at: 1))
          identifiers.append(table.identifier(try row.key(), classNumber: number))
        }
      }
      return identifiers
    } catch {
      return try fallback(after: error).identifiers()
    }
  }

  func count() throws -> Int {
    guard trustsFilter else { return try models().count }
    do {
      var query: StoreQuery = StoreQuery(
        entity: plan.table.entity, filter: plan.classFilter && plan.filter)
      if mergesPending { query.filter = query.filter && !.key(.root, isIn: registry.pendingKeys) }
      var total: Int = try tracker.session.read(plan.table) { try $0.count(query) }
      if mergesPending { total += try tracker.performOnTrueValues(pendingMatches).count }
      return min(max(0, total - plan.slice.offset), plan.slice.limit ?? .max)
    } catch {
      return try fallback(after: error).count()
    }
  }

  private func query() -> StoreQuery {
    var query: StoreQuery = StoreQuery(
      entity: plan.table.entity, filter: plan.classFilter && (plan.filter || affectedByEdits))
    query.order = plan.order.orderings ?? []
    if storeDecides {
      (query.limit, query.offset) = (plan.slice.limit, plan.slice.offset)
    } else if trustsFilter, plan.isExact, let limit = plan.slice.limit,
      max(limit, plan.slice.offset) < 1 << 60
    {
      query.limit = plan.slice.offset + limit + registry.pendingKeys.count
    }
    return query
  }

  private func finishInMemory(_ models: inout [Model]) throws {
    if mergesPending { models.removeAll { record($0).isPending } }
    if !trustsFilter { models = try models.filter(plan.matches) }
    if !plan.order.isStoreOrder { models.sort { plan.order.precedes(record($0), record($1)) } }
    plan.order.merge(try pendingMatches(), into: &models)
    if plan.slice.offset > 0 || plan.slice.limit != nil {
      models = Array(models.dropFirst(plan.slice.offset).prefix(plan.slice.limit ?? .max))
    }
  }

  private func pendingMatches() throws -> [Record] {
    guard mergesPending else { return [] }
    let candidates: [Record] =
      plan.requiredValue.map {
        registry.pendingIndex.candidates(in: registry.pending, where: $0, is: $1)
      }
      ?? registry.pending
    return try candidates.filter {
      try $0.isLive && plan.matches($0)
    }
  }

  private func record(_ model: Model) -> Record { Record(model, registry.type) }

  /// The same fetch with its filter in memory, if the store found the filter too much.
  private func fallback(after error: any Error) throws -> Fetch {
    guard let refusal = error as? StoreError, refusal.code == .queryTooComplex,
      plan.filter != .constant(true)
    else { throw error }
    return Fetch(plan.filteringInMemory(because: refusal.problem), in: tracker)
  }
}
