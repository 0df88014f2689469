/// Runs jobs one at a time, on threads that all workers share and that may block.
///
/// A dispatch queue for each would take a thread for each one that waits for a store.
final class SerialWorker: @unchecked Sendable {
  typealias Job = @Sendable () -> Void

  private static let pool: ThreadPool = ThreadPool(size: 48)
  /// The worker whose job is running on this thread.
  private static let running: ThreadLocal = ThreadLocal()

  private let lock: NSLock = NSLock()
  private var jobs: Queue<Job> = Queue()
  private var isScheduled: Bool = false

  var isCurrent: Bool { Self.running.value == address }

  func async(_ job: @escaping Job) {
    let wasScheduled: Bool = lock.withLock {
      jobs.append(job)
      return exchange(&isScheduled, with: true)
    }
    if !wasScheduled { Self.pool.submit(runNext) }
  }

  private var address: Int { Int(bitPattern: ObjectIdentifier(self)) }

  /// It then goes to the back of the line, so that a busy worker does not keep a thread.
  @Sendable private func runNext() {
    Self.running.value = address
    lock.withLock { jobs.popFirst() }?()
    Self.running.value = 0
    let hasMore: Bool = lock.withLock {
      isScheduled = !jobs.isEmpty
      return isScheduled
    }
    if hasMore { Self.pool.submit(runNext) }
  }
}

/// Starts threads as jobs wait for them, up to a number, and ends those that have long been idle.
private final class ThreadPool: @unchecked Sendable {
  private static let idleSeconds: TimeInterval = 10

  private let size: Int
  /// Guards the rest.
  private let condition: NSCondition = NSCondition()
  private var jobs: Queue<SerialWorker.Job> = Queue()
  private var threadCount: Int = 0
  private var busyCount: Int = 0

  init(size: Int) {
    self.size = size
  }

  func submit(_ job: @escaping SerialWorker.Job) {
    let needsThread: Bool = condition.withLock {
      jobs.append(job)
      condition.signal()
      guard threadCount < min(size, busyCount + jobs.count) else { return false }
      threadCount += 1
      return true
    }
    guard needsThread else { return }
    let thread: Thread = Thread { [self] in while runNext() {} }
    (thread.name, thread.stackSize) = ("Quire.Worker", 8 << 20)
    thread.start()
  }

  /// Returns false if the thread is to end.
  private func runNext() -> Bool {
    let job: SerialWorker.Job? = condition.withLock {
      while jobs.isEmpty, condition.wait(until: .now + Self.idleSeconds) {}
      if jobs.isEmpty { threadCount -= 1 } else { busyCount += 1 }
      return jobs.popFirst()
    }
    guard let job else { return false }
    job()
    condition.withLock { busyCount -= 1 }
    return true
  }
}
