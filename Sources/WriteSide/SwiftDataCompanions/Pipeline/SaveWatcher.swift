import Foundation
import SwiftData

/// Notes whether a context saves while this exists.
final class SaveWatcher: @unchecked Sendable {
  /// The notification is posted on the thread that saves, which is the one that reads this.
  private(set) var hasSaved: Bool = false
  private var observer: (any NSObjectProtocol)?

  init(_ context: ModelContext) {
    observer = NotificationCenter.default.addObserver(
      forName: ModelContext.didSave, object: context, queue: nil
    ) { [weak self] _ in self?.hasSaved = true }
  }

  deinit {
    observer.map(NotificationCenter.default.removeObserver)
  }
}
