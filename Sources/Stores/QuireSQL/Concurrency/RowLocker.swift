import QuireStore

/// Locks rows on a server.
struct RowLocker: RowLocking {
  private let rows: SQLReader

  init(_ reader: SQLReader) {
    var rows: SQLReader = reader
    rows.locksRows = true
    self.rows = rows
  }

  var reader: any RowReader { rows }

  func lock(_ keys: [Int64], in entity: Int, for lock: RowLock) throws {
    try self.lock(keys, in: rows.layout.tables[entity].name, for: lock)
  }

  /// It goes by the order of the keys, so that two writers of the same rows do not deadlock.
  func lock(_ keys: [Int64], in table: String, for lock: RowLock) throws {
    if keys.isEmpty { return }
    var builder: SelectBuilder = SelectBuilder(layout: rows.layout, dialect: rows.dialect)
    let key: String = Catalog.keyColumn
    let test: String = builder.membership(of: key, in: keys.map(StoreValue.integer), .integer)
    try rows.connection.enqueue(
      "SELECT count(*) FROM (SELECT FROM \(table) WHERE \(test) ORDER BY \(key) \(lock.clause)) t",
      builder.parameters)
    guard lock == .rewrite else { return }
    try rows.connection.enqueue(
      "UPDATE \(table) SET \(key) = \(key) WHERE \(test)", builder.parameters)
  }
}

extension RowLock {
  var clause: String {
    switch self {
    case .keep: "FOR KEY SHARE"
    case .edit: "FOR NO KEY UPDATE"
    case .exclusive, .rewrite: "FOR UPDATE"
    }
  }
}
