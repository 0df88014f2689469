import Foundation

extension NotificationCenter {
  /// The notifications posted from the sequence's creation on, in order.
  public final class Notifications: AsyncSequence, @unchecked Sendable {
    /// Waits for each notification. It ends when its task is cancelled.
    public struct Iterator: AsyncIteratorProtocol {
      fileprivate let source: Notifications
      fileprivate var deliveries: AsyncStream<Delivery>.Iterator

      public mutating func next() async -> Notification? { await next(isolation: #isolation) }

      public mutating func next(isolation actor: isolated (any Actor)?) async -> Notification? {
        await deliveries.next(isolation: actor)?.notification
      }
    }

    fileprivate struct Delivery: @unchecked Sendable {
      let notification: Notification
    }

    private let center: NotificationCenter
    private let observer: any NSObjectProtocol
    private let deliveries: AsyncStream<Delivery>

    fileprivate init(center: NotificationCenter, name: Notification.Name, object: AnyObject?) {
      let (stream, continuation): (AsyncStream<Delivery>, AsyncStream<Delivery>.Continuation) =
        AsyncStream.makeStream()
      self.center = center
      deliveries = stream
      observer = center.addObserver(forName: name, object: object, queue: nil) {
        continuation.yield(Delivery(notification: $0))
      }
    }

    deinit { center.removeObserver(observer) }

    public func makeAsyncIterator() -> Iterator {
      Iterator(source: self, deliveries: deliveries.makeAsyncIterator())
    }
  }

  /// The notifications called `name`, from `object` if one is given.
  public func notifications(named name: Notification.Name, object: AnyObject? = nil)
    -> Notifications
  {
    Notifications(center: self, name: name, object: object)
  }
}
