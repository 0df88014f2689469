/// A dictionary that does not keep its values alive, and does not grow with those that have gone.
struct WeakTable<Key: Hashable & Sendable, Value: AnyObject> {
  private struct Entry {
    weak var value: Value?
  }

  private var entries: [Key: Entry] = [:]
  private var sweepThreshold: Int = 32

  subscript(key: Key) -> Value? {
    get { entries.isEmpty ? nil : entries[key]?.value }
    set {
      if entries.count >= sweepThreshold {
        entries = entries.filter { $0.value.value != nil }
        sweepThreshold = max(32, entries.count * 2)
      }
      entries[key] = newValue.map(Entry.init)
    }
  }

  /// The value for a key, which is made if there is none.
  mutating func value(for key: Key, default make: @autoclosure () -> Value) -> Value {
    if let value = self[key] { return value }
    let value: Value = make()
    self[key] = value
    return value
  }
}
