import QuireStore

/// A column that a newer build cannot read as null, and that this build would not keep filled.
struct Requirement {
  /// The model and property, for errors.
  let name: String
  /// Quoted, as the next two are.
  let table: String
  let column: String
  /// SQL that is true for the rows whose class has it.
  let rows: String
  /// The table that a link leads to.
  let target: String?
  /// Whether its rows go when their target does. Only rows that this build never loads can.
  let cascades: Bool
  /// The offsets of the model and the property in this build's schema, where it has them.
  let entity: Int?
  let property: Int?

  /// - Parameters:
  ///   - table: The table whose columns are wanted.
  ///   - catalog: The catalog that has it.
  ///   - schema: This build's schema.
  ///   - matcher: The match for the table's model, if the schema has that.
  static func all(
    of table: Catalog.Table, in catalog: Catalog, for schema: StoreSchema, matcher: PropertyMatcher?
  ) -> [Requirement] {
    let entity: Int? = schema.entities.firstIndex { $0.name == table.entity }
    let entries: [Lineage.Declaration.Entry] =
      matcher?.isLatest == true ? [] : newer(than: schema, of: table, in: catalog)?.entries ?? []
    return entries.compactMap { entry in
      guard let need = entry.need,
        let stored = table.properties.first(where: { $0.id == entry.id }),
        stored.attribute?.filler == nil,
        let column = stored.attribute?.column ?? stored.relationship?.column
      else { return nil }
      let property: Int? = matcher?.matches.firstIndex { $0.id == entry.id }
      if let entity, let property, !schema.entities[entity].properties[property].isOptional {
        return nil
      }
      let target: Int? = stored.relationship.flatMap { catalog.tableIndex(of: $0.destination) }
      return Requirement(
        name: stored.subclass == nil ? "\(table.entity).\(entry.name)" : entry.name,
        table: table.name.quoted, column: column.quoted, rows: table.test(under: stored.subclass),
        target: target.map { catalog.tables[$0].name.quoted },
        cascades: need == .owner && entity == nil, entity: entity, property: property)
    }
  }

  private static func newer(than schema: StoreSchema, of table: Catalog.Table, in catalog: Catalog)
    -> Lineage.Declaration?
  {
    let isLower: Bool = schema.version.lexicographicallyPrecedes(catalog.version)
    return catalog.declarations(of: table).last { declaration in
      catalog.lineage.versions(of: declaration).contains {
        isLower ? schema.version.lexicographicallyPrecedes($0) : $0 == schema.version
      }
    }
  }
}
