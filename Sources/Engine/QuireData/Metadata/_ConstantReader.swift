import QuireStore

/// Gives a model that is being loaded the values of its `let` properties.
public struct _ConstantReader {
  unowned(unsafe) let type: _ModelType
  let row: any StoreRow

  public func read<Value>(_ slot: Int) throws -> Value {
    let attribute: AttributeProperty = type.attribute(slot)
    var value: Value? = nil
    try withUnsafeMutablePointer(to: &value) { try attribute.load(from: row, into: $0) }
    return value.unsafelyUnwrapped
  }
}
