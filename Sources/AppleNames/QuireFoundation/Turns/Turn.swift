import Foundation

/// One stretch of work on the main queue. It ends when a renderer's action returns, or else when
/// the queue next runs.
///
/// The engine and the views meet here without knowing each other: live queries, undo groups and
/// autosave wait for the end of a turn, and renderers announce it.
package enum Turn {
  // Touched on the main queue only, by code that the compiler cannot tell is there.
  private nonisolated(unsafe) static var closing: [() -> Void] = []
  private nonisolated(unsafe) static var following: [() -> Void] = []
  private nonisolated(unsafe) static var lastChances: [ObjectIdentifier: () -> Void] = [:]

  private static let mainQueueMark: DispatchSpecificKey<Bool> = {
    let key: DispatchSpecificKey<Bool> = DispatchSpecificKey()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()

  /// Whether the caller is on the main queue, which under an asynchronous `main` has no thread of
  /// its own.
  package static var isOnMainQueue: Bool {
    DispatchQueue.getSpecific(key: mainQueueMark) != nil || Thread.isMainThread
  }

  /// Runs `work` when the current turn ends. Call it on the main queue.
  package static func atEnd(_ work: @escaping () -> Void) {
    if closing.isEmpty { DispatchQueue.main.async { end() } }
    closing.append(work)
  }

  /// Runs `work` soon after the current turn, without delaying its render. Call it on the main
  /// queue.
  package static func afterwards(_ work: @escaping () -> Void) {
    if following.isEmpty { DispatchQueue.main.async { finish() } }
    following.append(work)
  }

  /// Ends the current turn. A renderer calls this after each action and before each render.
  package static func end() {
    drain { exchange(&closing, with: []) }
  }

  /// Ends the current turn and does the work that would follow it, such as autosave.
  package static func finish() {
    drain {
      end()
      return exchange(&following, with: [])
    }
  }

  /// Keeps one piece of work for each owner until `quit()`. Call it on the main queue.
  package static func beforeQuitting(for owner: ObjectIdentifier, _ work: @escaping () -> Void) {
    lastChances[owner] = work
  }

  /// Finishes the turn and tries failed autosaves once more. A renderer calls this before the
  /// program quits.
  package static func quit() {
    finish()
    for work in exchange(&lastChances, with: [:]).values { work() }
  }

  private static func drain(_ take: () -> [() -> Void]) {
    while case let batch = take(), !batch.isEmpty {
      for work in batch { work() }
    }
  }
}
