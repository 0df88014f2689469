import QuireStore

/// Reads columns of any table of the catalog, by a list of keys. It takes names quoted.
struct RowLookup {
  let connection: any SQLConnection
  let layout: Layout
  let dialect: any SQLDialect
  var lock: RowLock?

  func visit(
    _ columns: [String], from table: String, where value: String, isIn keys: [Int64],
    among rows: String = "1 = 1",
    _ visit: (any StoreRow) throws -> Void
  ) throws {
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let test: String = builder.membership(of: value, inKeys: keys)
    try connection.query(
      "SELECT \(columns.joined(separator: ", ")) FROM \(table) WHERE \(rows) AND \(test)"
        + (lock.map { " \($0.clause)" } ?? ""),
      builder.parameters,
      visit: visit)
  }

  /// Visits rows by their own keys, which come first in each.
  func visit(
    _ columns: [String], of keys: [Int64], in table: Catalog.Table,
    _ body: (any StoreRow) throws -> Void
  ) throws {
    try visit(
      [Catalog.keyColumn] + columns, from: table.name.quoted, where: Catalog.keyColumn, isIn: keys,
      body)
  }
}
