import QuireViews

/// The models that match a descriptor in the environment's context, kept up to date for a view.
///
/// `@Query` declares one. To change it with a view's inputs, assign `_name` in the initialiser. Like
/// its view, it is for the main actor, and that is why it may be sent.
public struct Query<Element: PersistentModel, Result>: DynamicProperty, @unchecked Sendable {
  /// Outlives the copies of the query that each evaluation of the parent makes.
  private final class Storage {
    var observer: ResultsObserver<Element, String>?
  }

  private let descriptor: FetchDescriptor<Element>
  private let sectionKey: SectionKey<Element>?
  private let result: (ResultsObserver<Element, String>?) -> Result
  @Environment(\.modelContext) private var context: ModelContext
  @State private var storage: Storage = Storage()

  init(
    _ descriptor: FetchDescriptor<Element>, sectionKey: SectionKey<Element>?,
    result: @escaping (ResultsObserver<Element, String>?) -> Result
  ) {
    self.descriptor = sectionKey?.sorting(descriptor) ?? descriptor
    self.sectionKey = sectionKey
    self.result = result
  }

  /// The models. Outside a view on screen there are none.
  public var wrappedValue: Result { result(storage.observer) }

  /// The models in sections. There are none unless the query has a `sectionBy`.
  public var sections: SectionedResults<Element, String> {
    storage.observer?.sections ?? SectionedResults()
  }

  /// The context that the query fetches from.
  public var modelContext: ModelContext { context }

  /// Why the latest fetch failed, if it did.
  public var fetchError: (any Error)? { storage.observer?.fetchError }

  /// Follows the environment's context and the query's latest descriptor.
  public func update() {
    if let observer = storage.observer, observer.modelContext === context {
      observer.setDescriptor(descriptor, sectionKey: sectionKey)
    } else {
      storage.observer = ResultsObserver(live: descriptor, sectionKey: sectionKey, in: context)
    }
  }
}

extension Query: ComparableInput {
  package func isSameInput(as other: Self) -> Bool {
    descriptor == other.descriptor && sectionKey == other.sectionKey
      && _storage.isSameInput(as: other._storage)
  }
}

// Nothing is animated on Linux, so `transaction` and `animation` have no effect.
extension Query where Result == [Element] {
  /// Fetches what `descriptor` describes.
  public init(_ descriptor: FetchDescriptor<Element>, transaction: Transaction? = nil) {
    self.init(descriptor, sectionKey: nil) { $0?.models ?? [] }
  }

  /// Fetches what `descriptor` describes.
  public init(_ descriptor: FetchDescriptor<Element>, animation: Animation) {
    self.init(descriptor)
  }

  /// Fetches the models that match `filter`, sorted by descriptors.
  public init(
    filter: Predicate<Element>? = nil, sort descriptors: [SortDescriptor<Element>] = [],
    transaction: Transaction? = nil
  ) {
    self.init(FetchDescriptor(predicate: filter, sortBy: descriptors))
  }

  /// Fetches the models that match `filter`, sorted by descriptors.
  public init(
    filter: Predicate<Element>? = nil, sort descriptors: [SortDescriptor<Element>] = [],
    animation: Animation
  ) {
    self.init(filter: filter, sort: descriptors)
  }

  /// Fetches the models that match `filter`, sorted by a property.
  public init<Value: Comparable>(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value>,
    order: SortOrder = .forward, transaction: Transaction? = nil
  ) {
    self.init(filter: filter, sort: [SortDescriptor(keyPath.sendable, order: order)])
  }

  /// Fetches the models that match `filter`, sorted by a property.
  public init<Value: Comparable>(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value>,
    order: SortOrder = .forward, animation: Animation
  ) {
    self.init(filter: filter, sort: keyPath, order: order)
  }

  /// Fetches the models that match `filter`, sorted by an optional property.
  public init<Value: Comparable>(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value?>,
    order: SortOrder = .forward, transaction: Transaction? = nil
  ) {
    self.init(filter: filter, sort: [SortDescriptor(keyPath.sendable, order: order)])
  }

  /// Fetches the models that match `filter`, sorted by an optional property.
  public init<Value: Comparable>(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Value?>,
    order: SortOrder = .forward, animation: Animation
  ) {
    self.init(filter: filter, sort: keyPath, order: order)
  }

  /// Fetches the models that match `filter`, sorted by a flag, false first.
  public init(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
    order: SortOrder = .forward, transaction: Transaction? = nil
  ) {
    self.init(filter: filter, sort: [SortDescriptor(keyPath.sendable, order: order)])
  }

  /// Fetches the models that match `filter`, sorted by a flag, false first.
  public init(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
    order: SortOrder = .forward, animation: Animation
  ) {
    self.init(filter: filter, sort: keyPath, order: order)
  }
}
