import QuireStore

// What the module `Quire` builds its summaries and bulk updates on.
extension ModelContext {
  /// The values of the matches, under nil if the request has no groups. It returns nil if the caller has to
  /// read them from the models.
  package func aggregate<Model, Value, Group: Hashable>(_ request: Aggregation<Model>) throws
    -> [Group?: GroupValues<Value>]?
  {
    let groups: [Group?: GroupValues<Value>]?? = try withFetch(
      of: request.descriptor, reading: request.paths ?? []
    ) {
      try Aggregator<Model, Value, Group>(request, with: $0)?.run()
    }
    if case .some(nil) = groups {
      tracker.stores.log.record(
        .memoryFallback,
        "Summarizing \(Model._modelType.name) in memory: the store cannot work the values out")
    }
    return groups ?? [:]
  }

  /// Follows a request. `compute` works out its result.
  package func observe<Model, Result>(
    _ request: Aggregation<Model>, compute: @escaping () throws -> Result
  ) -> LiveAggregation<Model, Result> {
    let live: LiveAggregation<Model, Result> = LiveAggregation(
      request, tracker: tracker, compute: compute)
    tracker.perform { liveQueries.add(live) }
    startListening()
    live.refresh()
    return live
  }

  /// Changes a property of the stored models that match, at once.
  ///
  /// - Parameters:
  ///   - keyPath: The property.
  ///   - predicate: The test of the stored values.
  ///   - operand: The new value or, if there is an `addition`, the amount.
  ///   - addition: Gives the sum for a value.
  ///   - edit: Makes the same change to one model of the context that it is given.
  package func updateStoredModels<Model: PersistentModel>(
    _ keyPath: PartialKeyPath<Model>, where predicate: Predicate<Model>?, with operand: Any,
    addition: ((Any) throws -> Any)?, edit: (Model, ModelContext) throws -> Void
  ) throws {
    let property: Property? = Model._modelType.propertiesByKeyPath[keyPath]
    try Self.requireStored(keyPath, property)
    // A block may have to be taken back, so its changes wait for its save.
    if tracker.session.isInBlock { return try editInBlock(predicate, edit) }
    guard let attribute = property as? AttributeProperty else {
      return try editInOtherContext(predicate, edit)
    }
    guard let fetch = try withFetch(of: batchDescriptor(predicate), \.self) else { return }
    let update: BulkUpdate =
      try addition.map { try BulkUpdate(adding: operand, to: attribute, in: fetch.table, by: $0) }
      ?? BulkUpdate(setting: attribute, in: fetch.table, to: operand)
    try commit(isSave: false) { transaction in
      try transaction.run(in: [fetch.table.storeIndex]) { try $0.plan(update, ofMatchesOf: fetch) }
    }
  }

  /// Selects the stored models that match. What a block has saved is still pending.
  func batchDescriptor<Model>(_ predicate: Predicate<Model>?) -> FetchDescriptor<Model> {
    var descriptor: FetchDescriptor<Model> = FetchDescriptor(predicate: predicate)
    descriptor.includePendingChanges = journal.deferredSave != nil
    return descriptor
  }

  private func editInBlock<Model: PersistentModel>(
    _ predicate: Predicate<Model>?, _ edit: (Model, ModelContext) throws -> Void
  ) throws {
    guard let fetch = try withFetch(of: batchDescriptor(predicate), \.self) else { return }
    let storeIndex: Int = fetch.table.storeIndex
    func merges() throws -> Merges {
      if fetch.table.uniqueKeys.isEmpty { return Merges() }
      return try tracker.performOnTrueValues {
        try tracker.session.write(to: storeIndex) {
          try SavePlanner(tracker, storeIndex: storeIndex, writer: $0).planMerges()
        }
      }
    }
    try revertingOnFailure {
      let intended: Merges = try merges()
      for model in try tracker.perform(fetch.models) { try edit(model, self) }
      // What the block has inserted has no row yet, so its save would take a clash for an upsert.
      guard try merges().isSubset(of: intended) else {
        throw StoreError(
          .duplicateKey, "The update gives two \(Model._modelType.name) models one unique key.",
          remedy: "Choose another value, or a narrower predicate.")
      }
      try save()
    }
  }

  /// Links and setters need their models. A context of their own keeps this one's unsaved changes out.
  private func editInOtherContext<Model: PersistentModel>(
    _ predicate: Predicate<Model>?, _ edit: (Model, ModelContext) throws -> Void
  ) throws {
    tracker.stores.log.record(
      .memoryFallback,
      "Updating \(Model._modelType.name) in memory: the key path is not an attribute's")
    let other: ModelContext = ModelContext(container)
    (other.autosaveEnabled, other.tracker.session.author) = (false, tracker.session.author)
    try refresher.refresh()
    try other.runAtomically {
      for model in try other.fetch(FetchDescriptor(predicate: predicate)) { try edit(model, other) }
    }
    tracker.reportingFailure("Could not read what a write has changed") {
      try tracker.performOnTrueValues { try refresher.refresh(areOwn: true) }
    }
    liveQueries.refresh()
  }

  private static func requireStored(_ keyPath: AnyKeyPath, _ property: Property?) throws {
    var isUnstored: Bool = (property as? AttributeProperty)?.isEphemeral == true
    if property == nil, case .classField = KeyPathStep.steps(of: keyPath).first {
      isUnstored = true
    }
    guard isUnstored else { return }
    throw StoreError(
      .unsupported,
      "A property of \(type(of: keyPath).rootType) that is not stored cannot be updated in bulk.",
      remedy: "Fetch the models, and assign it in each.")
  }
}
