import QuireFoundation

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

  /// Publishes the first `count` values.
  public func prefix(_ count: Int) -> AnyPublisher<Output, Failure> {
    filter(startingFrom: 0) { seen, _ in
      seen += 1
      return seen <= count
    }
  }

  /// Publishes the first value.
  public func first() -> AnyPublisher<Output, Failure> { prefix(1) }

  /// Skips each value that equals the one before it.
  public func removeDuplicates() -> AnyPublisher<Output, Failure> where Output: Equatable {
    filter(startingFrom: Output?.none) { last, value in exchange(&last, with: value) != value }
  }

  /// Publishes the values of both publishers as they come.
  public func merge(with other: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    AnyPublisher { receive in AnyCancellable(all: [_subscribe(receive), other._subscribe(receive)])
    }
  }

  /// Publishes the latest value of each publisher, once both have one.
  public func combineLatest<Other>(
    _ other: some Publisher<Other, Failure>
  ) -> AnyPublisher<(Output, Other), Failure> {
    AnyPublisher { receive in
      let latest: Locked<(Output?, Other?)> = Locked((nil, nil))
      func update(_ change: (inout (Output?, Other?)) -> Void) {
        let pair: (Output?, Other?) = latest.withValue {
          change(&$0)
          return $0
        }
        if case (let first?, let second?) = pair { receive((first, second)) }
      }
      return AnyCancellable(all: [
        _subscribe { value in update { $0.0 = value } },
        other._subscribe { value in update { $0.1 = value } },
      ])
    }
  }

  /// Publishes the latest value of each of three publishers, once all have one.
  public func combineLatest<Second, Third>(
    _ second: some Publisher<Second, Failure>, _ third: some Publisher<Third, Failure>
  ) -> AnyPublisher<(Output, Second, Third), Failure> {
    combineLatest(second).combineLatest(third).map { ($0.0, $0.1, $1) }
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

/// Operators in the spelling of types.
public enum Publishers {
  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// The same as `first.combineLatest(second)`.
  public static func CombineLatest<First, Second, Failure>(
    _ first: some Publisher<First, Failure>, _ second: some Publisher<Second, Failure>
  ) -> AnyPublisher<(First, Second), Failure> { first.combineLatest(second) }

  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// The same as `first.combineLatest(second, third)`.
  public static func CombineLatest3<First, Second, Third, Failure>(
    _ first: some Publisher<First, Failure>, _ second: some Publisher<Second, Failure>,
    _ third: some Publisher<Third, Failure>
  ) -> AnyPublisher<(First, Second, Third), Failure> { first.combineLatest(second, third) }

  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// The same as `first.merge(with: second)`.
  public static func Merge<Output, Failure>(
    _ first: some Publisher<Output, Failure>, _ second: some Publisher<Output, Failure>
  ) -> AnyPublisher<Output, Failure> { first.merge(with: second) }
}
