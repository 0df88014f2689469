import Foundation

extension Timer {
  /// Publishes the date at an interval. Use it on the main queue, where it publishes.
  public final class TimerPublisher: Publisher, @unchecked Sendable {
    public typealias Failure = Never

    private let interval: TimeInterval
    private let dates: PassthroughSubject<Date, Never> = PassthroughSubject()
    private var source: (any DispatchSourceTimer)?
    private var connectsOnSubscription: Bool = false

    fileprivate init(interval: TimeInterval) { self.interval = interval }

    deinit { stop() }

    /// The publisher itself, so that `timer.upstream.connect().cancel()` stops it.
    public var upstream: TimerPublisher { self }

    /// Starts the timer, which runs until the result is cancelled.
    public func connect() -> any Cancellable {
      if source == nil {
        source = DispatchSource.makeTimerSource(queue: .main)
        source?.schedule(deadline: .now() + interval, repeating: interval)
        source?.setEventHandler { [weak self] in self?.dates.send(.now) }
        source?.activate()
      }
      return Connection(publisher: self)
    }

    /// Has the timer start when something subscribes, and stop when that ends.
    public func autoconnect() -> TimerPublisher {
      connectsOnSubscription = true
      return self
    }

    public func _subscribe(_ receive: @escaping (Date) -> Void) -> AnyCancellable {
      let subscription: AnyCancellable = dates.sink(receiveValue: receive)
      let connection: (any Cancellable)? = connectsOnSubscription ? connect() : nil
      return AnyCancellable {
        subscription.cancel()
        connection?.cancel()
      }
    }

    private func stop() { exchange(&source, with: nil)?.cancel() }

    private struct Connection: Cancellable {
      let publisher: TimerPublisher

      func cancel() { publisher.stop() }
    }
  }

  /// A publisher of the date. It always publishes on the main queue.
  public static func publish(
    every interval: TimeInterval, tolerance: TimeInterval? = nil, on runLoop: RunLoop,
    in mode: RunLoop.Mode
  ) -> TimerPublisher {
    TimerPublisher(interval: max(interval, 0.001))
  }
}
