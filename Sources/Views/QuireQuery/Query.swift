import QuireViews

/// The models that match a descriptor in the environment's context, kept up to date for a view.
///
/// `@Query` declares one. To change it with a view's inputs, assign `_name` in the initialiser.
public struct Query<Element: PersistentModel, Result>: DynamicProperty {
  /// Outlives the copies of the query that each evaluation of the parent makes.
  private final class Storage {
    var observer: ResultsObserver<Element, Never>?
  }

  private let descriptor: FetchDescriptor<Element>
  private let result: ([Element]) -> Result
  @Environment(\.modelContext) private var context: ModelContext
  @State private var storage: Storage = Storage()

  /// The models. Outside a view on screen there are none.
  public var wrappedValue: Result { result(storage.observer?.models ?? []) }

  /// The context that the query fetches from.
  public var modelContext: ModelContext { context }

  /// Why the latest fetch failed, if it did.
  public var fetchError: (any Error)? { storage.observer?.fetchError }

  /// Follows the environment's context and the query's latest descriptor.
  public func update() {
    if let observer = storage.observer, observer.modelContext === context {
      observer.setDescriptor(descriptor)
    } else {
      storage.observer = ResultsObserver(live: descriptor, in: context)
    }
  }
}

extension Query: ComparableInput {
  package func isSameInput(as other: Self) -> Bool {
    descriptor == other.descriptor && _storage.isSameInput(as: other._storage)
  }
}

// Nothing is animated on Linux, so `transaction` and `animation` have no effect.
extension Query where Result == [Element] {
  /// Fetches what `descriptor` describes.
  public init(_ descriptor: FetchDescriptor<Element>, transaction: Transaction? = nil) {
    self.descriptor = descriptor
    result = { $0 }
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
    self.init(filter: filter, sort: [SortDescriptor(sendable(keyPath), order: order)])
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
    self.init(filter: filter, sort: [SortDescriptor(sendable(keyPath), order: order)])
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
    self.init(filter: filter, sort: [SortDescriptor(sendable(keyPath), order: order)])
  }

  /// Fetches the models that match `filter`, sorted by a flag, false first.
  public init(
    filter: Predicate<Element>? = nil, sort keyPath: KeyPath<Element, Bool>,
    order: SortOrder = .forward, animation: Animation
  ) {
    self.init(filter: filter, sort: keyPath, order: order)
  }
}

/// Apple's initialisers take any key path, and one to a model's property captures nothing.
private func sendable<Root, Value>(_ keyPath: KeyPath<Root, Value>) -> any KeyPath<Root, Value>
  & Sendable
{
  unsafeBitCast(keyPath, to: (any KeyPath<Root, Value> & Sendable).self)
}
