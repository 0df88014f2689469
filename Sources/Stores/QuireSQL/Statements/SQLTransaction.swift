import QuireStore

/// Reads and writes one schema's rows on one connection.
final class SQLTransaction: StoreWriter {
  private let connection: any SQLConnection
  private let layout: Layout
  private let dialect: any SQLDialect
  private let origin: String
  private lazy var requirements: RequirementCheck = RequirementCheck(layout: layout, rows: lookup)
  private lazy var recorder: ChangeRecorder = ChangeRecorder(layout: layout, rows: lookup)
  /// The row that has been added to the history.
  private(set) var announcement: Int64?
  private(set) var hasDeleted: Bool = false

  // A save writes long runs of like rows, so the last statements are kept.
  private var lastInsert: RowStatement?
  private var lastUpdate: RowStatement?

  init(connection: any SQLConnection, layout: Layout, dialect: any SQLDialect, origin: String) {
    self.connection = connection
    self.layout = layout
    self.dialect = dialect
    self.origin = origin
  }

  // MARK: Reading

  var history: any StoreHistory { historyTable }

  func fetch(_ query: StoreQuery, properties: [Int], visit: (any StoreRow) throws -> Void) throws {
    try select({ $0.rows(query, properties: properties) }, visit)
  }

  func count(_ query: StoreQuery) throws -> Int {
    var count: Int = 0
    try select({ $0.count(query) }, { count = Int(try $0.key()) })
    return count
  }

  func fetchMembers(
    of relationship: Int, in entity: Int, owners: [Int64], properties: [Int],
    visit: (any StoreRow) throws -> Void
  ) throws {
    try select(
      { $0.members(of: relationship, in: entity, owners: owners, properties: properties) }, visit)
  }

  private func select(
    _ build: (inout SelectBuilder) -> String, _ visit: (any StoreRow) throws -> Void
  ) throws {
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let sql: String = build(&builder)
    try connection.query(sql, builder.parameters, visit: visit)
  }

  // MARK: Writing

  func reserveKeys(_ count: Int, in entity: Int) throws -> Int64 {
    // Another program may have added rows without telling the counter.
    let highest: Int64 = try connection.integer(
      "SELECT max(\(Catalog.keyColumn)) FROM \(layout.tables[entity].name)")
    return try Counter(name: layout.schema.entities[entity].name)
      .reserve(count, above: highest, on: connection, dialect: dialect)
  }

  func reservePositions(_ count: Int) throws -> Int64 {
    try Counter.positions.reserve(count, on: connection, dialect: dialect)
  }

  func insert(_ key: Int64, in entity: Int, values: [StoreValue], positions: [Int64?]) throws {
    if lastInsert?.entity != entity {
      lastInsert = RowStatement(insertingInto: entity, layout, dialect)
    }
    if hasRequirements { requirements.noteWrite(of: nil, to: key, in: entity) }
    try lastInsert?.run(key: key, values: values, positions: positions, on: connection)
  }

  func update(_ key: Int64, in entity: Int, properties: [Int], values: [StoreValue]) throws {
    if lastUpdate?.entity != entity || lastUpdate?.properties != properties {
      lastUpdate = RowStatement(updating: properties, of: entity, layout, dialect)
    }
    if hasRequirements { requirements.noteWrite(of: properties, to: key, in: entity) }
    try lastUpdate?.run(key: key, values: values, positions: [], on: connection)
  }

  func add(_ member: Int64, at position: Int64, to list: MemberList) throws {
    try connection.execute(
      table(of: list).addition(dialect), [list.owner, member, position].map(StoreValue.integer))
  }

  func move(_ member: Int64, to position: Int64, in list: MemberList) throws {
    try connection.execute(
      table(of: list).move(dialect), [list.owner, member, position].map(StoreValue.integer))
  }

  func remove(_ member: Int64, from list: MemberList) throws {
    try connection.execute(
      """
      DELETE FROM \(table(of: list).name) \
      WHERE owner = \(dialect.placeholder(1)) AND member = \(dialect.placeholder(2))
      """, [.integer(list.owner), .integer(member)])
  }

  func delete(_ keys: [Int64], in entity: Int) throws {
    hasDeleted = true
    let rows: [String: [Int64]] = try requirements.deletions(
      following: keys, in: layout.tables[entity].name)
    for table in layout.catalog.tables {
      guard let keys = rows[table.name.quoted] else { continue }
      try recorder.noteDeletion(of: keys, from: table)
      try delete(keys, from: table.name.quoted)
    }
  }

  func erase() throws {
    hasDeleted = true
    for table in layout.catalog.tables {
      try connection.execute("DELETE FROM \(table.name.quoted)")
    }
    let number: Int64 = try historyTable.append(nil, origin: origin)
    try historyTable.clear(through: number)
    announcement = number
  }

  func announce(_ changes: [RowChanges], by authorship: Authorship) throws -> Announcement? {
    try requirements.verify()
    let record: ChangeRecord = try recorder.record(of: changes)
    if record.entries.isEmpty { return nil }
    let number: Int64 = try historyTable.append((record, authorship), origin: origin)
    announcement = number
    return Announcement(number: number, changes: record.changeSet(in: layout))
  }

  /// SQLite empties a whole table without writing its pages to the log, which needs far less room.
  private func delete(_ keys: [Int64], from table: String) throws {
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let test: String = builder.membership(
      of: Catalog.keyColumn, in: keys.map(StoreValue.integer), .integer)
    let survivors: String =
      "SELECT count(*) FROM (SELECT 1 FROM \(table) WHERE NOT (\(test)) LIMIT 1) t"
    if keys.count > 1000, try connection.integer(survivors, builder.parameters) == 0 {
      return try connection.execute("DELETE FROM \(table)")
    }
    try connection.execute("DELETE FROM \(table) WHERE \(test)", builder.parameters)
  }

  private var historyTable: HistoryTable {
    HistoryTable(connection: connection, layout: layout, dialect: dialect)
  }

  private var lookup: RowLookup {
    RowLookup(connection: connection, layout: layout, dialect: dialect)
  }

  private var hasRequirements: Bool { !layout.requirements.isEmpty }

  private func table(of list: MemberList) -> Layout.MemberTable {
    layout.tables[list.entity].places[list.relationship].members.table
  }
}

// The parameters of both statements are the owner, the member and the position.
extension Layout.MemberTable {
  /// For a link table only.
  func addition(_ dialect: any SQLDialect) -> String {
    """
    INSERT INTO \(name) (owner, member, position) \
    VALUES (\((1...3).map(dialect.placeholder).joined(separator: ", "))) \
    ON CONFLICT (owner, member) DO UPDATE SET position = excluded.position
    """
  }

  func move(_ dialect: any SQLDialect) -> String {
    """
    UPDATE \(name) SET \(position) = \(dialect.placeholder(3)) \
    WHERE \(owner) = \(dialect.placeholder(1)) AND \(member) = \(dialect.placeholder(2))
    """
  }
}
