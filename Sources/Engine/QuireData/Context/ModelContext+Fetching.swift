import QuireStore

extension ModelContext {
  /// The models that match, as filtering, sorting and slicing this context's models would give them.
  public func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
    try fetch(for: descriptor)?.models() ?? []
  }

  /// How many models `fetch` would return.
  public func fetchCount<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> Int {
    try fetch(for: descriptor)?.count() ?? 0
  }

  /// The identifiers of the models that `fetch` would return.
  ///
  /// - Throws: `sortingPendingChangesWithIdentifiers` if the descriptor sorts and includes pending
  ///   changes.
  public func fetchIdentifiers<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws
    -> [PersistentIdentifier]
  {
    guard descriptor.sortBy.isEmpty || !descriptor.includePendingChanges else {
      throw SwiftDataError.sortingPendingChangesWithIdentifiers.saying(
        "Identifiers cannot be sorted with pending changes. Set includePendingChanges to false.")
    }
    guard let fetch = try fetch(for: descriptor), let table = graph.stores.table(of: T._modelType)
    else { return [] }
    return try fetch.keys()?.map(table.identifier) ?? fetch.models().map(\.persistentModelID)
  }

  /// The stored models that match, loaded a batch at a time as they are read.
  public func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>, batchSize: Int) throws
    -> FetchResultsCollection<T>
  {
    try checkBatchable(descriptor)
    guard let fetch = try fetch(for: descriptor) else { return FetchResultsCollection([]) }
    guard batchSize > 0, let keys = try fetch.keys() else {
      return FetchResultsCollection(try fetch.models())
    }
    return FetchResultsCollection(keys: Array(keys), batchSize: batchSize, graph: graph)
  }

  /// The identifiers of the stored models that match.
  public func fetchIdentifiers<T: PersistentModel>(_ descriptor: FetchDescriptor<T>, batchSize: Int)
    throws
    -> FetchResultsCollection<PersistentIdentifier>
  {
    try checkBatchable(descriptor)
    return FetchResultsCollection(try fetchIdentifiers(descriptor))
  }

  /// Visits the models that match, holding one batch in memory at a time.
  ///
  /// Changes that the block makes stay pending, whatever `allowEscapingMutations` says.
  public func enumerate<T: PersistentModel>(
    _ descriptor: FetchDescriptor<T>, batchSize: Int = 5000, allowEscapingMutations: Bool = false,
    block: (_ model: T) throws -> Void
  ) throws {
    guard let fetch = try fetch(for: descriptor) else { return }
    guard batchSize > 0, var keys = try fetch.keys()?.makeIterator() else {
      return try fetch.models().forEach(block)
    }
    var batch: [Int64] = []
    repeat {
      batch.removeAll(keepingCapacity: true)
      while batch.count < batchSize, let key = keys.next() { batch.append(key) }
      let records: [Record] = try graph.records(for: batch, in: graph.extent(of: T._modelType))
      try fetch.prefetch(for: records)
      for record in records { try block(unsafeDowncast(record.object, to: T.self)) }
    } while batch.count == batchSize
  }

  /// The model for an identifier. If there is none, the result casts to no type of yours.
  public func model(for persistentModelID: PersistentIdentifier) -> any PersistentModel {
    var record: Record?
    graph.reportingFailure("Could not load \(persistentModelID)") {
      try graph.catchUp()
      record = try graph.record(for: persistentModelID)
    }
    return record?.model ?? MissingModel()
  }

  /// The model for an identifier, if this context has it in memory.
  public func registeredModel<T: PersistentModel>(for persistentModelID: PersistentIdentifier) -> T?
  {
    graph.registeredRecord(for: persistentModelID)?.object as? T
  }

  /// Nil if the context has no store.
  func plan<T: PersistentModel>(for descriptor: FetchDescriptor<T>) throws -> FetchPlan<T>? {
    if graph.stores.tables.isEmpty { return nil }
    return try FetchPlan(
      descriptor, table: graph.extent(of: T._modelType).requireTable(), stores: graph.stores)
  }

  func fetch<T: PersistentModel>(for descriptor: FetchDescriptor<T>) throws -> Fetch<T>? {
    try graph.catchUp()
    return try plan(for: descriptor).map { Fetch($0, in: graph) }
  }

  private func checkBatchable<T>(_ descriptor: FetchDescriptor<T>) throws {
    guard descriptor.includePendingChanges else { return }
    throw SwiftDataError.includePendingChangesWithBatchSize.saying(
      "A batched fetch cannot include pending changes. Set includePendingChanges to false.")
  }
}

/// What `model(for:)`, which can neither throw nor return nil, gives for an unknown identifier.
private final class MissingModel: PersistentModel {
  static let _modelType: _ModelType = _ModelType("MissingModel") {
    (_: inout _ModelDeclaration<MissingModel>) in
  }

  private var _$state: _ModelState = _ModelState()

  init() {}
  init(_loading constants: _ConstantReader) {}
}
