import QuireStore

/// One run of a plan, which gives what filtering, sorting and slicing the context's models would.
///
/// The store answers for the models that are as it holds them. `UnsavedMatches` answers for the rest.
struct Fetch<Model: PersistentModel> {
  let plan: FetchPlan<Model>
  let tracker: ChangeTracker

  init(_ plan: FetchPlan<Model>, in tracker: ChangeTracker) {
    self.plan = plan
    self.tracker = tracker
  }

  var table: Table { plan.table }

  /// The stored rows that may match.
  var matchingRows: StoreQuery {
    StoreQuery(entity: table.entity, filter: plan.classFilter && plan.filter)
  }

  func models() throws -> [Model] {
    do {
      plan.logFallbacks(to: tracker.stores.log, sorting: true)
      let unsaved: UnsavedMatches<Model> = try UnsavedMatches(plan, in: tracker)
      let models: [Model] =
        try plan.isExact && unsaved.isEmpty
        ? load(slicedQuery) : tracker.performOnTrueValues { try merged(with: unsaved) }
      if !plan.prefetched.isEmpty { try prefetch(for: models.map(record)) }
      ModelLoader(tracker).noteResult(models, of: table.type)
      return models
    } catch {
      return try fallback(after: error).models()
    }
  }

  /// The results for the program itself, which no longer show what imitation has kept stale.
  func freshModels() throws -> [Model] {
    let models: [Model] = try models()
    if let view = tracker.staleView { for model in models { view.reveal(record(model)) } }
    return models
  }

  /// One batch of the results, by the keys that `keys()` gave.
  func models(for keys: [Int64]) throws -> [Model] {
    let records: [Record] = try ModelLoader(tracker).records(for: keys, of: table.type)
      .filter(plan.hasClass)
    try prefetch(for: records)
    let models: [Model] = records.map { unsafeDowncast($0.object, to: Model.self) }
    ModelLoader(tracker).noteResult(models, of: table.type)
    return models
  }

  private func prefetch(for records: [Record]) throws {
    for relationship in plan.prefetched { try ModelLoader(tracker).load(relationship, of: records) }
  }

  /// The results' keys, if the store can give them without any model being loaded.
  func keys() throws -> KeyRuns? {
    var keys: KeyRuns = KeyRuns()
    return try visitRows(properties: []) { keys.append(try $0.key()) } ? keys : nil
  }

  /// The results' keys in any case. The plan must leave out unsaved changes.
  func storedKeys() throws -> [Int64] {
    try keys().map(Array.init) ?? models().map { record($0).storedKey }
  }

  /// The results' identifiers, for which models are loaded only if the store cannot decide.
  func identifiers() throws -> [PersistentIdentifier] {
    let columns: [Int] = table.hierarchy.classIndex.map { [$0] } ?? []
    var identifiers: [PersistentIdentifier] = []
    let isDecided: Bool = try visitRows(properties: columns) { row in
      let number: Int = columns.isEmpty ? 0 : Int(try row.key(at: 1))
      identifiers.append(table.identifier(try row.key(), classNumber: number))
    }
    return try isDecided ? identifiers : models().map { record($0).identifier }
  }

  /// Visits the results' rows. It returns false, having visited none, if the store cannot decide.
  func visitRows(properties: [Int], _ visit: (any StoreRow) throws -> Void) throws -> Bool {
    guard plan.isExact, try UnsavedMatches(plan, in: tracker).isEmpty else { return false }
    do {
      try tracker.session.read(table) {
        try $0.fetch(slicedQuery, properties: properties, visit: visit)
      }
      return true
    } catch {
      return try fallback(after: error).visitRows(properties: properties, visit)
    }
  }

  func count() throws -> Int {
    guard plan.isFilterExact else { return try models().count }
    do {
      let unsaved: UnsavedMatches<Model> = try UnsavedMatches(plan, in: tracker)
      var total: Int = try tracker.session.read(table) { try count(without: unsaved.keys, in: $0) }
      if !unsaved.isEmpty { total += try tracker.performOnTrueValues(unsaved.count) }
      return min(max(0, total - plan.slice.offset), plan.slice.limit ?? .max)
    } catch {
      return try fallback(after: error).count()
    }
  }

  /// It sends the store the keys, or reads those of the matches, whichever are fewer.
  private func count(without keys: Set<Int64>, in reader: any RowReader) throws -> Int {
    var query: StoreQuery = matchingRows
    if keys.count > 16 {
      (query.isOrdered, query.limit) = (false, keys.count * 4)
      let matches: [Int64] = try reader.keys(query)
      if matches.count < keys.count * 4 { return matches.count { !keys.contains($0) } }
    }
    if !keys.isEmpty { query.filter = query.filter && !.key(.root, isIn: keys) }
    return try reader.count(query)
  }

  private var orderedQuery: StoreQuery {
    var query: StoreQuery = matchingRows
    query.order = plan.order.orderings ?? []
    return query
  }

  private var slicedQuery: StoreQuery {
    var query: StoreQuery = orderedQuery
    (query.limit, query.offset) = (plan.slice.limit, plan.slice.offset)
    return query
  }

  private func merged(with unsaved: UnsavedMatches<Model>) throws -> [Model] {
    let (offset, limit): (Int, Int) = (plan.slice.offset, plan.slice.limit ?? .max)
    let needed: Int? = plan.isExact && max(limit, offset) < 1 << 60 ? offset + limit : nil
    var models: [Model] = try storedModels(atLeast: needed, without: unsaved.keys)
    func finishInMemory() throws {
      if !plan.isFilterExact { models = try models.filter(plan.matches) }
      if !plan.order.isStoreOrder { models.sort { plan.order.precedes(record($0), record($1)) } }
    }
    try plan.includesPending ? finishInMemory() : SavedView(tracker).showing(finishInMemory)
    if !unsaved.isEmpty {
      plan.order.merge(try unsaved.records(atLeast: needed ?? .max), into: &models)
    }
    return offset > 0 || limit < models.count
      ? Array(models.dropFirst(offset).prefix(limit)) : models
  }

  /// Most of the rows that are left out lie beyond a limit, so it asks for more only when it has to.
  private func storedModels(atLeast needed: Int?, without keys: Set<Int64>) throws -> [Model] {
    var query: StoreQuery = orderedQuery
    var margin: Int = min(keys.count, 16)
    while true {
      query.limit = needed.map { $0 + margin }
      let loaded: [Model] = try load(query)
      let kept: [Model] =
        keys.isEmpty ? loaded : loaded.filter { !keys.contains(record($0).key.rawValue) }
      guard let needed, kept.count < needed, loaded.count == query.limit, margin < keys.count else {
        return kept
      }
      margin = min(keys.count, margin * 16)
    }
  }

  private func load(_ query: StoreQuery) throws -> [Model] {
    let loader: ModelLoader = ModelLoader(tracker)
    if Model._modelType === table.type { return try loader.load(query, in: table, as: Model.self) }
    // A model in memory may have been loaded before this build knew of its row's subclass.
    return try loader.load(query, in: table).compactMap { $0 as? Model }
  }

  private func record(_ model: Model) -> Record { Record(model, table.type) }

  /// The same fetch with its filter in memory, if the store found the filter too much.
  private func fallback(after error: any Error) throws -> Fetch {
    guard let refusal = error as? StoreError, refusal.code == .queryTooComplex,
      plan.filter != .constant(true)
    else { throw error }
    return Fetch(plan.filteringInMemory(because: refusal.problem), in: tracker)
  }
}
