import QuireStore

extension SQLDatabase {
  /// Makes this database, which holds no models' tables, a copy of one state of another.
  package func copyStore(from source: any SQLDatabase) throws {
    try locatingErrors {
      try write { writer in
        try source.read { reader in
          try reader.inSnapshot {
            let editor: TableEditor = TableEditor(connection: writer, dialect: dialect)
            try StoreCopy(reader: reader, readerDialect: source.dialect, editor: editor).run()
          }
        }
      }
    }
  }
}

/// Copies a store from one kind of database to another. It follows the catalog, not any models, so
/// it keeps all that the store holds, under the same names and keys.
private struct StoreCopy {
  private typealias Column = (name: String, type: ValueType)

  let reader: any SQLConnection
  let readerDialect: any SQLDialect
  let editor: TableEditor

  private var writer: any SQLConnection { editor.connection }
  private var dialect: any SQLDialect { editor.dialect }

  func run() throws {
    var header: StoreHeader =
      try StoreHeader.read(from: writer, dialect: dialect)
      ?? StoreHeader.create(in: writer, dialect: dialect)
    guard header.catalog.tables.isEmpty else {
      throw StoreError(
        .unsupported, "There is a store here already, and a copy does not merge or replace.",
        remedy: "Copy into a new schema or database, before any container has opened it.")
    }
    guard let original = try StoreHeader.read(from: reader, dialect: readerDialect) else {
      throw StoreError(.notAStore, "There is no store to copy.", remedy: "Check the source.")
    }
    let catalog: Catalog = original.catalog
    for table in catalog.tables { try editor.createTable(table.name) }
    var links: [String] = []
    let columns: [[Column]] = try catalog.tables.map { table in
      try table.properties.flatMap { try add($0, to: table.name, of: catalog, links: &links) }
    }
    for table in catalog.tables {
      for index in table.indexes {
        try writer.execute(
          """
          CREATE \(index.isUnique ? "UNIQUE " : "")INDEX \(index.name.quoted) \
          ON \(table.name.quoted) (\(index.definition))
          """)
      }
    }
    for (table, columns) in zip(catalog.tables, columns) {
      try copyRows(of: table.name, [(Catalog.keyColumn, .integer)] + columns)
    }
    for table in links {
      try copyRows(of: table, [("owner", .integer), ("member", .integer), ("position", .integer)])
    }
    try copyRows(of: "quire_counters", [("name", .text), ("last", .integer)])
    header.catalog = catalog
    try header.write(to: writer, dialect: dialect)
    try writer.execute(
      "UPDATE quire_store SET identifier = \(dialect.placeholder(1))",
      [.text(original.identifier.uuidString)])
  }

  /// Gives a property its storage, and returns the columns of that which are in its own table.
  private func add(
    _ property: Catalog.Property, to table: String, of catalog: Catalog, links: inout [String]
  ) throws -> [Column] {
    let link: Catalog.Relationship? = property.relationship
    let target: String =
      link.flatMap { catalog.tableIndex(of: $0.destination) }.map { catalog.tables[$0].name } ?? ""
    if let name = link?.linkTable {
      let index: String = "quire_\(name.stableHash)_member_index"
      try editor.createLinkTable(name, owner: table, member: target, index: index)
      links.append(name)
    }
    return try property.columnNames.map { name in
      let type: ValueType = property.attribute?.type ?? .integer
      if name == link?.column {
        try editor.addReference(name, to: table, destination: target)
      } else {
        try editor.addColumn(name, type: type, to: table)
      }
      return (name, type)
    }
  }

  private func copyRows(of table: String, _ columns: [Column]) throws {
    let names: String = columns.map(\.name.quoted).joined(separator: ", ")
    let values: String = (1...columns.count).map(dialect.placeholder).joined(separator: ", ")
    let insertion: String = "INSERT INTO \(table.quoted) (\(names)) VALUES (\(values))"
    try reader.query("SELECT \(names) FROM \(table.quoted)", []) { row in
      do {
        try writer.execute(
          insertion, columns.enumerated().map { try row.value(at: $0, as: $1.type) })
      } catch let error as StoreError where error.code == .unsupportedValue {
        throw StoreError(
          error.code, "Row \(try row.key()) of \(table): \(error.problem)", remedy: error.remedy)
      }
    }
  }
}
