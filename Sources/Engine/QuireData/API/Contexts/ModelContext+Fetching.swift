import QuireStore

extension ModelContext {
  /// The models that match, as filtering, sorting and slicing this context's models would give them.
  public func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
    try withFetch(of: descriptor) { fetch in
      let models: [T] = try fetch.freshModels()
      tracker.retainForConflictCheck(models, of: T._modelType)
      return models
    } ?? []
  }

  /// How many models `fetch` would return.
  public func fetchCount<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> Int {
    try withFetch(of: descriptor) { try $0.count() } ?? 0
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
    return try withFetch(of: descriptor) { try $0.identifiers() } ?? []
  }

  /// The stored models that match, loaded a batch at a time as they are read.
  public func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>, batchSize: Int) throws
    -> FetchResultsCollection<T>
  {
    try checkBatchable(descriptor)
    return try withFetch(of: descriptor) { fetch in
      guard batchSize > 0, let keys = try fetch.keys() else {
        return FetchResultsCollection(try fetch.freshModels())
      }
      return FetchResultsCollection(keys: Array(keys), batchSize: batchSize, tracker: tracker)
    } ?? FetchResultsCollection([])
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
    guard let fetch = try withFetch(of: descriptor, \.self) else { return }
    let scope: LoadScope = tracker.perform { LoadScope(tracker, longestList: batchSize) }
    defer { tracker.perform(scope.close) }
    guard batchSize > 0, var keys = try tracker.perform(fetch.keys)?.makeIterator() else {
      return try tracker.perform(fetch.freshModels).forEach(block)
    }
    var batch: [Int64] = []
    repeat {
      batch.removeAll(keepingCapacity: true)
      while batch.count < batchSize, let key = keys.next() { batch.append(key) }
      try tracker.perform { try fetch.models(for: batch) }.forEach(block)
      tracker.perform(scope.release)
    } while batch.count == batchSize
  }

  /// The model for an identifier. If there is none, the result casts to no type of yours.
  ///
  /// While `didSave` is being posted, an identifier that it lists as deleted gives a deleted model
  /// of the right type.
  public func model(for persistentModelID: PersistentIdentifier) -> any PersistentModel {
    tracker.perform {
      var record: Record?
      tracker.reportingFailure("Could not load \(persistentModelID)") {
        record = try refresher.refresh { changeRead in
          try tracker.session.starting(with: changeRead) {
            try ModelLoader(tracker).record(for: persistentModelID)
          }
        }
      }
      if let record { tracker.retainForConflictCheck([record.object], of: record.type) }
      return (record ?? announcer.deletedRecord(for: persistentModelID))?.model ?? MissingModel()
    }
  }

  /// The model for an identifier, if this context has it in memory.
  public func registeredModel<T: PersistentModel>(for persistentModelID: PersistentIdentifier) -> T?
  {
    tracker.perform { ModelLoader(tracker).registeredRecord(for: persistentModelID)?.object as? T }
  }

  /// Refreshes the context, and runs `body` as one operation. Nil if the context has no store.
  func withFetch<T: PersistentModel, Result>(
    of descriptor: FetchDescriptor<T>, includesSubclasses: Bool = true,
    reading paths: [StoredPath] = [],
    _ body: (Fetch<T>) throws -> Result
  ) throws -> Result? {
    try refresher.refresh { changeRead in
      try tracker.perform {
        guard
          let plan = try FetchPlan.make(
            descriptor, in: tracker, includesSubclasses: includesSubclasses, reading: paths)
        else { return nil }
        descriptor.reportUnportableParts(in: tracker)
        return try tracker.session.starting(with: changeRead) { try body(Fetch(plan, in: tracker)) }
      }
    }
  }

  func makeLiveQuery<T: PersistentModel>(
    _ descriptor: FetchDescriptor<T>, sectionKey: SectionKey<T>?
  ) -> LiveQuery<T> {
    let query: LiveQuery<T> = LiveQuery(
      descriptor, sectionKey: sectionKey, tracker: tracker, refresher: refresher)
    tracker.perform { liveQueries.add(query) }
    startListening()
    query.update { $0() }
    return query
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
