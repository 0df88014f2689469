/// Marks out the engine's operations on one context, such as an insertion, a fetch or a save.
///
/// One thread at a time is inside, and the program's observers and handlers are called only after
/// the outermost operation has ended. So they never see half a change, and may make their own.
final class OperationScope {
  private enum Call {
    case observers(ObservationGroup, ObservationGroup.Path)
    case closure(() -> Void)
  }

  let scheduler: Scheduler = Scheduler()
  private let lock: ContextLock = ContextLock()
  @exclusivity(unchecked) private var depth: Int = 0
  @exclusivity(unchecked) private var calls: [Call] = []
  /// How many outermost operations have ended, which shows whether any ran between two moments.
  @exclusivity(unchecked) private(set) var completedCount: Int = 0

  var isRunning: Bool { depth > 0 }

  @inline(__always)
  func perform<Result>(_ body: () throws -> Result) rethrows -> Result {
    begin()
    defer { end() }
    return try body()
  }

  /// Runs work that the program did not ask for at this moment, and so cannot keep clear of.
  func performInBackground(_ work: () -> Void) {
    lock.enter(asBackgroundWork: true)
    defer { lock.leave() }
    work()
  }

  func notifyLater(_ group: ObservationGroup, of path: ObservationGroup.Path) {
    calls.append(.observers(group, path))
  }

  /// Runs `work` when the outermost operation has ended, or now if there is none.
  func afterwards(_ work: @escaping () -> Void) {
    if isRunning { calls.append(.closure(work)) } else { work() }
  }

  /// For an operation that does not fit in one call. `end()` must follow on the same thread.
  func begin() {
    scheduler.willUse()
    lock.enter()
    depth += 1
  }

  func end() {
    depth -= 1
    guard depth == 0 else { return lock.leave() }
    completedCount &+= 1
    if calls.isEmpty { return lock.leave() }
    let due: [Call] = exchange(&calls, with: [])
    lock.leave()
    for call in due {
      switch call {
      case .observers(let group, let path): group.withMutation(of: path) {}
      case .closure(let work): work()
      }
    }
  }
}
