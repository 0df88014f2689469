/// Keeps the result of an `Aggregation` up to date and observable. It works the result out again, but only
/// after a change that could affect it.
package final class LiveAggregation<Model: PersistentModel, Result: Equatable>: Observable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let tracker: ChangeTracker
  private let request: Aggregation<Model>
  private let compute: () throws -> Result
  private var state: (result: Result?, error: (any Error)?) = (nil, nil)

  /// Nil if any property may matter.
  private var plan: FetchPlan<Model>?
  private var filterProperties: [Property] = []
  /// The types that it reads through relationships.
  private var relatedTypes: Set<_ModelType> = []
  /// These matter only if they match, since nothing that the filter reads has changed in them.
  private var changed: Set<Record> = []
  private var isStale: Bool = true

  init(
    _ request: Aggregation<Model>, tracker: ChangeTracker, compute: @escaping () throws -> Result
  ) {
    (self.request, self.tracker, self.compute) = (request, tracker, compute)
  }

  /// The latest that could be worked out.
  package var result: Result? {
    registrar.access(self, keyPath: \.result)
    return state.result
  }

  /// Why the last attempt failed.
  package var error: (any Error)? {
    registrar.access(self, keyPath: \.result)
    return state.error
  }

  /// Whether another request is known to have the same answer. A view makes its predicate anew each time.
  package func answers(_ other: Aggregation<Model>) -> Bool {
    if other == request { return true }
    guard other.value == request.value, other.group == request.group else { return false }
    return tracker.perform {
      guard let plan, let new = try? FetchPlan.make(other.descriptor, in: tracker) else {
        return false
      }
      return new.hasSameFilter(as: plan)
    }
  }

  /// The root class, under which changes are reported.
  private var type: _ModelType { Model._modelType.root }

  private func reads(_ property: Property) -> Bool {
    plan?.reads.properties.contains(property) ?? true
  }

  private func makePlan() throws {
    let filter: FetchPlan<Model>? = try FetchPlan.make(request.descriptor, in: tracker)
    filterProperties = filter?.reads.properties ?? []
    plan =
      filter?.isFilterExact == true
      ? try request.paths.flatMap {
        try FetchPlan.make(request.descriptor, in: tracker, reading: $0)
      } : nil
    relatedTypes =
      plan.map { Set($0.reads.routes.compactMap(\.last?.destination)) }
      ?? tracker.stores.types(reachableFrom: type)
  }
}

extension LiveAggregation: ChangeListener {
  func note(_ record: Record, changed property: Property?) -> Bool {
    let isRelated: Bool = relatedTypes.contains(record.type.root)
    guard isRelated || record.type.root === type, property.map(reads) ?? true else { return false }
    // A model that is no longer pending may have left a row that matched.
    let mayHaveMatched: Bool = property.map(filterProperties.contains) ?? !record.isPending
    if plan == nil || mayHaveMatched || (isRelated && property != nil) {
      isStale = true
    } else if record.type.root === type {
      if !isStale { changed.insert(record) }
    } else {
      return false
    }
    return true
  }

  func note(rows keys: [Int64]?, of type: _ModelType, changing properties: [Property]?) -> Bool {
    guard type === self.type || relatedTypes.contains(type),
      properties?.contains(where: reads) ?? true
    else { return false }
    isStale = true
    return true
  }

  func noteCommit(deleting types: Set<_ModelType>) {
    if types.contains(type) || !types.isDisjoint(with: relatedTypes)
      || plan?.namesUnsavedModel == true
    {
      isStale = true
    }
  }

  func refresh() {
    let isAffected: Bool = tracker.performOnTrueValues {
      isStale || exchange(&changed, with: []).contains { (try? plan?.matches($0)) != false }
    }
    guard isAffected else { return }
    var new: (result: Result?, error: (any Error)?) = (state.result, nil)
    do {
      // Changes that the work itself takes in are part of its result.
      try tracker.perform {
        defer { (isStale, changed) = (false, []) }
        try makePlan()
        new.result = try compute()
      }
    } catch {
      new.error = error
    }
    guard new.result != state.result || new.error != nil || state.error != nil else { return }
    registrar.withMutation(of: self, keyPath: \.result) { state = new }
    guard let error = new.error, !tracker.session.failBlock(with: error) else { return }
    tracker.stores.report("Could not summarize \(Model._modelType.name)", error)
  }
}
