import QuireStore

extension SchemaChange {
  /// Gives the entity's table the indexes that it declares, and one for each to-one relationship and
  /// for the rows' classes.
  func fitIndexes(of entity: StoreSchema.Entity, ids: [Int?]) throws {
    guard let table = catalog.tableIndex(of: entity.name) else { return }
    var wanted: [(properties: [Int], isUnique: Bool, expressions: [String])] = []
    for index in entity.indexes {
      let properties: [Int] = index.properties.compactMap { ids[$0] }
      for id in properties { try addComposedColumn(to: id) }
      // The rows of other classes have null in this last part of the key, and so never clash.
      let guards: [String?] = [index.subclass].compactMap(\.self).map {
        "(CASE WHEN \(catalog.tables[table].test(under: $0)) THEN 1 END)"
      }
      wanted.append(
        (properties, index.isUnique, (properties.map(expression) + guards).compactMap(\.self)))
    }
    if let column = catalog.tables[table].hierarchy?.column {
      wanted.append(([], false, [column.quoted]))
    }
    for property in catalog.tables[table].properties {
      guard let link = property.relationship, link.column != nil else { continue }
      wanted.append(([property.id], false, property.columnNames.map(\.quoted)))
    }

    // An index on a property that this build does not know belongs to another build.
    let known: Set<Int> = Set(ids.compactMap(\.self))
    try dropIndexes(in: table) { index in
      let isWanted: Bool = wanted.contains {
        $0.isUnique == index.isUnique && $0.expressions.joined(separator: ", ") == index.definition
      }
      return !isWanted && !isOlderBuild && known.isSuperset(of: index.properties)
    }

    for (properties, isUnique, expressions) in wanted {
      let definition: String = expressions.joined(separator: ", ")
      if catalog.tables[table].indexes.contains(where: {
        $0.isUnique == isUnique && $0.definition == definition
      }) {
        continue
      }
      let tableName: String = catalog.tables[table].name
      if isUnique, try editor?.hasDuplicates(of: expressions, in: tableName) == true {
        throw refusal(
          properties[0], "is in a unique key, and some stored rows share a value for that key.",
          remedy: "Remove the duplicates in the willMigrate closure of a custom migration stage.")
      }
      let words: [String] =
        [tableName] + (properties.isEmpty ? ["class"] : properties.map { self[property: $0].name })
      let name: String = try freeName(words.joined(separator: "_") + (isUnique ? "_key" : "_index"))
      try editor?.connection.execute(
        "CREATE \(isUnique ? "UNIQUE " : "")INDEX \(name.quoted) ON \(tableName.quoted) (\(definition))"
      )
      catalog.tables[table].indexes.append(
        Catalog.Index(
          name: name, properties: properties, isUnique: isUnique, definition: definition))
    }
  }

  func dropIndexes(in table: Int, where isDoomed: (Catalog.Index) -> Bool) throws {
    let doomed: [Catalog.Index] = catalog.tables[table].indexes.filter(isDoomed)
    for index in doomed { try editor?.connection.execute("DROP INDEX \(index.name.quoted)") }
    catalog.tables[table].indexes.removeAll(where: doomed.contains)
  }

  private func expression(for id: Int) -> String? {
    let property: Catalog.Property = self[property: id]
    guard let attribute = property.attribute else { return property.relationship?.column?.quoted }
    return attribute.composedColumn.map { "(coalesce(\($0.quoted), \(attribute.column.quoted)))" }
      ?? attribute.column.quoted
  }
}
