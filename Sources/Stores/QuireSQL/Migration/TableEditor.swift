import QuireStore

/// The statements that a migration runs. It takes names unquoted.
///
/// No column is `NOT NULL` or has a default, so every change is one that `ALTER TABLE` can make in
/// place, and a build that does not know a column can still add rows.
struct TableEditor {
  let connection: any SQLConnection
  let dialect: any SQLDialect

  func isTaken(_ name: String) throws -> Bool {
    try connection.integer(dialect.nameLookup, [.text(name)]) > 0
  }

  func createTable(_ name: String) throws {
    try connection.execute(
      "CREATE TABLE \(name.quoted) (\(Catalog.keyColumn) \(dialect.columnType(.integer)) PRIMARY KEY)"
    )
  }

  func addColumn(_ name: String, type: ValueType, to table: String) throws {
    try alter(table, "ADD COLUMN \(name.quoted) \(dialect.columnType(type))")
  }

  func addReference(_ name: String, to table: String, destination: String) throws {
    try alter(
      table, "ADD COLUMN \(name.quoted) \(reference(to: destination, onDelete: "SET NULL"))")
  }

  func createLinkTable(_ name: String, owner: String, member: String, index: String) throws {
    try connection.execute(
      """
      CREATE TABLE \(name.quoted) (owner \(reference(to: owner, onDelete: "CASCADE")), \
      member \(reference(to: member, onDelete: "CASCADE")), \
      position \(dialect.columnType(.integer)), PRIMARY KEY (owner, member))
      """)
    try connection.execute("CREATE INDEX \(index.quoted) ON \(name.quoted) (member)")
  }

  func alter(_ table: String, _ change: String) throws {
    try connection.execute("ALTER TABLE \(table.quoted) \(change)")
  }

  func hasRows(in table: String, withNull column: String? = nil) throws -> Bool {
    let filter: String = column.map { " WHERE \($0.quoted) IS NULL" } ?? ""
    return try connection.integer(
      "SELECT count(*) FROM (SELECT 1 FROM \(table.quoted)\(filter) LIMIT 1) t") > 0
  }

  func hasDuplicates(of expressions: [String], in table: String) throws -> Bool {
    try connection.integer(
      """
      SELECT count(*) FROM (SELECT 1 FROM \(table.quoted) \
      WHERE \(expressions.map { "\($0) IS NOT NULL" }.joined(separator: " AND ")) \
      GROUP BY \(expressions.joined(separator: ", ")) HAVING count(*) > 1 LIMIT 1) t
      """) > 0
  }

  /// Replaces the values that pass a test, given as SQL. `transform` returns nil to leave one be.
  func rewrite(
    _ attribute: Catalog.Attribute, in table: String, where test: String,
    transform: (StoreValue) throws -> StoreValue?
  ) throws {
    let column: Layout.Column = Layout.Column(attribute)
    var rows: [[StoreValue]] = []
    try connection.query(
      "SELECT \(Catalog.keyColumn), \(column.name) FROM \(table.quoted) WHERE \(column.name) \(test)",
      []
    ) { row in
      guard let value = try transform(row.value(at: 1, as: column.type)) else { return }
      rows.append(
        [.integer(try row.key()), value]
          + (column.composed == nil ? [] : [value.composedIfDifferent]))
    }
    let update: String = dialect.update(table.quoted, setting: column.names)
    for parameters in rows { try connection.execute(update, parameters) }
  }

  private func reference(to table: String, onDelete action: String) -> String {
    """
    \(dialect.columnType(.integer)) REFERENCES \(table.quoted) (\(Catalog.keyColumn)) \
    ON DELETE \(action) DEFERRABLE INITIALLY DEFERRED
    """
  }
}
