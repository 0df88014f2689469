@_spi(Reflection) import Swift

/// A stored property of a struct.
struct StoredField {
  let offset: Int
  let type: any Any.Type

  /// The stored properties of a struct or tuple, private ones included. Other types have none.
  static func all(of type: any Any.Type) -> [StoredField] {
    // Reflection gives the kind of a field's type only, so this asks about a field.
    func isStructOrTuple<Value>(_: Value.Type) -> Bool {
      _forEachField(of: (Value, Void).self) { _, _, _, kind in kind == .struct || kind == .tuple }
    }
    guard _openExistential(type, do: isStructOrTuple) else { return [] }
    var fields: [StoredField] = []
    _forEachField(of: type) { _, offset, type, _ in
      fields.append(StoredField(offset: offset, type: type))
      return true
    }
    return fields
  }
}

/// Remembers what was worked out once, for any thread.
final class Cache<Key: Hashable, Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var values: [Key: Value] = [:]

  func value(for key: Key, _ make: () -> Value) -> Value {
    if let value: Value = lock.withLock({ values[key] }) { return value }
    let value: Value = make()
    lock.withLock { values[key] = value }
    return value
  }
}
