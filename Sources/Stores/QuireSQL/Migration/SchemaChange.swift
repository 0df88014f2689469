import QuireStore

/// Fits a catalog, and the tables that it describes, to one schema.
///
/// It only adds and renames, unless it is a stage of a plan.
final class SchemaChange {
  let schema: StoreSchema
  /// Nil for an automatic change.
  let step: MigrationStep?
  /// Nil in a rehearsal, which only finds out whether the catalog would change.
  let editor: TableEditor?
  let before: Catalog
  var catalog: Catalog
  /// For each entity, the catalog's identifier for each of its stored properties.
  var propertyIDs: [[Int?]] = []

  init(_ catalog: Catalog, to schema: StoreSchema, step: MigrationStep?, editor: TableEditor?) {
    before = catalog
    self.catalog = catalog
    self.schema = schema
    self.step = step
    self.editor = editor
  }

  /// Whether an older build is opening a newer store, whose constraints it must leave alone.
  var isOlderBuild: Bool { step == nil && schema.version.lexicographicallyPrecedes(before.version) }

  /// A custom stage may change types and add required attributes: its code supplies the values.
  var isCustomStage: Bool { step?.didMigrate != nil }

  func apply() throws -> Catalog {
    if isOlderBuild, (try? Layout(schema, generation: 0, catalog: catalog)) != nil {
      return catalog
    }
    for entity in schema.entities where catalog.tableIndex(of: entity.name) == nil {
      let name: String = try freeName(entity.name)
      try editor?.createTable(name)
      catalog.tables.append(Catalog.Table(entity: entity.name, name: name))
    }
    let retiring: Set<Int> = step.map { storedIDs(of: $0.source) } ?? []
    propertyIDs = try schema.entities.map(claimProperties)
    for (entity, ids) in zip(schema.entities, propertyIDs) {
      for case (let property, let id?) in zip(entity.properties, ids) {
        if case .attribute(let type) = property.kind {
          try fitAttribute(id, to: property, of: entity, type: type)
        }
      }
    }
    try fitRelationships()
    try drop(retiring.subtracting(propertyIDs.joined().compactMap(\.self)))
    try dropRetiredTables()
    for (entity, ids) in zip(schema.entities, propertyIDs) { try fitIndexes(of: entity, ids: ids) }
    if !isOlderBuild {
      (catalog.version, catalog.fingerprint) = (schema.version, schema.fingerprint)
    }
    return catalog
  }

  // MARK: Finding things

  subscript(property id: Int) -> Catalog.Property {
    get {
      let (table, offset): (Int, Int) = locate(id)
      return catalog.tables[table].properties[offset]
    }
    set {
      let (table, offset): (Int, Int) = locate(id)
      catalog.tables[table].properties[offset] = newValue
    }
  }

  func table(of id: Int) -> Catalog.Table { catalog.tables[locate(id).table] }

  func locate(_ id: Int) -> (table: Int, offset: Int) {
    for (index, table) in catalog.tables.enumerated() {
      if let offset = table.properties.firstIndex(where: { $0.id == id }) { return (index, offset) }
    }
    preconditionFailure("The catalog has no property \(id).")
  }

  private func storedIDs(of schema: StoreSchema) -> Set<Int> {
    Set(
      schema.entities.flatMap { entity -> [Int] in
        guard let index = catalog.tableIndex(of: entity.name) else { return [] }
        let table: Catalog.Table = catalog.tables[index]
        return table.matches(for: entity).compactMap { $0.map { table.properties[$0].id } }
      })
  }

  func refusal(_ id: Int, _ problem: String, remedy: String) -> StoreError {
    StoreError(
      .migrationRefused, "\(table(of: id).entity).\(self[property: id].name) \(problem)",
      remedy: remedy)
  }

  // MARK: Names

  /// A name for a table or an index.
  func freeName(_ wanted: String) throws -> String {
    let isReserved: Bool = ["sqlite_", "quire_", "pg_"].contains {
      wanted.lowercased().hasPrefix($0)
    }
    return try (isReserved ? "_" + wanted : wanted).freeName { try editor?.isTaken($0) ?? false }
  }

  func freeColumn(_ wanted: String, beside id: Int) -> String {
    // SQLite ignores case in names. The last ones are columns that PostgreSQL gives every table.
    let taken: [String] =
      table(of: id).columnNames + ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"]
    return wanted.freeName { name in taken.contains { $0.lowercased() == name.lowercased() } }
  }

  // MARK: Matching properties

  /// Finds or makes the catalog's entry for each property, and carries out renames.
  private func claimProperties(of entity: StoreSchema.Entity) throws -> [Int?] {
    guard let index = catalog.tableIndex(of: entity.name) else { return [] }
    let table: Catalog.Table = catalog.tables[index]
    let found: [Int?] = table.matches(for: entity).map { $0.map { table.properties[$0].id } }
    for case (let property, let id?) in zip(entity.properties, found) {
      // A plan that migrates downwards renames back.
      let isRenamed: Bool = property.originalName == self[property: id].name || step != nil
      if isRenamed, self[property: id].name != property.name { try rename(id, to: property.name) }
    }
    return try zip(entity.properties, found).map { property, id in
      if case .ephemeral = property.kind { return nil }
      if let id, try keepsType(id, as: property) { return id }
      catalog.lastPropertyID += 1
      catalog.tables[index].properties.append(
        .init(id: catalog.lastPropertyID, name: property.name))
      return catalog.lastPropertyID
    }
  }

  /// False if a custom stage changes the property's type, in which case the old one is dropped.
  private func keepsType(_ id: Int, as property: StoreSchema.Property) throws -> Bool {
    let stored: Catalog.Property = self[property: id]
    switch property.kind {
    case .attribute(let type) where type == stored.attribute?.type: return true
    case .relationship(let link)
    where schema.entities[link.destination].name == stored.relationship?.destination:
      return true
    default: break
    }
    guard try isCustomStage || editor?.hasRows(in: table(of: id).name) == false else {
      throw refusal(
        id,
        "is stored as \(stored.attribute?.type.rawValue ?? "a relationship") and has changed type.",
        remedy: "Give the property a new name, or convert it in a custom migration stage.")
    }
    try drop([id])
    return false
  }

  private func rename(_ id: Int, to name: String) throws {
    var property: Catalog.Property = self[property: id]
    property.formerNames = (property.formerNames + [property.name]).filter { $0 != name }
    property.name = name
    if let old = property.attribute?.column ?? property.relationship?.column {
      let new: String = freeColumn(name, beside: id)
      try editor?.alter(table(of: id).name, "RENAME COLUMN \(old.quoted) TO \(new.quoted)")
      property.attribute?.column = new
      property.relationship?.column = new
    }
    self[property: id] = property
  }

  // MARK: Dropping

  private func drop(_ ids: Set<Int>) throws {
    for id in ids.sorted() where catalog.property(id) != nil {
      let (index, offset): (Int, Int) = locate(id)
      try dropIndexes(in: index) { $0.properties.contains(id) }
      let property: Catalog.Property = catalog.tables[index].properties.remove(at: offset)
      for column in property.columnNames {
        try editor?.alter(catalog.tables[index].name, "DROP COLUMN \(column.quoted)")
      }
      if let table = property.relationship?.linkTable {
        try editor?.connection.execute("DROP TABLE \(table.quoted)")
      }
    }
  }

  private func dropRetiredTables() throws {
    let retired: Set<String> = Set(step?.source.entities.map(\.name) ?? [])
      .subtracting(schema.entities.map(\.name))
    let links: [Int] = catalog.tables.flatMap { table in
      table.properties.filter { property in
        property.relationship.map { !retired.isDisjoint(with: [table.entity, $0.destination]) }
          ?? false
      }
      .map(\.id)
    }
    try drop(Set(links))
    for table in catalog.tables where retired.contains(table.entity) {
      try editor?.connection.execute("DROP TABLE \(table.name.quoted)")
    }
    catalog.tables.removeAll { retired.contains($0.entity) }
  }
}
