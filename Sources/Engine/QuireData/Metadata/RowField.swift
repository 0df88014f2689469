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
  static func table(of properties: [Property]) -> UnsafeBufferPointer<RowField> {
    let table: UnsafeMutableBufferPointer<RowField> = .allocate(capacity: properties.count)
    _ = table.initialize(from: properties.map(RowField.init))
    return UnsafeBufferPointer(table)
  }
}
