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
  /// Lets through every stored row that matches, and others too unless `isFilterExact`.
  private(set) var filter: Condition = .constant(true)
  private(set) var isFilterExact: Bool = true
  private(set) var routes: Set<[RelationshipProperty]> = []
  /// Whether the predicate compares with a temporary identifier, which leaves no trace in `filter`.
  private(set) var namesUnsavedModel: Bool = false
  private var filterProperties: Set<Property> = []
  private var omissions: [String] = []

  private init(_ descriptor: FetchDescriptor<Model>, table: Table, imitation: Imitation?) {
    self.descriptor = descriptor
    self.table = table
    (slice, includesPending) = (
      (descriptor.offset, descriptor.limit), descriptor.includePendingChanges
    )
    prefetched = descriptor.relationshipKeyPathsForPrefetching.compactMap {
      table.type.propertiesByKeyPath[$0] as? RelationshipProperty
    }
    order = ModelOrder(descriptor, abilities: table.store.abilities, imitation: imitation)
  }

  /// Nil if there is no store at all, as for a view without a container.
  static func make(_ descriptor: FetchDescriptor<Model>, in stores: StoreCoordinator) throws
    -> FetchPlan?
  {
    if stores.tables.isEmpty { return nil }
    return try FetchPlan(
      descriptor, table: stores.requireTable(of: Model._modelType), stores: stores)
  }

  private convenience init(
    _ descriptor: FetchDescriptor<Model>, table: Table, stores: StoreCoordinator
  )
    throws
  {
    self.init(descriptor, table: table, imitation: stores.imitation)
    guard let predicate = descriptor.predicate else { return }
    let translator: PredicateTranslator = PredicateTranslator(
      stores: stores, abilities: table.store.abilities)
    filter = try translator.filter(for: predicate)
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
      if let attribute = table.type.properties[index] as? AttributeProperty {
        return (attribute, values[0])
      }
    }
    return nil
  }

  func matches(_ model: Model) throws -> Bool {
    do {
      return try descriptor.predicate?.evaluate(model) ?? true
    } catch let error as PredicateError where error == .forceUnwrapFailure {
      return false
    }
  }

  /// The plan for a filter that the store has refused.
  func filteringInMemory(because reason: String) -> FetchPlan {
    let plan: FetchPlan = FetchPlan(descriptor, table: table, imitation: order.imitation)
    (plan.isFilterExact, plan.omissions) = (false, [reason])
    return plan
  }

  func logFallbacks(to log: StatementLog, sorting: Bool) {
    for reason in omissions {
      log.record(.memoryFallback, "Filtering \(table.type.name) in memory: \(reason)")
    }
    if sorting, order.orderings == nil {
      log.record(
        .memoryFallback,
        "Sorting \(table.type.name) in memory: the store cannot order by one of the keys")
    }
  }
}
