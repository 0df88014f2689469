import QuireStore

/// The saves that one context has not taken in yet. Any thread may deliver to it.
final class ChangeInbox: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  /// By store.
  private var externalChanges: [Int: ChangeSet] = [:]
  private var onChange: (@Sendable () -> Void)?
  private var isSignalled: Bool = false
  /// How many saves are still telling their own observers.
  private var suspensions: Int = 0

  func add(_ changes: [Int: ChangeSet]) {
    lock.withLock {
      for (index, set) in changes { externalChanges[index, default: ChangeSet()].formUnion(set) }
    }
  }

  /// - Parameter isWake: Whether a signal is the reason. Nothing is then taken while signals are
  ///   suspended, which they may have been since. Another signal follows.
  func take(isWake: Bool) -> [Int: ChangeSet] {
    lock.withLock { isWake && suspensions > 0 ? [:] : exchange(&externalChanges, with: [:]) }
  }

  /// What `take` would give.
  var contents: [Int: ChangeSet] { lock.withLock { externalChanges } }

  /// Sets what `signal()` calls. It is not called again before `acknowledge()`.
  func setOnChange(_ onChange: @escaping @Sendable () -> Void) {
    lock.withLock { self.onChange = onChange }
  }

  /// Says that there may be changes to take.
  func signal() {
    let onChange: (@Sendable () -> Void)? = lock.withLock {
      self.onChange == nil || suspensions > 0 || exchange(&isSignalled, with: true)
        ? nil : self.onChange
    }
    onChange?()
  }

  func acknowledge() {
    lock.withLock { isSignalled = false }
  }

  func suspendSignals() {
    lock.withLock { suspensions += 1 }
  }

  func resumeSignals() {
    lock.withLock { suspensions -= 1 }
    signal()
  }
}
