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
    let layout: RowLayout = type.rowLayout
    self.init(try Self.instantiate(type, from: row), viewedAs: type)
    if !layout.isPlain {
      try loadInitializedConstants(from: row)
      if type.needsResetting { try resetDefaults() }
    }
    if try !row.read(layout.scalars, into: address(at: 0)) { try loadEachScalar(from: row) }
    for field in layout.decoded {
      try field.attribute.load(from: row, into: address(at: field.offset))
    }
    for field in layout.references {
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
    self.init(try Self.instantiate(type, from: ValuesRow(row)), type)
    try loadInitializedConstants(from: ValuesRow(row))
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

  /// Makes an instance that has the constants that its initialiser assigns, and nothing else yet.
  @inline(__always)
  private static func instantiate(_ type: _ModelType, from row: any StoreRow) throws -> AnyObject {
    let (loading, modelClass): (ThreadLocal, any PersistentModel.Type) = (
      _ModelType.loadingClass, type.rowLayout.modelClass
    )
    let outer: Int = loading.value
    loading.value = Int(bitPattern: ObjectIdentifier(modelClass))
    defer {
      loading.value = outer
      extendLifetime(row)
    }
    return try modelClass.init(_loading: _ConstantReader(type: type, row: row))
  }

  /// No code has seen the instance yet, so none can have kept a constant's initial value.
  @inline(never)
  private func loadInitializedConstants(from row: any StoreRow) throws {
    for constant in type.initializedConstants {
      try constant.declaration.loadConstant?(row, constant, address(at: constant.offset))
    }
  }

  /// For a row in which a required attribute is null, and so gets its default.
  @inline(never)
  private func loadEachScalar(from row: any StoreRow) throws {
    for field in type.attributeFields where field.scalar != nil {
      try field.attribute.load(from: row, into: address(at: field.offset))
    }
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
