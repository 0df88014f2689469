import QuireFoundation

/// An activity that can be stopped.
public protocol Cancellable {
  /// Stops the activity.
  func cancel()
}

/// A subscription that ends when it is cancelled or released.
public final class AnyCancellable: Cancellable, Hashable {
  private let action: Locked<(() -> Void)?>

  /// Creates a subscription that calls `cancel` once, when it ends.
  public init(_ cancel: @escaping () -> Void) {
    action = Locked(cancel)
  }

  /// Wraps another cancellable activity.
  public convenience init(_ canceller: some Cancellable) {
    self.init(canceller.cancel)
  }

  convenience init(all subscriptions: [AnyCancellable]) {
    self.init { for subscription in subscriptions { subscription.cancel() } }
  }

  deinit {
    cancel()
  }

  public func cancel() {
    action.withValue { $0.take() }?()
  }

  /// Keeps the subscription alive in `set`.
  public func store(in set: inout Set<AnyCancellable>) {
    set.insert(self)
  }

  /// Keeps the subscription alive in `collection`.
  public func store(in collection: inout some RangeReplaceableCollection<AnyCancellable>) {
    collection.append(self)
  }

  public static func == (lhs: AnyCancellable, rhs: AnyCancellable) -> Bool { lhs === rhs }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(ObjectIdentifier(self))
  }
}
