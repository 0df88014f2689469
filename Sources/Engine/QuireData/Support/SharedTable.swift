/// A dictionary that any thread may use.
final class SharedTable<Key: Hashable, Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var values: [Key: Value] = [:]

  subscript(key: Key) -> Value? {
    get { lock.withLock { values[key] } }
    set { lock.withLock { values[key] = newValue } }
  }
}
