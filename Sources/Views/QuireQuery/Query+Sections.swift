import QuireViews

// The section key is a `String` or `String?` property, and becomes the first sort.
extension Query where Result == SectionedResults<Element, String> {
  /// Fetches what `descriptor` describes, in sections.
  public init(
    _ descriptor: FetchDescriptor<Element>, transaction: Transaction? = nil,
    animation: Animation? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>
  ) {
    self.init(descriptor, sectionKey: SectionKey(sectionBy)) { $0?.sections ?? SectionedResults() }
  }

  /// Fetches the models that match `filter`, sorted by descriptors, in sections.
  public init(
    filter: Predicate<Element>? = nil, sort descriptors: [SortDescriptor<Element>] = [],
    transaction: Transaction? = nil, animation: Animation? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>
  ) {
    self.init(FetchDescriptor(predicate: filter, sortBy: descriptors), sectionBy: sectionBy)
  }

  /// Fetches the models that match `filter`, sorted by a property, in sections.
  public init<Value: Comparable>(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value>,
    order: SortOrder = .forward,
    transaction: Transaction? = nil, animation: Animation? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>
  ) {
    self.init(
      filter: filter, sort: [SortDescriptor(keyPath.sendable, order: order)], sectionBy: sectionBy)
  }

  /// Fetches the models that match `filter`, sorted by an optional property, in sections.
  public init<Value: Comparable>(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value?>,
    order: SortOrder = .forward,
    transaction: Transaction? = nil, animation: Animation? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>
  ) {
    self.init(
      filter: filter, sort: [SortDescriptor(keyPath.sendable, order: order)], sectionBy: sectionBy)
  }

  /// Fetches the models that match `filter`, sorted by a flag, false first, in sections.
  public init(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
    order: SortOrder = .forward,
    transaction: Transaction? = nil, animation: Animation? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>
  ) {
    self.init(
      filter: filter, sort: [SortDescriptor(keyPath.sendable, order: order)], sectionBy: sectionBy)
  }
}
