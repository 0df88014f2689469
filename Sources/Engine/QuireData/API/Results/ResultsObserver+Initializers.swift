extension ResultsObserver where SectionTitle == Never {
  /// Observes a descriptor's results in a context.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(),
    modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(fetchDescriptor, sectionKey: nil, in: modelContext, on: isolation)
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

extension ResultsObserver where SectionTitle == String {
  /// Observes a descriptor's results in a context, in sections by a `String` or `String?` property.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(),
    sectionBy: KeyPath<Element, some _SectionKeyValue>, modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor, sectionKey: SectionKey(sectionBy), in: modelContext, on: isolation)
  }

  /// Observes a descriptor's results in a new context, in sections.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(),
    sectionBy: KeyPath<Element, some _SectionKeyValue>, modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor: fetchDescriptor, sectionBy: sectionBy,
      modelContext: ModelContext(modelContainer))
  }

  /// Observes the models that pass a test, in a context, in sections.
  @_disfavoredOverload
  public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>, modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor: FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []),
      sectionBy: sectionBy,
      modelContext: modelContext)
  }

  /// Observes the models that pass a test, in a new context, in sections.
  @_disfavoredOverload
  public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil,
    sectionBy: KeyPath<Element, some _SectionKeyValue>, modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      filterBy: filterBy, sortBy: sortBy, sectionBy: sectionBy,
      modelContext: ModelContext(modelContainer))
  }
}
