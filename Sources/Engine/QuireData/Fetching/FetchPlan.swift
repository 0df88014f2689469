import QuireStore

/// How a descriptor splits between the store and memory.
final class FetchPlan<Model: PersistentModel> {
  let descriptor: FetchDescriptor<Model>
  /// The descriptor's, at hand without copying it.
  let slice: (offset: Int, limit: Int?)
  let includesPending: Bool
  let prefetched: [RelationshipProperty]
  let table: Table
  let order: ModelOrder
  /// Selects the rows of the fetched class.
  let classFilter: Condition
  private let includesSubclasses: Bool
  /// Lets through every stored row that matches, and others too unless `isFilterExact`.
  private(set) var filter: Condition = .constant(true)
  private(set) var isFilterExact: Bool = true
  /// What the filter and the order read, as far as the store can follow them.
  private(set) var reads: QueryReads = QueryReads()
  /// Whether the predicate compares with a temporary identifier, which leaves no trace in `filter`.
  private(set) var namesUnsavedModel: Bool = false
  private var omissions: [String] = []

  private init(
    _ descriptor: FetchDescriptor<Model>, table: Table, includesSubclasses: Bool, order: ModelOrder
  ) {
    let type: _ModelType = Model._modelType
    self.includesSubclasses = includesSubclasses
    classFilter = includesSubclasses ? table.rows(ofKind: type) : table.condition { $0 === type }
    (self.descriptor, self.table, self.order) = (descriptor, table, order)
    (slice, includesPending) = (
      (descriptor.offset, descriptor.limit), descriptor.includePendingChanges
    )
    let keyPaths: [AnyKeyPath] =
      descriptor.relationshipKeyPathsForPrefetching.isEmpty
      ? [] : descriptor.relationshipKeyPathsForPrefetching
    prefetched = keyPaths.compactMap { type.propertiesByKeyPath[$0] as? RelationshipProperty }
  }

  /// Nil if there is no store at all, as for a view without a container.
  ///
  /// - Parameter paths: What the caller goes on to read of the matches, in the store.
  static func make(
    _ descriptor: FetchDescriptor<Model>, in tracker: ChangeTracker,
    includesSubclasses: Bool = true,
    reading paths: [StoredPath] = []
  ) throws -> FetchPlan? {
    let stores: StoreCoordinator = tracker.stores
    if stores.tables.isEmpty { return nil }
    let table: Table = try stores.requireTable(of: Model._modelType)
    let plan: FetchPlan = FetchPlan(
      descriptor, table: table, includesSubclasses: includesSubclasses,
      order: ModelOrder(descriptor, in: table, stores: stores))
    if let predicate = descriptor.predicate { try plan.translate(predicate, in: tracker) }
    for path in paths { plan.reads.add(path) }
    for path in plan.order.paths ?? [] { plan.reads.add(path) }
    return plan
  }

  private func translate(_ predicate: Predicate<Model>, in tracker: ChangeTracker) throws {
    let translator: PredicateTranslator = PredicateTranslator(
      session: tracker.session, abilities: table.store.abilities)
    filter = try translator.filter(
      for: predicate, of: .row(Operand.Row(path: .root, type: Model._modelType, route: [])))
    (reads, omissions) = (translator.reads, translator.omissions)
    (namesUnsavedModel, isFilterExact) = (translator.namesUnsavedModel, omissions.isEmpty)
  }

  /// Whether the store can give the answer for what it holds.
  var isExact: Bool { isFilterExact && order.isStoreOrder }

  /// The properties that decide the result. Nil if code that the engine cannot see into has a say.
  var dependencies: [Property]? { isFilterExact && order.paths != nil ? reads.properties : nil }

  /// Whether the two filters are known to let the same models through.
  func hasSameFilter(as other: FetchPlan) -> Bool {
    [self, other].allSatisfy { $0.isFilterExact && !$0.namesUnsavedModel } && filter == other.filter
  }

  /// An attribute and the value that every match has for it.
  var requiredValue: (attribute: AttributeProperty, value: StoreValue)? {
    for case .isIn(.attribute(.root, let index), let values, _) in filter.conjuncts
    where values.count == 1 {
      if let attribute = Model._modelType.attributes.first(where: { table.index(of: $0) == index }),
        !attribute.isLazy
      {
        return (attribute, values[0])
      }
    }
    return nil
  }

  /// Whether a model of the table is of the fetched class.
  func hasClass(_ record: Record) -> Bool {
    includesSubclasses ? record.type.isKind(of: Model._modelType) : record.type === Model._modelType
  }

  func matches(_ record: Record) throws -> Bool {
    try hasClass(record) && matches(unsafeDowncast(record.object, to: Model.self))
  }

  func matches(_ model: Model) throws -> Bool { try descriptor.predicate?.matches(model) ?? true }

  /// The plan for a filter that the store has refused.
  func filteringInMemory(because reason: String) -> FetchPlan {
    let plan: FetchPlan = FetchPlan(
      descriptor, table: table, includesSubclasses: includesSubclasses, order: order)
    plan.reads = reads
    (plan.isFilterExact, plan.omissions) = (false, [reason])
    return plan
  }

  func logFallbacks(to log: StatementLog, sorting: Bool) {
    for reason in omissions {
      log.record(.memoryFallback, "Filtering \(Model._modelType.name) in memory: \(reason)")
    }
    if sorting, order.orderings == nil {
      log.record(
        .memoryFallback,
        "Sorting \(Model._modelType.name) in memory: the store cannot order by one of the keys")
    }
  }
}
