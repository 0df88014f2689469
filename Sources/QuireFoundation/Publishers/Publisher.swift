import Foundation

/// A source of values over time.
///
/// This is the part of Combine that view models use. Publishers never fail or finish, and there is
/// no back pressure.
public protocol Publisher<Output, Failure> {
  associatedtype Output
  associatedtype Failure: Error

  /// Calls `receive` with each value until the result is cancelled or released.
  func _subscribe(_ receive: @escaping (Output) -> Void) -> AnyCancellable
}

/// A publisher whose concrete type is hidden.
public struct AnyPublisher<Output, Failure: Error>: Publisher {
  private let subscribe: (@escaping (Output) -> Void) -> AnyCancellable

  init(subscribe: @escaping (@escaping (Output) -> Void) -> AnyCancellable) {
    self.subscribe = subscribe
  }

  /// Wraps `publisher`.
  public init(_ publisher: some Publisher<Output, Failure>) {
    subscribe = publisher._subscribe
  }

  public func _subscribe(_ receive: @escaping (Output) -> Void) -> AnyCancellable {
    subscribe(receive)
  }
}

extension Publisher where Failure == Never {
  /// Calls `receiveValue` with each value until the result is cancelled or released.
  public func sink(receiveValue: @escaping (Output) -> Void) -> AnyCancellable {
    _subscribe(receiveValue)
  }

  /// Assigns each value to a property of `object`, which the subscription retains.
  public func assign<Root>(
    to keyPath: ReferenceWritableKeyPath<Root, Output>, on object: Root
  ) -> AnyCancellable {
    sink { object[keyPath: keyPath] = $0 }
  }
}

extension Publisher {
  /// Hides the publisher's type.
  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> { AnyPublisher(self) }

  /// Publishes the results of `transform` that are not nil.
  public func compactMap<T>(_ transform: @escaping (Output) -> T?) -> AnyPublisher<T, Failure> {
    AnyPublisher { receive in _subscribe { transform($0).map(receive) } }
  }

  /// Publishes the results of `transform`.
  public func map<T>(_ transform: @escaping (Output) -> T) -> AnyPublisher<T, Failure> {
    compactMap { .some(transform($0)) }
  }

  /// Publishes the values that `isIncluded` accepts.
  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    compactMap { isIncluded($0) ? .some($0) : .none }
  }

  /// Skips the first `count` values.
  public func dropFirst(_ count: Int = 1) -> AnyPublisher<Output, Failure> {
    filter(startingFrom: 0) { seen, _ in
      seen += 1
      return seen > count
    }
  }

  /// Skips each value that equals the one before it.
  public func removeDuplicates() -> AnyPublisher<Output, Failure> where Output: Equatable {
    filter(startingFrom: Output?.none) { last, value in exchange(&last, with: value) != value }
  }

  /// Delivers each value on `queue`.
  public func receive(on queue: DispatchQueue) -> AnyPublisher<Output, Failure> {
    AnyPublisher { receive in
      // Values that are still queued when the subscription ends find no subscriber here.
      let relay: PassthroughSubject<Output, Never> = PassthroughSubject()
      let subscriptions: [AnyCancellable] = [
        relay.sink(receiveValue: receive),
        _subscribe { value in
          nonisolated(unsafe) let deliver: () -> Void = { relay.send(value) }
          queue.async { deliver() }
        },
      ]
      return AnyCancellable { for subscription in subscriptions { subscription.cancel() } }
    }
  }

  /// Filters with state that each subscriber has its own copy of.
  private func filter<State>(
    startingFrom initial: State, _ isIncluded: @escaping (inout State, Output) -> Bool
  ) -> AnyPublisher<Output, Failure> {
    AnyPublisher { receive in
      let state: Locked<State> = Locked(initial)
      return filter { value in state.withValue { isIncluded(&$0, value) } }._subscribe(receive)
    }
  }
}

extension NotificationCenter {
  /// A publisher of notifications.
  public typealias Publisher = AnyPublisher<Notification, Never>

  /// Publishes the notifications called `name`, from `object` if one is given.
  public func publisher(for name: Notification.Name, object: AnyObject? = nil) -> Publisher {
    Publisher { receive in
      nonisolated(unsafe) let receive: (Notification) -> Void = receive
      let observer: any NSObjectProtocol =
        self.addObserver(forName: name, object: object, queue: nil) { receive($0) }
      return AnyCancellable { self.removeObserver(observer) }
    }
  }
}
