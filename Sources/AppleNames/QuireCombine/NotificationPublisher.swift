import Foundation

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
