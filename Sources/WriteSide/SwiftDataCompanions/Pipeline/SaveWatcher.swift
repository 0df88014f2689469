import Foundation
import SwiftData

/// Calls a function before or after each save of a context, while this exists.
final class SaveWatcher: @unchecked Sendable {
  /// A notification is posted on the thread that saves, which is the one that made this.
  private let action: () -> Void
  private var observer: (any NSObjectProtocol)?

  init(_ name: Notification.Name, of context: ModelContext, action: @escaping () -> Void) {
    self.action = action
    observer = NotificationCenter.default.addObserver(forName: name, object: context, queue: nil) {
      [weak self] _ in self?.action()
    }
  }

  deinit {
    observer.map(NotificationCenter.default.removeObserver)
  }
}
