import QuireStore

/// Fits a catalog, and the tables that it describes, to one schema.
///
/// It only adds and renames, unless it is a stage of a plan.
final class SchemaChange {
  let schema: StoreSchema
  let role: PropertyMatcher.Role
  /// Nil for an automatic change.
  let step: MigrationStep?
  /// Nil in a rehearsal, which only finds out whether the catalog would change.
  let editor: TableEditor?
  let before: Catalog
  var catalog: Catalog
  /// For each entity, the catalog's identifier for each of its stored properties.
  var propertyIDs: [[Int?]] = []
  /// For each property whose `originalName` has come late, the one that it takes values from.
  var lateSources: [Int: Int] = [:]
  /// What the programmer should hear of, once the change has been committed.
  var notices: [String] = []
  /// The classes whose rows a custom stage has to insert in another table.
  private(set) var movedClasses: [String] = []

  init(
    _ catalog: Catalog, to schema: StoreSchema, role: PropertyMatcher.Role = .program,
    step: MigrationStep? = nil, editor: TableEditor?
  ) {
    before = catalog
    self.catalog = catalog
    self.schema = schema
    self.role = role
    self.step = step
    self.editor = editor
  }

  /// Whether an older build is opening a newer store, whose constraints it must leave alone.
  var isOlderBuild: Bool { step == nil && before.isNewer(than: schema) }

  /// A custom stage may change types and add required attributes: its code supplies the values.
  var isCustomStage: Bool { step?.isCustom == true }

  var subclassChange: SubclassChange {
    SubclassChange(before: before, schema: schema, editor: editor, isCustomStage: isCustomStage)
  }

  func apply() throws -> Catalog {
    if isOlderBuild, (try? Layout(schema, generation: 0, catalog: catalog)) != nil {
      return catalog
    }
    movedClasses = try subclassChange.checkRoots()
    try schema.entities.forEach(fitTable)
    let retiring: Set<Int> = Set(
      step.map { match($0.source, as: .source).flatMap(\.matches).compactMap(\.id) } ?? [])
    let matchers: [PropertyMatcher] = match(schema, as: role)
    if let editor, !isCustomStage {
      let lookalikes: Lookalikes = Lookalikes(catalog: before, schema: schema, editor: editor)
      notices += try zip(schema.entities, matchers).flatMap(lookalikes.notices)
    }
    propertyIDs = try zip(schema.entities, matchers).map(claimProperties)
    for (offset, entity) in schema.entities.enumerated() {
      for case (let property, let id?) in zip(entity.properties, propertyIDs[offset]) {
        guard case .attribute(let type) = property.kind else { continue }
        try fitAttribute(id, to: property, type: type, as: matchers[offset])
      }
    }
    try fitRelationships()
    try checkLinkedClasses(matchers)
    try drop(retiring.subtracting(propertyIDs.joined().compactMap(\.self)))
    try dropRetiredTables()
    try markUnusedStorage()
    for (offset, entity) in schema.entities.enumerated() {
      try fitIndexes(of: entity, ids: propertyIDs[offset])
      record(entity, ids: propertyIDs[offset], as: matchers[offset])
    }
    if !isOlderBuild { takeShape() }
    return catalog
  }

  private func fitTable(of entity: StoreSchema.Entity) throws {
    let index: Int = catalog.tableIndex(of: entity.name) ?? catalog.tables.count
    if index == catalog.tables.count {
      let name: String = try freeName(entity.name)
      try editor?.createTable(name)
      catalog.tables.append(Catalog.Table(entity: entity.name, name: name))
    }
    let isSeen: Bool = role == .program && before.lineage.builds.contains(Lineage.Build(schema))
    try subclassChange.record(
      subclassesOf: entity, in: &catalog.tables[index], isLatest: !isOlderBuild && !isSeen)
  }

  private func checkLinkedClasses(_ matchers: [PropertyMatcher]) throws {
    for (offset, entity) in schema.entities.enumerated() where matchers[offset].isLatest {
      for case (let property, let id?) in zip(entity.properties, propertyIDs[offset]) {
        guard let relationship = property.relationship else { continue }
        let (stored, table): (Catalog.Property, Catalog.Table) = (self[property: id], table(of: id))
        _ = try subclassChange.takeValues(
          for: stored, declaredAs: property, by: matchers[offset], in: table)
        try subclassChange.checkLinks(of: stored, relationship, in: table, catalog)
      }
    }
  }

  private func match(_ schema: StoreSchema, as role: PropertyMatcher.Role) -> [PropertyMatcher] {
    schema.entities.compactMap { entity in
      catalog.tableIndex(of: entity.name).map {
        PropertyMatcher(entity, of: schema, table: catalog.tables[$0], in: catalog, role: role)
      }
    }
  }

  private func takeShape() {
    (catalog.version, catalog.fingerprint) = (schema.version, schema.fingerprint)
    if catalog.shape != before.shape || role != .program || before.lineage.currentBuild == nil {
      catalog.lineage.currentBuild = catalog.lineage.builds.firstIndex(of: Lineage.Build(schema))
    }
    if role != .program {
      catalog.lineage.unplanned = []
    } else if !before.version.isEmpty, catalog.shape != before.shape,
      !before.lineage.unplanned.contains(before.shape)
    {
      catalog.lineage.unplanned.append(before.shape)
    }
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

  func name(of id: Int) -> String { table(of: id).name(of: self[property: id]) }

  /// SQL that picks the rows which have a property.
  func rows(having id: Int) -> String { table(of: id).test(under: self[property: id].subclass) }

  func refusal(_ id: Int, _ problem: String, remedy: String) -> StoreError {
    StoreError(.migrationRefused, "\(name(of: id)) \(problem)", remedy: remedy)
  }

  // MARK: Dropping

  func drop(_ ids: Set<Int>) throws {
    for id in ids.sorted() where catalog.property(id) != nil {
      let (index, offset): (Int, Int) = locate(id)
      try dropIndexes(in: index) { $0.properties.contains(id) }
      let property: Catalog.Property = catalog.tables[index].properties.remove(at: offset)
      for column in property.columnNames {
        try editor?.alter(catalog.tables[index].name, "DROP COLUMN \(column.quoted)")
        reserve(column, in: catalog.tables[index].name)
      }
      if let table = property.relationship?.linkTable {
        try editor?.connection.execute("DROP TABLE \(table.quoted)")
        reserve(table, for: id)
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
      catalog.lineage.declarations[table.entity] = nil
    }
    catalog.tables.removeAll { retired.contains($0.entity) }
  }
}
