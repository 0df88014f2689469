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

  /// Here and below, `rows` is SQL that picks the rows of some classes.
  func hasRows(in table: String, among rows: String = "1 = 1", withNull column: String? = nil)
    throws
    -> Bool
  {
    let filter: String = column.map { " AND \($0.quoted) IS NULL" } ?? ""
    return try connection.integer(
      "SELECT count(*) FROM (SELECT 1 FROM \(table.quoted) WHERE \(rows)\(filter) LIMIT 1) t") > 0
  }

  func hasDuplicates(of expressions: [String], in table: String) throws -> Bool {
    try connection.integer(
      """
      SELECT count(*) FROM (SELECT 1 FROM \(table.quoted) \
      WHERE \(expressions.map { "\($0) IS NOT NULL" }.joined(separator: " AND ")) \
      GROUP BY \(expressions.joined(separator: ", ")) HAVING count(*) > 1 LIMIT 1) t
      """) > 0
  }

  /// A store of format 1 gets its sequences only after its first change.
  func reservePositions(_ count: Int) throws -> [Int64] {
    try dialect.hasSequences && isTaken(SQLSequence.positions.name)
      ? Array(SequenceDraw(from: .positions, on: connection).take(count))
      : Counter.positions.reserveSteps(count, on: connection)
  }

  /// The highest key in a table, or nil if it has no rows.
  func lastKey(in table: String) throws -> Int64? {
    try connection.value("SELECT max(\(Catalog.keyColumn)) FROM \(table.quoted)", as: .integer)
      .integer
  }

  /// Sets an attribute from the values of `sources`, or else from its own, in the rows where the first
  /// of those passes a test, given as SQL. `transform` returns nil to leave a row be.
  func rewrite(
    _ attribute: Catalog.Attribute, in table: String, from sources: [Catalog.Attribute]? = nil,
    among rows: String = "1 = 1", where test: String? = nil,
    transform: (_ key: Int64, [StoreValue]) throws -> StoreValue?
  ) throws {
    let column: Layout.Column = Layout.Column(attribute)
    let read: [Layout.Column] = (sources ?? [attribute]).map(Layout.Column.init)
    let update: String = dialect.update(table.quoted, setting: column.names)
    let filter: String = test.map { "\(rows) AND \(read[0].name) \($0)" } ?? rows
    // A page at a time, so that memory does not grow with the table.
    var last: Int64? = .min
    while let start = exchange(&last, with: nil) {
      var rows: [[StoreValue]] = []
      try connection.query(
        """
        SELECT \(Catalog.keyColumn), \(read.map(\.name).joined(separator: ", ")) \
        FROM \(table.quoted) WHERE \(filter) \
        AND \(Catalog.keyColumn) > \(dialect.placeholder(1)) ORDER BY 1 LIMIT 1000
        """, [.integer(start)]
      ) { row in
        let key: Int64 = try row.key()
        last = key
        let values: [StoreValue] = try zip(1..., read).map { try row.value(at: $0, as: $1.type) }
        guard let value = try transform(key, values) else { return }
        rows.append(
          [.integer(key), value] + (column.composed == nil ? [] : [value.composedIfDifferent]))
      }
      for parameters in rows { try connection.execute(update, parameters) }
    }
  }

  private func reference(to table: String, onDelete action: String) -> String {
    """
    \(dialect.columnType(.integer)) REFERENCES \(table.quoted) (\(Catalog.keyColumn)) \
    ON DELETE \(action) DEFERRABLE INITIALLY DEFERRED
    """
  }
}
