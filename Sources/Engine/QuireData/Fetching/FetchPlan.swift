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
  private(set) var routes: Set<[RelationshipProperty]> = []
  /// Whether the predicate compares with a temporary identifier, which leaves no trace in `filter`.
  private(set) var namesUnsavedModel: Bool = false
  private var filterProperties: Set<Property> = []
  private var omissions: [String] = []

  private init(
    _ descriptor: FetchDescriptor<Model>, table: Table, includesSubclasses: Bool,
    imitation: Imitation?
  ) {
    let type: _ModelType = Model._modelType
    self.includesSubclasses = includesSubclasses
    classFilter = includesSubclasses ? table.rows(ofKind: type) : table.condition { $0 === type }
    self.descriptor = descriptor
    self.table = table
    (slice, includesPending) = (
      (descriptor.offset, descriptor.limit), descriptor.includePendingChanges
    )
    prefetched = descriptor.relationshipKeyPathsForPrefetching.compactMap {
      type.propertiesByKeyPath[$0] as? RelationshipProperty
    }
    order = ModelOrder(descriptor, in: table, imitation: imitation)
  }

  /// Nil if there is no store at all, as for a view without a container.
  static func make(
    _ descriptor: FetchDescriptor<Model>, in stores: StoreCoordinator,
    includesSubclasses: Bool = true
  ) throws
    -> FetchPlan?
  {
    if stores.tables.isEmpty { return nil }
    return try FetchPlan(
      descriptor, table: stores.requireTable(of: Model._modelType),
      includesSubclasses: includesSubclasses, stores: stores)
  }

  private convenience init(
    _ descriptor: FetchDescriptor<Model>, table: Table, includesSubclasses: Bool,
    stores: StoreCoordinator
  )
    throws
  {
    self.init(
      descriptor, table: table, includesSubclasses: includesSubclasses, imitation: stores.imitation)
    guard let predicate = descriptor.predicate else { return }
    let translator: PredicateTranslator = PredicateTranslator(
      stores: stores, abilities: table.store.abilities)
    filter = try translator.filter(
      for: predicate, of: .row(Operand.Row(path: .root, type: Model._modelType, route: [])))
    (routes, filterProperties, omissions) = (
      translator.routes, translator.properties, translator.omissions
    )
    namesUnsavedModel = translator.namesUnsavedModel
    isFilterExact = omissions.isEmpty
  }

  /// Whether the store can give the answer for what it holds.
  var isExact: Bool { isFilterExact && order.isStoreOrder }

  /// The properties that decide the result. Nil if code that the engine cannot see into has a say.
  var dependencies: Set<Property>? {
    isFilterExact ? order.attributes.map { filterProperties.union($0 as [Property]) } : nil
  }

  /// An attribute and the value that every match has for it.
  var requiredValue: (attribute: AttributeProperty, value: StoreValue)? {
    for case .isIn(.attribute(.root, let index), let values, _) in filter.conjuncts
    where values.count == 1 {
      if let attribute = Model._modelType.attributes.first(where: { table.index(of: $0) == index })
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
      descriptor, table: table, includesSubclasses: includesSubclasses, imitation: order.imitation)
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
