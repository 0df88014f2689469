import QuireFoundation
import Synchronization

/// Runs work later, where a context is being used: on the main queue or on an actor. A context that
/// is used from a plain thread or task has no such place, and nothing runs unless it is called.
final class Scheduler {
  /// Work that is handed back to the isolation that it came from.
  struct Work: @unchecked Sendable {
    let run: () -> Void
  }

  typealias Hop = @Sendable (Work) -> Void

  /// Gets to the context's actor from any thread. Nil for the main queue, or for nowhere.
  private(set) var actorHop: Hop?

  /// Guards `queued`, and is held while that work runs.
  private let lock: NSRecursiveLock = NSRecursiveLock()
  private let isWorkQueued: Atomic<Bool> = Atomic(false)
  private var queued: (work: () -> Void, cancel: () -> Void)?

  var hasTurns: Bool { actorHop != nil || Turn.isOnMainQueue }

  /// Gets from any thread to where the caller is now.
  var hop: Hop? {
    guard actorHop == nil, Turn.isOnMainQueue else { return actorHop }
    return { work in
      if Turn.isOnMainQueue {
        Turn.atEnd(work.run)
      } else {
        DispatchQueue.main.async { work.run() }
      }
    }
  }

  func bind(to worker: SerialWorker) {
    actorHop = { work in worker.async { work.run() } }
  }

  func bind(to actor: (any Actor)?) {
    guard let actor, actorHop == nil, actor !== MainActor.shared else { return }
    let reference: WeakActor = WeakActor(actor: actor)
    actorHop = { work in Task { if let actor = reference.actor { await Self.run(work, on: actor) } }
    }
  }

  /// Returns false if there are no turns here.
  func atEndOfTurn(_ work: @escaping () -> Void) -> Bool {
    hop.map { $0(Work(run: work)) } != nil
  }

  /// Runs `work` soon after the turn. It calls `cancel` instead if there are no turns here, or if
  /// the context leaves the main queue first.
  func afterTurn(_ work: @escaping () -> Void, cancel: @escaping () -> Void) {
    guard actorHop == nil, Turn.isOnMainQueue else {
      if !atEndOfTurn(work) { cancel() }
      return
    }
    lock.withLock { queued = (work, cancel) }
    isWorkQueued.store(true, ordering: .releasing)
    Turn.afterwards(runQueuedWork)
  }

  /// Does now what `afterTurn` has queued, if this is the main queue.
  func runQueuedWork() {
    guard Turn.isOnMainQueue else { return }
    lock.withLock {
      exchange(&queued, with: nil)?.work()
      isWorkQueued.store(queued != nil, ordering: .releasing)
    }
  }

  /// A program may fill a context on the main thread and then use it from a task, as tests do. Work
  /// that is still queued there must not run beside that.
  @inline(__always)
  func willUse() {
    guard isWorkQueued.load(ordering: .acquiring), !Turn.isOnMainQueue else { return }
    lock.withLock {
      exchange(&queued, with: nil)?.cancel()
      isWorkQueued.store(false, ordering: .releasing)
    }
  }

  private struct WeakActor: Sendable {
    weak var actor: (any Actor)?
  }

  private static func run(_ work: Work, on actor: isolated any Actor) { work.run() }
}
