import QuireFoundation

/// A publisher that passes on the values it is sent.
public final class PassthroughSubject<Output, Failure: Error>: Publisher {
  private typealias Subscriber = Locked<((Output) -> Void)?>

  private let subscribers: Locked<[Subscriber]> = Locked([])

  /// Creates a subject with no subscribers.
  public init() {}

  /// Passes `input` to each subscriber, in the order that they subscribed.
  public func send(_ input: Output) {
    for subscriber in subscribers.withValue({ $0 }) { subscriber.withValue { $0 }?(input) }
  }

  /// Signals each subscriber.
  public func send() where Output == Void {
    send(())
  }

  public func _subscribe(_ receive: @escaping (Output) -> Void) -> AnyCancellable {
    let subscriber: Subscriber = Subscriber(receive)
    subscribers.withValue { $0.append(subscriber) }
    return AnyCancellable { [subscribers] in
      subscribers.withValue { $0.removeAll { $0 === subscriber } }
      // A send that is under way still has the old list.
      _ = subscriber.withValue { $0.take() }
    }
  }
}

/// A publisher that holds a value, and gives a new subscriber that value first.
public final class CurrentValueSubject<Output, Failure: Error>: Publisher {
  private let current: Locked<Output>
  private let changes: PassthroughSubject<Output, Failure> = PassthroughSubject()

  /// Creates a subject that holds `value`.
  public init(_ value: Output) {
    current = Locked(value)
  }

  /// The latest value. Setting it publishes it.
  public var value: Output {
    get { current.withValue { $0 } }
    set { send(newValue) }
  }

  /// Holds and publishes `input`.
  public func send(_ input: Output) {
    _ = current.withValue { exchange(&$0, with: input) }
    changes.send(input)
  }

  public func _subscribe(_ receive: @escaping (Output) -> Void) -> AnyCancellable {
    let subscription: AnyCancellable = changes._subscribe(receive)
    receive(value)
    return subscription
  }
}
