import Foundation
import Synchronization

/// Something that a container did on the way to its store.
public struct LogEntry: Sendable, CustomStringConvertible {
  /// What an entry records.
  public struct Kind: Hashable, Sendable {
    private let name: String

    /// An SQL statement ran.
    public static let statement: Kind = Kind(name: "statement")
    /// A filter or a sort was evaluated in memory, because SQL cannot express it.
    public static let memoryFallback: Kind = Kind(name: "memoryFallback")
  }

  /// What this entry records.
  public let kind: Kind
  /// The SQL, without its bound values; or what fell back to memory, and why.
  public let description: String
}

/// Passes entries to a handler, at the cost of one atomic load while there is none.
package final class StatementLog: @unchecked Sendable {
  private let isOn: Atomic<Bool> = Atomic(false)
  private let lock: NSLock = NSLock()
  private var current: (@Sendable (LogEntry) -> Void)?

  package init() {}

  package var handler: (@Sendable (LogEntry) -> Void)? {
    get { lock.withLock { current } }
    set {
      lock.withLock { current = newValue }
      isOn.store(newValue != nil, ordering: .relaxed)
    }
  }

  package func record(_ kind: LogEntry.Kind, _ text: @autoclosure () -> String) {
    guard isOn.load(ordering: .relaxed) else { return }
    handler?(LogEntry(kind: kind, description: text()))
  }
}
