import QuireStore

extension SchemaChange {
  /// Adds the attribute's column if it is new, and gives old rows a value where they need one.
  func fitAttribute(
    _ id: Int, to property: StoreSchema.Property, of entity: StoreSchema.Entity, type: ValueType
  ) throws {
    let table: String = table(of: id).name
    let stored: Catalog.Attribute? = self[property: id].attribute
    var attribute: Catalog.Attribute =
      stored ?? .init(column: freeColumn(property.name, beside: id), type: type, isRequired: false)
    if stored == nil { try editor?.addColumn(attribute.column, type: type, to: table) }

    if stored == nil || (!property.isOptional && !attribute.isRequired) {
      let makeValue: (() throws -> StoreValue?)? =
        property.makeDefault
        ?? (isCustomStage && !property.isOptional ? property.makePlaceholder : nil)
      if let makeValue {
        try editor?.rewrite(attribute, in: table, where: "IS NULL") { _ in
          try makeValue().flatMap { $0.isNull ? nil : $0 }
        }
      }
      if !property.isOptional, try editor?.hasRows(in: table, withNull: attribute.column) == true {
        throw refusal(
          id, "is required, and some stored rows have no value for it.",
          remedy:
            isCustomStage
            ? "Give it a default value, which didMigrate can then replace."
            : "Give it a default value, make it optional, or fill it in a custom migration stage.")
      }
    }
    if attribute.isRequired == property.isOptional {
      attribute.isRequired = !property.isOptional
      attribute.filler = attribute.isRequired ? try filler(for: property) : nil
    }
    self[property: id].attribute = attribute
  }

  /// Adds the column that lets an index on text match across Unicode spellings.
  func addComposedColumn(to id: Int) throws {
    guard var attribute = self[property: id].attribute, attribute.type == .text,
      attribute.composedColumn == nil
    else { return }
    let column: String = freeColumn(attribute.column + "_composed", beside: id)
    attribute.composedColumn = column
    self[property: id].attribute = attribute
    try editor?.addColumn(column, type: .text, to: table(of: id).name)
    try editor?.rewrite(attribute, in: table(of: id).name, where: "IS NOT NULL") { value in
      value.text.flatMap { $0.composed.hasSameBytes(as: $0) ? nil : value }
    }
  }

  private func filler(for property: StoreSchema.Property) throws -> Filler? {
    guard let first = try property.makeDefault?() ?? property.makePlaceholder(),
      let second = try property.makeDefault?() ?? property.makePlaceholder()
    else { return nil }
    return Filler(first, variesByCall: first != second)
  }
}
