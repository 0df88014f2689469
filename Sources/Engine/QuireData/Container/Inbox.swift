import QuireStore

/// The saves that one context has not taken in yet. Any thread may deliver to it.
final class Inbox: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  /// By store.
  private var news: [Int: ChangeSet] = [:]
  private var alarm: (@Sendable () -> Void)?
  private var isRinging: Bool = false

  func deliver(_ changes: ChangeSet, from storeIndex: Int) {
    putBack([storeIndex: changes])
    ring()
  }

  func take() -> [Int: ChangeSet]? {
    lock.withLock { news.isEmpty ? nil : exchange(&news, with: [:]) }
  }

  func putBack(_ changes: [Int: ChangeSet]) {
    lock.withLock {
      for (index, set) in changes { news[index, default: ChangeSet()].formUnion(set) }
    }
  }

  /// Sets what to call when there may be news. It is not called again before `didWake()`.
  func setAlarm(_ alarm: @escaping @Sendable () -> Void) {
    lock.withLock { self.alarm = alarm }
  }

  func ring() {
    let alarm: (@Sendable () -> Void)? = lock.withLock {
      self.alarm == nil || exchange(&isRinging, with: true) ? nil : self.alarm
    }
    alarm?()
  }

  func didWake() {
    lock.withLock { isRinging = false }
  }
}
