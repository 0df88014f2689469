/// A source of values over time.
///
/// This is the part of Combine that view models use. Publishers never fail or finish, and there is
/// no back pressure.
public protocol Publisher<Output, Failure> {
  associatedtype Output
  associatedtype Failure: Error

  /// Calls `receive` with each value until the result is cancelled or released.
  func _subscribe(_ receive: @escaping (Output) -> Void) -> AnyCancellable

  /// Differs between publishers of different sources. Nil if that cannot be told.
  var _identity: AnyHashable? { get }
}

extension Publisher {
  public var _identity: AnyHashable? {
    Self.self is AnyClass ? ObjectIdentifier(self as AnyObject) : nil
  }
}

/// A publisher of one value, which each subscriber gets at once.
public struct Just<Output>: Publisher {
  public typealias Failure = Never

  /// The value.
  public let output: Output

  /// Creates a publisher of `output`.
  public init(_ output: Output) { self.output = output }

  public var _identity: AnyHashable? { output as? AnyHashable }

  public func _subscribe(_ receive: @escaping (Output) -> Void) -> AnyCancellable {
    receive(output)
    return AnyCancellable {}
  }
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
