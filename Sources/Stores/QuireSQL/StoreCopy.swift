import QuireStore

extension SQLDatabase {
  /// Makes this database, which holds no models' tables, a copy of one state of another.
  package func copyStore(from source: any SQLDatabase) throws {
    try locatingErrors {
      try source.read { reader in
        try reader.inSnapshot {
          let copy: StoreCopy = try StoreCopy(of: reader, dialect: source.dialect)
          try write { try copy.write(to: $0, dialect: dialect) }
        }
      }
    }
  }
}

/// Copies a store, even to another kind of database. It follows the catalog, not any models, so it
/// keeps all that the store holds, under the same names and keys.
package struct StoreCopy {
  private typealias Column = (name: String, type: ValueType)

  private let reader: any SQLConnection
  private let original: StoreHeader
  /// Those that the original keeps in sequences.
  private let counters: [(counter: Counter, value: Int64)]

  package init(of reader: any SQLConnection, dialect: any SQLDialect) throws {
    guard let header = try StoreHeader.read(from: reader, dialect: dialect) else {
      throw StoreError(.notAStore, "There is no store to copy.", remedy: "Check the source.")
    }
    (self.reader, original) = (reader, header)
    counters =
      dialect.hasSequences && header.isOfPresentFormat
      ? try SQLSequence.values(on: reader) : []
  }

  /// - Parameter sourceSchema: The schema in which `writer` can see the original's tables, if it
  ///   can. The rows then never leave the database.
  package func write(
    to writer: any SQLConnection, dialect: any SQLDialect, sourceSchema: String? = nil
  ) throws {
    let editor: TableEditor = TableEditor(connection: writer, dialect: dialect)
    func copyRows(of table: String, _ columns: [Column]) throws {
      guard let sourceSchema else { return try carryRows(of: table, columns, to: editor) }
      let names: String = columns.map(\.name.quoted).joined(separator: ", ")
      try writer.execute(
        """
        INSERT INTO \(table.quoted) (\(names)) \
        SELECT \(names) FROM \(sourceSchema.quoted).\(table.quoted)
        """)
    }

    var header: StoreHeader =
      try StoreHeader.read(from: writer, dialect: dialect)
      ?? StoreHeader.create(in: writer, dialect: dialect)
    guard header.catalog.tables.isEmpty else {
      throw StoreError(
        .unsupported, "There is a store here already, and a copy does not merge or replace.",
        remedy: "Copy into a new schema or database, before any container has opened it.")
    }
    let catalog: Catalog = original.catalog
    for table in catalog.tables { try editor.createTable(table.name) }
    var links: [String] = []
    let columns: [[Column]] = try catalog.tables.map { table in
      let classes: [Column] = table.hierarchy.map { [($0.column, .text)] } ?? []
      for (name, type) in classes { try editor.addColumn(name, type: type, to: table.name) }
      return try classes
        + table.properties.flatMap { try add($0, to: table.name, with: editor, links: &links) }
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
    try writer.execute("DELETE FROM quire_counters")
    try copyRows(of: "quire_counters", [("name", .text), ("last", .integer)])
    for (counter, value) in counters { try counter.raise(to: value, on: writer) }
    header.catalog = catalog
    try header.write(to: writer, dialect: dialect)
    if original.isOfPresentFormat {
      try writer.execute("DELETE FROM quire_changes")
      try copyRows(of: "quire_changes", HistoryTable.firstColumns + HistoryTable.laterColumns)
      try HistoryNumbering.run(on: writer, dialect: dialect)
    }
    if dialect.hasSequences { try SQLSequence.catchUp(with: catalog, on: writer) }
    try writer.execute(
      "UPDATE quire_store SET identifier = \(dialect.placeholder(1))",
      [.text(original.identifier.uuidString)])
  }

  /// Gives a property its storage, and returns the columns of that which are in its own table.
  private func add(
    _ property: Catalog.Property, to table: String, with editor: TableEditor, links: inout [String]
  ) throws -> [Column] {
    let catalog: Catalog = original.catalog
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

  private func carryRows(of table: String, _ columns: [Column], to editor: TableEditor) throws {
    let names: String = columns.map(\.name.quoted).joined(separator: ", ")
    let values: String = (1...columns.count).map(editor.dialect.placeholder).joined(separator: ", ")
    let insertion: String = "INSERT INTO \(table.quoted) (\(names)) VALUES (\(values))"
    try reader.query("SELECT \(names) FROM \(table.quoted)", []) { row in
      do {
        try editor.connection.execute(
          insertion, columns.enumerated().map { try row.value(at: $0, as: $1.type) })
      } catch let error as StoreError where error.code == .unsupportedValue {
        throw StoreError(
          error.code, "Row \(try row.key()) of \(table): \(error.problem)", remedy: error.remedy)
      }
    }
  }
}
