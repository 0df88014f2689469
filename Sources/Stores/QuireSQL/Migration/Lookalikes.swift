import QuireStore

/// Finds what looks like a rename that a program did not declare. A migration never guesses, so the
/// values stay where they are, and the log says so.
struct Lookalikes {
  let catalog: Catalog
  let schema: StoreSchema
  let editor: TableEditor

  func notices(for entity: StoreSchema.Entity, as matcher: PropertyMatcher) throws -> [String] {
    guard matcher.own == nil else { return [] }
    guard let index = catalog.tableIndex(of: entity.name) else {
      return try notices(forNew: entity)
    }
    var notices: [String] = []
    for (offset, property) in entity.properties.enumerated()
    where property.isStored && matcher.matches[offset].id == nil {
      let name: String =
        property.subclass == nil ? "\(entity.name).\(property.name)" : property.name
      let alike: [String] = matcher.vanished
        .filter { $0.subclass == property.subclass && $0.holds(property, of: schema) }.map(
          \.bareName)
      if let first = alike.first {
        let macro: String = property.relationship == nil ? "Attribute" : "Relationship"
        notices.append(
          "\(name) is new, and \(alike.joined(separator: " and ")), of the same type, has gone. If it "
            + "was renamed, mark it @\(macro)(originalName: \"\(first)\") to carry the values over."
        )
      } else if matcher.retiredNamesake(of: offset) != nil {
        notices.append(
          "\(name) has come back with another type, and starts afresh. To keep its former values, "
            + "convert them in a custom migration stage.")
      }
    }
    notices += try self.notices(forSubclassesOf: entity, in: catalog.tables[index])
    return try notices.isEmpty || editor.hasRows(in: catalog.tables[index].name) ? notices : []
  }

  private func notices(forSubclassesOf entity: StoreSchema.Entity, in table: Catalog.Table) throws
    -> [String]
  {
    let (stored, declared): (Set<String>, Set<String>) =
      (table.classes(under: nil), Set([entity.name] + entity.subclasses.map(\.name)))
    guard let new = declared.subtracting(stored).min() else { return [] }
    return try stored.subtracting(declared).sorted()
      .filter { try editor.hasRows(in: table.name, among: table.test(of: [$0])) }
      .map {
        "The subclass \(new) is new, and \($0) has gone, so its rows read as the class that it "
          + "inherited from. If it was renamed, restore its name, or copy the rows in a custom migration stage."
      }
  }

  private func notices(forNew entity: StoreSchema.Entity) throws -> [String] {
    let names: Set<String> = Set(entity.properties.filter(\.isStored).map(\.name))
    return try catalog.tables.filter { table in
      guard !schema.entities.contains(where: { $0.name == table.entity }),
        let last = catalog.declarations(of: table).last,
        !last.isRecorded || last.builds.contains(catalog.lineage.builds.count - 1)
      else { return false }
      let shared: Int = last.entries.count { names.contains($0.name) }
      return try shared > 0 && 2 * shared >= max(names.count, last.entries.count)
        && editor.hasRows(in: table.name)
    }
    .map {
      "The model \(entity.name) is new, and \($0.entity), which is like it, has gone. If it was "
        + "renamed, restore the class's name, or copy the rows in a custom migration stage."
    }
  }
}
