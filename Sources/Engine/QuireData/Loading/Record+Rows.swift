import QuireStore

// Making an unmanaged instance from a row's values.
extension Record {
  private final class ValuesRow: StoreRow {
    private let values: [StoreValue]

    init(_ values: [StoreValue]) {
      self.values = values
    }

    func value(at column: Int, as type: ValueType) -> StoreValue { values[column - 1] }
  }

  @inline(__always)
  init(_ type: _ModelType, from row: any StoreRow) throws {
    self.init(try type.instantiate(from: row), type)
    if type.needsResetting { try resetDefaults() }
    for field in type.attributeFields {
      let address: UnsafeMutableRawPointer = address(at: field.offset)
      if try field.scalar?.write(row.value(at: field.column, as: field.type), to: address) == true {
        continue
      }
      if !field.attribute.isConstant, !field.attribute.isLazy {
        try field.attribute.load(from: row, into: address)
      }
    }
    for field in type.referenceFields {
      address(at: field.offset).assumingMemoryBound(to: LinkSlot.self).pointee.targetKey =
        .stored(try row.key(at: field.column))
    }
  }

  /// There is a value for each of the type's `loadedProperties`.
  init(_ type: _ModelType, values: [StoreValue]) throws {
    try self.init(type, from: ValuesRow(values))
  }

  /// An instance with some values, and with defaults in the other attributes that have one.
  init(sampleOf type: _ModelType, values: [AttributeProperty: StoreValue]) throws {
    let row: [StoreValue] = type.loadedProperties.map { index in
      (type.properties[index] as? AttributeProperty).flatMap { values[$0] } ?? .null
    }
    self.init(try type.instantiate(from: ValuesRow(row)), type)
    for attribute in type.attributes + type.ephemerals where !attribute.isConstant {
      try? attribute.decode(values[attribute] ?? .null, into: self[attribute].address)
    }
  }

  /// An instance to take this model's row, with other values for some of its constants.
  func successor(constants: [AttributeProperty: StoreValue]) throws -> Record {
    let values: [StoreValue] = try type.loadedProperties.map { index in
      guard let attribute = type.properties[index] as? AttributeProperty else { return .null }
      return try constants[attribute] ?? self[attribute].shownValue() ?? .null
    }
    return try Record(type, values: values)
  }

  /// Loading skips defaults, which an ephemeral attribute needs, except in a class with `init`
  /// accessors, where they would hide what is not loaded yet.
  private func resetDefaults() throws {
    for attribute in type.attributes where attribute.isLazy {
      attribute.codec.clearField(self[attribute].address)
    }
    for attribute in type.ephemerals { try attribute.assignDefault(to: self[attribute].address) }
    for relationship in type.relationships { self[relationship].unload() }
  }
}
