import Foundation
import QuireFoundation

/// A place to run work: a dispatch queue or a run loop.
public protocol Scheduler {
  func _schedule(after delay: TimeInterval, _ action: @escaping @Sendable () -> Void)
}

extension DispatchQueue: Scheduler {
  public func _schedule(after delay: TimeInterval, _ action: @escaping @Sendable () -> Void) {
    // Work with a deadline, even a past one, may run out of order.
    delay > 0 ? asyncAfter(deadline: .now() + delay, execute: action) : async(execute: action)
  }
}

extension RunLoop: Scheduler {
  public func _schedule(after delay: TimeInterval, _ action: @escaping @Sendable () -> Void) {
    // A test serves the main queue, but may never run the main run loop.
    guard self !== RunLoop.main else { return DispatchQueue.main._schedule(after: delay, action) }
    guard delay > 0 else { return perform(action) }
    add(Timer(timeInterval: delay, repeats: false) { _ in action() }, forMode: .default)
  }
}

/// A length of time, written as a number of seconds or as `.milliseconds(300)`.
public struct _SchedulerInterval: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, Sendable {
  fileprivate let seconds: TimeInterval

  public init(floatLiteral seconds: TimeInterval) { self.seconds = seconds }

  public init(integerLiteral seconds: Int) { self.seconds = TimeInterval(seconds) }

  public static func seconds(_ count: Double) -> Self { Self(floatLiteral: count) }

  public static func seconds(_ count: Int) -> Self { Self(integerLiteral: count) }

  public static func milliseconds(_ count: Int) -> Self { seconds(Double(count) / 1000) }
}

extension Publisher {
  /// Delivers each value on `scheduler`.
  public func receive(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    deliver(on: scheduler, after: 0, onlyLatest: false)
  }

  /// Delivers a value on `scheduler` once `interval` has passed without another.
  public func debounce(
    for interval: _SchedulerInterval, scheduler: some Scheduler
  ) -> AnyPublisher<Output, Failure> {
    deliver(on: scheduler, after: interval.seconds, onlyLatest: true)
  }

  /// Delivers each value on `scheduler` after `interval`.
  public func delay(for interval: _SchedulerInterval, scheduler: some Scheduler) -> AnyPublisher<
    Output, Failure
  > {
    deliver(on: scheduler, after: interval.seconds, onlyLatest: false)
  }

  private func deliver(
    on scheduler: some Scheduler, after delay: TimeInterval, onlyLatest: Bool
  ) -> AnyPublisher<Output, Failure> {
    AnyPublisher { receive in
      // Values that are still waiting when the subscription ends find no subscriber here.
      let relay: PassthroughSubject<Output, Never> = PassthroughSubject()
      let count: Locked<Int> = Locked(0)
      return AnyCancellable(all: [
        relay.sink(receiveValue: receive),
        _subscribe { value in
          let earlier: Int = count.withValue { exchange(&$0, with: $0 + 1) }
          nonisolated(unsafe) let send: () -> Void = { relay.send(value) }
          scheduler._schedule(after: delay) {
            if !onlyLatest || count.withValue({ $0 }) == earlier + 1 { send() }
          }
        },
      ])
    }
  }
}
