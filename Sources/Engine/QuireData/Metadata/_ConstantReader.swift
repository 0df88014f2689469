import QuireStore

/// Gives a model that is being loaded the values of its `let` properties.
public struct _ConstantReader {
  unowned(unsafe) let type: _ModelType
  /// It outlives the initialiser.
  unowned(unsafe) let row: any StoreRow

  public func read<Value>(_ slot: Int) throws -> Value {
    try type.attribute(type.firstSlot + slot).value(in: row)
  }

  /// The reader for the superclass's initialiser, which runs next and skips its defaults.
  public func forSuperclass() -> _ConstantReader {
    let superclass: _ModelType = type.superclass ?? type
    _ModelType.loadingClass.value = Int(bitPattern: superclass.classIdentifier)
    return _ConstantReader(type: superclass, row: row)
  }
}
