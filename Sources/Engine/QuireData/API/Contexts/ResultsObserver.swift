/// The results of a fetch, kept up to date and observable.
///
/// While changes are unsaved the results hold still until the turn ends. They are fresh at once
/// after the context saves or rolls back, and promptly after a save elsewhere. Several changes may
/// be reported as one.
public final class ResultsObserver<Element: PersistentModel, SectionTitle: Hashable>: Observable {
  /// The context whose models are observed.
  public let modelContext: ModelContext

  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let query: LiveQuery<Element>

  /// A failure of the first fetch is left in `fetchError`.
  package init(live descriptor: FetchDescriptor<Element>, in context: ModelContext) {
    modelContext = context
    query = context.makeLiveQuery(descriptor)
    query.announce = { [unowned self] change in
      registrar.withMutation(of: self, keyPath: \.models, change)
    }
  }

  /// The models that match, in order.
  public var results: FetchResultsCollection<Element> { FetchResultsCollection(models) }

  /// What is being fetched.
  public var fetchDescriptor: FetchDescriptor<Element> {
    registrar.access(self, keyPath: \.models)
    return query.descriptor
  }

  /// The test that models must pass.
  public var filterBy: Predicate<Element>? {
    get { fetchDescriptor.predicate }
    set { changeDescriptor { $0.predicate = newValue } }
  }

  /// The order of the results.
  public var sortBy: [SortDescriptor<Element>] {
    get { fetchDescriptor.sortBy }
    set { changeDescriptor { $0.sortBy = newValue } }
  }

  /// The model at an item of section zero.
  public func element(at indexPath: IndexPath) -> Element? {
    guard indexPath.count == 2, indexPath[0] == 0, models.indices.contains(indexPath[1]) else {
      return nil
    }
    return models[indexPath[1]]
  }

  /// Where a model is: section zero, and its offset.
  public func indexPath(for element: Element) -> IndexPath? {
    models.firstIndex { $0 === element }.map { [0, $0] }
  }

  package var models: [Element] {
    if !modelContext.scheduler.hasTurns {
      try? modelContext.refresher.refresh()
      query.refresh()
    }
    registrar.access(self, keyPath: \.models)
    return query.models
  }

  /// Why the last refresh failed. The results are then those from before it.
  package var fetchError: (any Error)? {
    registrar.access(self, keyPath: \.models)
    return query.error
  }

  /// Wakes no observer, so a view may call it while it is being evaluated.
  package func setDescriptor(_ descriptor: FetchDescriptor<Element>) {
    query.setDescriptor(descriptor)
  }

  private func changeDescriptor(_ change: (inout FetchDescriptor<Element>) -> Void) {
    var descriptor: FetchDescriptor<Element> = query.descriptor
    change(&descriptor)
    query.announce { setDescriptor(descriptor) }
  }
}

extension ResultsObserver where SectionTitle == Never {
  /// Observes a descriptor's results in a context.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(),
    modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    modelContext.scheduler.bind(to: isolation)
    self.init(live: fetchDescriptor, in: modelContext)
    if let error = query.error { throw error }
  }

  /// Observes a descriptor's results in a new context.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(),
    modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(fetchDescriptor: fetchDescriptor, modelContext: ModelContext(modelContainer))
  }

  /// Observes the models that pass a test, in a context.
  @_disfavoredOverload
  public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil,
    modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor: FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []),
      modelContext: modelContext)
  }

  /// Observes the models that pass a test, in a new context.
  @_disfavoredOverload
  public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil,
    modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(filterBy: filterBy, sortBy: sortBy, modelContext: ModelContext(modelContainer))
  }
}
