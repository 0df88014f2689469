import QuireStore

/// Where a schema's entities and properties are in the database. All names are quoted.
final class Layout: Sendable {
  struct Table {
    let name: String
    /// One for each property of the entity.
    let places: [Place]
    /// The catalog's identifier for each of those that it lists.
    var propertyIDs: [Int?] = []
    var foreignAttributes: [ForeignAttribute] = []

    var classColumn: ClassColumn? {
      if case .classNumber(let column) = places.last { column } else { nil }
    }
  }

  /// An attribute of another build, which new rows must fill.
  struct ForeignAttribute {
    let column: Column
    let filler: Filler
    /// The classes that have it.
    let classNumbers: Set<Int>
  }

  struct Column {
    let name: String
    let type: ValueType
    let composed: String?

    init(_ attribute: Catalog.Attribute) {
      name = attribute.column.quoted
      type = attribute.type
      composed = attribute.composedColumn?.quoted
    }
  }

  enum Place {
    case attribute(Column)
    case reference(column: String, position: String?, destination: Int)
    case members(MemberTable, destination: Int)
    case classNumber(ClassColumn)
    case nowhere
  }

  /// The table with a row for each member of a to-many relationship, and its columns.
  struct MemberTable {
    let name: String
    let owner: String
    let member: String
    let position: String
    /// False if it is the members' own table.
    let isLinkTable: Bool

    init(linkTable: String) {
      (name, owner, member, position) = (linkTable.quoted, "owner", "member", "position")
      isLinkTable = true
    }

    /// Nil unless the relationship is to-many.
    init?(_ relationship: Catalog.Relationship, in catalog: Catalog) {
      if relationship.storage == .linkTable, let table = relationship.linkTable {
        self.init(linkTable: table)
        return
      }
      guard relationship.storage == .inverseColumn,
        let table = catalog.tableIndex(of: relationship.destination),
        let inverse = relationship.inverse.flatMap(catalog.property)?.relationship,
        inverse.storage == .column, let column = inverse.column,
        let position = inverse.positionColumn
      else { return nil }
      self.init(table: catalog.tables[table].name, owner: column, position: position)
    }

    private init(table: String, owner: String, position: String) {
      (name, member) = (table.quoted, Catalog.keyColumn)
      (self.owner, self.position) = (owner.quoted, position.quoted)
      isLinkTable = false
    }
  }

  /// A table with a row for each link of any relationship, and its columns. Either may be null.
  struct LinkSource {
    let table: String
    let owner: String
    let member: String

    /// Nil unless the property is a relationship whose links are kept up to date.
    init?(_ property: Catalog.Property, of own: Catalog.Table, in catalog: Catalog) {
      guard let link = property.relationship, catalog.storageInUse(by: property.id) != nil else {
        return nil
      }
      if link.storage == .column, let column = link.column {
        (table, owner, member) = (own.name.quoted, Catalog.keyColumn, column.quoted)
      } else if let members = MemberTable(link, in: catalog) {
        (table, owner, member) = (members.name, members.owner, members.member)
      } else {
        return nil
      }
    }
  }

  let schema: StoreSchema
  let generation: Int64
  /// It has the tables that the schema does not name, too.
  let catalog: Catalog
  /// One for each entity, and then the history's.
  let tables: [Table]
  /// False for a store of format 1 that could not be upgraded.
  let hasHistory: Bool
  let requirements: [Requirement]
  let statements: StatementCache = StatementCache()
  /// What each entity's properties were matched with.
  private let declarations: [Lineage.Declaration]

  /// A build that is running passes its `previous` layout, and keeps the properties that it had.
  ///
  /// - Throws: `schemaChanged` if the catalog lacks something that the schema needs.
  init(
    _ schema: StoreSchema, generation: Int64, catalog: Catalog, hasHistory: Bool = true,
    after previous: Layout? = nil
  ) throws {
    self.catalog = catalog
    self.hasHistory = hasHistory
    self.schema = schema
    self.generation = generation
    let stored: [Catalog.Table] = try schema.entities.map { entity in
      guard let index = catalog.tableIndex(of: entity.name) else {
        throw Self.mismatch(entity.name)
      }
      return catalog.tables[index]
    }
    let matchers: [PropertyMatcher] = schema.entities.enumerated().map { offset, entity in
      PropertyMatcher(
        entity, of: schema, table: stored[offset], in: catalog,
        pinned: previous?.declarations[offset])
    }
    let ids: [[Int?]] = matchers.map { $0.matches.map { $0.isSettled ? $0.id : nil } }
    tables =
      try stored.enumerated().map { try Self.table($1, for: $0, ids, schema, catalog) } + [
        HistoryTable.queried
      ]
    declarations = zip(schema.entities, ids).map { Lineage.Declaration($0, of: schema, ids: $1) }
    requirements = catalog.tables.flatMap { table in
      let matcher: PropertyMatcher? = stored.firstIndex { $0.entity == table.entity }
        .map { matchers[$0] }
      return Requirement.all(of: table, in: catalog, for: schema, matcher: matcher)
    }
  }

  var historyEntity: Int { schema.entities.count }

  func entity(named name: String) -> Int? { schema.entities.firstIndex { $0.name == name } }

  /// The relationships to an entity whose owners are deleted with their members.
  func cascadedInverses(of entity: Int) -> [Int] {
    schema.entities[entity].properties.compactMap(\.relationship).filter(\.cascades).compactMap {
      link in
      link.inverse.flatMap { tables[link.destination].propertyIDs[$0] }
    }
  }

  func preservedProperties(of entity: Int) -> [Catalog.Property] {
    zip(schema.entities[entity].properties, tables[entity].propertyIDs).compactMap {
      $0.isPreserved ? $1.flatMap(catalog.property) : nil
    }
  }

  private static func table(
    _ table: Catalog.Table, for offset: Int, _ ids: [[Int?]], _ schema: StoreSchema,
    _ catalog: Catalog
  ) throws -> Table {
    let entity: StoreSchema.Entity = schema.entities[offset]
    let places: [Place] = try zip(entity.properties, ids[offset]).map { property, id in
      if case .classNumber = property.kind {
        guard let column = ClassColumn(for: entity, in: table) else {
          throw mismatch("the subclasses of \(entity.name)")
        }
        return .classNumber(column)
      }
      let stored: Catalog.Property? = table.properties.first { $0.id == id }
      guard let place = place(of: property, stored, ids, schema, catalog) else {
        throw mismatch(property.subclass == nil ? "\(entity.name).\(property.name)" : property.name)
      }
      return place
    }
    // Rows that share a filler would clash in a unique key, so there the column stays null.
    let keyed: Set<Int> = Set(table.indexes.filter(\.isUnique).flatMap(\.properties))
    let names: [String] = [entity.name] + entity.subclasses.map(\.name)
    let foreign: [ForeignAttribute] = table.properties.compactMap { property in
      guard !ids[offset].contains(property.id), !keyed.contains(property.id),
        let attribute = property.attribute, let filler = attribute.filler,
        case let numbers = table.classes(under: property.subclass).compactMap(names.firstIndex),
        !numbers.isEmpty
      else { return nil }
      return ForeignAttribute(column: Column(attribute), filler: filler, classNumbers: Set(numbers))
    }
    return Table(
      name: table.name.quoted, places: places, propertyIDs: ids[offset], foreignAttributes: foreign)
  }

  private static func place(
    of property: StoreSchema.Property, _ stored: Catalog.Property?, _ ids: [[Int?]],
    _ schema: StoreSchema, _ catalog: Catalog
  ) -> Place? {
    switch property.kind {
    case .ephemeral, .classNumber:
      return .nowhere
    case .attribute(let type):
      if type == .json, let stored, catalog.lineage.imported.contains(stored.id) { return nil }
      return stored?.attribute.flatMap { $0.type == type ? .attribute(Column($0)) : nil }
    case .relationship(let wanted):
      guard let found = stored?.relationship, found.storage == .init(wanted, in: schema),
        found.destination == schema.entities[wanted.destination].name,
        // A build that writes one side of a pair alone would leave the other side wrong.
        found.inverse == wanted.inverse.flatMap({ ids[wanted.destination][$0] })
          || (wanted.inverse == nil
            && found.inverse.flatMap(catalog.property)?.relationship?.storage == .inverseColumn)
      else { return nil }
      if wanted.isToMany {
        return MemberTable(found, in: catalog).map { .members($0, destination: wanted.destination) }
      }
      return found.column.map {
        .reference(
          column: $0.quoted, position: found.positionColumn?.quoted, destination: wanted.destination
        )
      }
    }
  }

  private static func mismatch(_ name: String) -> StoreError {
    StoreError(
      .schemaChanged, "The store does not hold \(name) as this build declares it.",
      remedy: "Restart with the build that last migrated the store, or open it with saving allowed."
    )
  }
}

extension Layout.Place {
  /// SQL for the value in a row. A to-many relationship has none.
  func value(in alias: String) -> String {
    switch self {
    case .attribute(let column): .joining(alias, ".", column.name)
    case .reference(let column, _, _): .joining(alias, ".", column)
    case .classNumber(let column): column.number(in: alias)
    case .members, .nowhere: preconditionFailure("The property has no column.")
    }
  }

  var members: (table: Layout.MemberTable, destination: Int) {
    guard case .members(let table, let destination) = self else {
      preconditionFailure("The property is not a to-many relationship.")
    }
    return (table, destination)
  }
}

extension Layout.Column {
  /// The column, and its composed spelling's if it has one.
  var names: [String] { composed.map { [name, $0] } ?? [name] }
}
