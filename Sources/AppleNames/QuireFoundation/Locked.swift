import Foundation

/// A value that threads take turns with. Thread Sanitizer understands `NSLock`, unlike `Mutex`.
package final class Locked<Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var value: Value

  package init(_ value: Value) {
    self.value = value
  }

  package func withValue<Result>(_ body: (inout Value) -> Result) -> Result {
    lock.withLock { body(&value) }
  }
}
