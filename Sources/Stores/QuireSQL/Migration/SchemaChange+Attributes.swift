import QuireStore

extension SchemaChange {
  /// Adds the attribute's column if it is new, and gives old rows a value where they need one.
  ///
  /// It stays required if a newer build has made it so.
  func fitAttribute(
    _ id: Int, to property: StoreSchema.Property, type: ValueType, as matcher: PropertyMatcher
  ) throws {
    let table: String = table(of: id).name
    let stored: Catalog.Attribute? = self[property: id].attribute
    var attribute: Catalog.Attribute =
      stored ?? .init(column: freeColumn(property.name, beside: id), type: type, isRequired: false)
    if stored == nil, let editor {
      try editor.addColumn(attribute.column, type: type, to: table)
      catalog.lineage.lastKeysBefore[id] = try editor.lastKey(in: table)
    }
    self[property: id].attribute = attribute

    let (current, owner): (Catalog.Property, Catalog.Table) = (
      self[property: id], self.table(of: id)
    )
    let filled: Set<String> = try subclassChange.takeValues(
      for: current, declaredAs: property, by: matcher, in: owner)
    let gaining: Set<String> = subclassChange.classesGaining(current, in: owner)
    if !gaining.isEmpty || (!property.isOptional && !attribute.isRequired) {
      let rows: String =
        property.isOptional ? owner.test(of: gaining.subtracting(filled)) : rows(having: id)
      let makeValue: (() throws -> StoreValue?)? =
        property.makeDefault
        ?? (isCustomStage && !property.isOptional ? property.makePlaceholder : nil)
      if let makeValue {
        try editor?.rewrite(attribute, in: table, among: rows, where: "IS NULL") { _, _ in
          try makeValue().flatMap { $0.isNull ? nil : $0 }
        }
      }
      if !property.isOptional,
        try editor?.hasRows(in: table, among: rows, withNull: attribute.column) == true
      {
        throw refusal(
          id, "is required, and some stored rows have no value for it.",
          remedy:
            isCustomStage
            ? "Give it a default value, which didMigrate can then replace."
            : "Give it a default value, make it optional, or fill it in a custom migration stage.")
      }
    }
    if attribute.isRequired == property.isOptional, matcher.isLatest || !property.isOptional {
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
    try editor?.rewrite(attribute, in: table(of: id).name, where: "IS NOT NULL") { _, values in
      values[0].text.flatMap { $0.composed.hasSameBytes(as: $0) ? nil : values[0] }
    }
  }

  /// Gives an attribute another numeric type, which must have each of its values exactly.
  func convert(_ id: Int, to type: ValueType, as property: StoreSchema.Property) throws {
    let old: String = try replaceColumn(of: id, with: type, as: property) { key, stored in
      if let value = stored.exactly(as: type), (try? property.normalize(value)) == value {
        return value
      }
      throw refusal(
        id, "has changed type, and the new one cannot hold the number in row \(key) exactly.",
        remedy: "Choose a wider type, or convert it in a custom migration stage.")
    }
    reserve(old, in: table(of: id).name)
  }

  /// Puts an imported attribute's values in the JSON of its type.
  func adopt(_ id: Int, as property: StoreSchema.Property) throws {
    var reader: ImportedValueReader = ImportedValueReader(property)
    _ = try replaceColumn(of: id, with: .json, as: property) { key, stored in
      do throws(ImportedValueReader.Failure) {
        return try reader.read(stored)
      } catch {
        throw refusal(
          id, "has an imported value, in row \(key), that cannot be read: \(error.reason).",
          remedy: "Give it the type that wrote it, with coding keys that match its members' names.")
      }
    }
    // No build has been reading the old column, so the new one may have its name.
    try renameColumn(of: id, to: property.name)
  }

  /// Returns the name of the column that has gone.
  private func replaceColumn(
    of id: Int, with type: ValueType, as property: StoreSchema.Property,
    transform: (_ key: Int64, StoreValue) throws -> StoreValue
  ) throws -> String {
    guard let old = self[property: id].attribute else { return "" }
    let table: String = table(of: id).name
    var new: Catalog.Attribute = old
    (new.type, new.column) = (type, freeColumn(property.name, beside: id))
    new.filler = old.isRequired && !property.isOptional ? try filler(for: property) : nil
    try editor?.addColumn(new.column, type: type, to: table)
    try editor?.rewrite(new, in: table, from: [old], among: rows(having: id), where: "IS NOT NULL")
    {
      try transform($0, $1[0])
    }
    try dropIndexes(in: locate(id).table) { $0.properties.contains(id) }
    try editor?.alter(table, "DROP COLUMN \(old.column.quoted)")
    self[property: id].attribute = new
    return old.column
  }

  /// Gives an attribute the values that were left behind when it was renamed without `originalName`.
  /// A row in which it has been set since keeps that.
  func fill(_ id: Int, from source: Int, as property: StoreSchema.Property, _ editor: TableEditor)
    throws
  {
    guard let new = self[property: id].attribute, let old = self[property: source].attribute else {
      return
    }
    let initial: StoreValue? = try property.makeDefault?()
    guard try initial == property.makeDefault?() else {
      throw refusal(
        id,
        "has gained its originalName late, and its default varies, so edited rows cannot be told from the others.",
        remedy: "Remove the originalName, or declare both and choose in a custom migration stage.")
    }
    let unset: [StoreValue?] = [.null, initial, new.filler?.value(as: new.type)]
    let filler: StoreValue? = old.filler?.value(as: old.type)
    let lastKey: Int64 = catalog.lineage.lastKeysBefore[id] ?? .max
    var kept: Int = 0
    try editor.rewrite(new, in: table(of: id).name, from: [old, new], where: "IS NOT NULL") {
      key, values in
      // A row that was added after the rename has only a filler under the old name.
      if key > lastKey, values[0] == filler || old.filler?.variesByRow == true { return nil }
      if unset.contains(values[1]) { return values[0] }
      kept += values[0] == values[1] ? 0 : 1
      return nil
    }
    try dropIndexes(in: locate(id).table) { $0.properties.contains(source) }
    self[property: source].attribute?.filler = nil
    guard kept > 0 else { return }
    notices.append(
      "\(name(of: id)) has taken the values of \(self[property: source].name), except in \(kept) "
        + "rows where it had been set since the rename. Those keep the later value.")
  }

  private func filler(for property: StoreSchema.Property) throws -> Filler? {
    guard let first = try property.makeDefault?() ?? property.makePlaceholder(),
      let second = try property.makeDefault?() ?? property.makePlaceholder()
    else { return nil }
    return Filler(first, variesByCall: first != second)
  }
}
