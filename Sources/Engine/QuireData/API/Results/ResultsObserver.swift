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
  package init(
    live descriptor: FetchDescriptor<Element>, sectionKey: SectionKey<Element>? = nil,
    in context: ModelContext
  ) {
    modelContext = context
    query = context.makeLiveQuery(descriptor, sectionKey: sectionKey)
    query.announce = { [unowned self] change in
      registrar.withMutation(of: self, keyPath: \.results) {
        registrar.withMutation(of: self, keyPath: \.sections, change)
      }
    }
  }

  convenience init(
    _ descriptor: FetchDescriptor<Element>, sectionKey: SectionKey<Element>?,
    in context: ModelContext,
    on isolation: (any Actor)?
  ) throws {
    context.scheduler.bind(to: isolation)
    self.init(live: descriptor, sectionKey: sectionKey, in: context)
    if let error = query.error { throw error }
  }

  /// The models that match, in order.
  public var results: FetchResultsCollection<Element> { FetchResultsCollection(models) }

  /// The same models in sections. Nil unless there is a `sectionBy`.
  public var sections: SectionedResults<Element, SectionTitle>? {
    refreshWithoutTurns()
    registrar.access(self, keyPath: \.sections)
    return query.sections as? SectionedResults<Element, SectionTitle>
  }

  /// The property whose value names each model's section.
  public var sectionBy: PartialKeyPath<Element>? { query.sectionKey?.keyPath }

  /// What is being fetched.
  public var fetchDescriptor: FetchDescriptor<Element> {
    registrar.access(self, keyPath: \.results)
    return query.descriptor
  }

  /// The test that models must pass.
  public var filterBy: Predicate<Element>? {
    get { fetchDescriptor.predicate }
    set { changeDescriptor { $0.predicate = newValue } }
  }

  /// The order of the results. Any `sectionBy` is put in front, unless it is there already.
  public var sortBy: [SortDescriptor<Element>] {
    get { fetchDescriptor.sortBy }
    set { changeDescriptor { $0.sortBy = newValue } }
  }

  /// The model at a section and an item. Without `sectionBy`, all are in section zero.
  public func element(at indexPath: IndexPath) -> Element? {
    guard indexPath.count == 2, indexPath.allSatisfy({ $0 >= 0 }) else { return nil }
    guard let sections else {
      return indexPath[0] == 0 ? models.dropFirst(indexPath[1]).first : nil
    }
    return sections.dropFirst(indexPath[0]).first?.dropFirst(indexPath[1]).first
  }

  /// A model's section and item.
  public func indexPath(for element: Element) -> IndexPath? {
    guard let sections else { return models.firstIndex { $0 === element }.map { [0, $0] } }
    return sections.enumerated().lazy
      .compactMap { offset, section in section.firstIndex { $0 === element }.map { [offset, $0] } }
      .first
  }

  package var models: [Element] {
    refreshWithoutTurns()
    registrar.access(self, keyPath: \.results)
    return query.models
  }

  /// Why the last refresh failed. The results are then those from before it.
  package var fetchError: (any Error)? {
    registrar.access(self, keyPath: \.results)
    return query.error
  }

  /// Wakes no observer, so a view may call it while it is being evaluated.
  package func setDescriptor(
    _ descriptor: FetchDescriptor<Element>, sectionKey: SectionKey<Element>? = nil
  ) {
    query.setDescriptor(descriptor, sectionKey: sectionKey)
  }

  private func changeDescriptor(_ change: (inout FetchDescriptor<Element>) -> Void) {
    var descriptor: FetchDescriptor<Element> = query.descriptor
    change(&descriptor)
    query.announce { setDescriptor(descriptor, sectionKey: query.sectionKey) }
  }

  private func refreshWithoutTurns() {
    guard !modelContext.scheduler.hasTurns else { return }
    try? modelContext.refresher.refresh()
    query.refresh()
  }
}
