import QuireStore

/// What the row loops need of one property, as plain bits. Reading it from the `Property` would
/// retain and release that for every field of every row, which costs more than the field.
struct RowField {
  let offset: Int
  let index: Int
  let column: Int
  let type: ValueType
  /// Nil for a constant or lazy attribute, and for a relationship.
  let scalar: CommonScalar?
  /// Properties live as long as the process.
  unowned(unsafe) let property: Property

  init(_ property: Property) {
    (offset, index, column, type) = (
      property.offset, property.index, property.column, property.valueType
    )
    scalar = (property as? AttributeProperty).flatMap { $0.isLazy ? nil : $0.scalar }
    self.property = property
  }

  var attribute: AttributeProperty { unsafeDowncast(property, to: AttributeProperty.self) }

  /// A table that is never freed, as its type never is.
  static func table<Element>(_ elements: [Element]) -> UnsafeBufferPointer<Element> {
    let table: UnsafeMutableBufferPointer<Element> = .allocate(capacity: elements.count)
    _ = table.initialize(from: elements)
    return UnsafeBufferPointer(table)
  }
}

/// All that loading a row needs of its class, as plain bits for the same reason.
struct RowLayout {
  let modelClass: any PersistentModel.Type
  /// Whether an instance needs no more than the fields below.
  let isPlain: Bool
  let scalars: UnsafeBufferPointer<ScalarColumn>
  /// The other variables that a fetch reads.
  let decoded: UnsafeBufferPointer<RowField>
  let references: UnsafeBufferPointer<RowField>

  init(
    _ modelClass: any PersistentModel.Type, attributes: [AttributeProperty],
    toOnes: [RelationshipProperty], isPlain: Bool
  ) {
    let fields: [RowField] = attributes.filter { !$0.isConstant && !$0.isLazy }.map(RowField.init)
    (self.modelClass, self.isPlain) = (modelClass, isPlain)
    scalars = RowField.table(
      fields.compactMap { field in
        field.scalar.map { ScalarColumn(column: field.column, offset: field.offset, scalar: $0) }
      })
    (decoded, references) = (
      RowField.table(fields.filter { $0.scalar == nil }), RowField.table(toOnes.map(RowField.init))
    )
  }
}
