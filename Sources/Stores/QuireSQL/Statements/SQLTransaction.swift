import QuireStore

/// Reads and writes one schema's rows on one connection.
final class SQLTransaction: StoreWriter {
  private static let highestKey: String = "SELECT max(\(Catalog.keyColumn)) FROM "

  private let rows: SQLReader
  private let feed: ChangeFeed
  /// Nil if it is the only writer, or only reads.
  let locker: RowLocker?
  private let numbering: HistoryNumbering?
  /// By counter.
  private var draws: [String: SequenceDraw] = [:]
  private lazy var requirements: RequirementCheck = RequirementCheck(
    layout: layout, rows: lookup(.exclusive))
  private lazy var recorder: ChangeRecorder = ChangeRecorder(layout: layout, rows: lookup(.edit))
  /// The row that has been added to the history, and its origin.
  private(set) var announced: (row: Announcement, origin: String)?
  private(set) var hasDeleted: Bool = false
  /// Hears of external changes that may be a migration, before they are delivered.
  var onUnknownChanges: (() -> Void)?

  // A save writes long runs of like rows, so the last statements are kept.
  private var lastInsert: RowStatement?
  private var lastUpdate: RowStatement?

  init(
    _ rows: SQLReader, feed: ChangeFeed, isolation: Isolation = .exclusive,
    numbering: HistoryNumbering? = nil
  ) {
    (self.rows, self.feed, self.numbering) = (rows, feed, numbering)
    locker = isolation == .exclusive ? nil : RowLocker(rows)
  }

  private var connection: any SQLConnection { rows.connection }
  private var layout: Layout { rows.layout }
  private var dialect: any SQLDialect { rows.dialect }

  // MARK: Reading

  var history: any StoreHistory { historyTable }

  func fetch(_ query: StoreQuery, properties: [Int], visit: (any StoreRow) throws -> Void) throws {
    guard dialect.approximatesText else {
      return try rows.fetch(query, properties: properties, visit: visit)
    }
    try ExactTextReader(base: rows).fetch(query, properties: properties, visit: visit)
  }

  func count(_ query: StoreQuery) throws -> Int { try withExactText(query, rows.count) }

  func totals(of term: Term, groupedBy group: (term: Term, type: ValueType)?, in query: StoreQuery)
    throws -> [(group: StoreValue, totals: IntegerTotals)]
  {
    try withExactText(query) { try rows.totals(of: term, groupedBy: group, in: $0) }
  }

  func reals(of term: Term, in query: StoreQuery) throws -> RealColumn {
    try withExactText(query) { try rows.reals(of: term, in: $0) }
  }

  func fetchMembers(
    of relationship: Int, in entity: Int, owners: [Int64], properties: [Int], limit: Int?,
    visit: (any StoreRow) throws -> Void
  ) throws {
    try rows.fetchMembers(
      of: relationship, in: entity, owners: owners, properties: properties, limit: limit,
      visit: visit)
  }

  func queueExternalChanges(
    _ deliver: @escaping (ChangeSet) -> Void, then check: @escaping () throws -> Void
  ) throws {
    let onUnknownChanges: (() -> Void)? = onUnknownChanges
    try feed.read(
      on: connection, layout: layout,
      { changes in
        if changes.touchesEverything { onUnknownChanges?() }
        deliver(changes)
      }, then: check)
  }

  func queueCount(_ query: StoreQuery, then check: @escaping (Int) throws -> Void) throws {
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let sql: String = builder.count(query)
    var count: Int = 0
    try connection.enqueue(sql, builder.parameters) {
      count = Int(try $0.key())
    } then: {
      try check(count)
    }
  }

  func flush() throws { try connection.flush() }

  private func withExactText<Result>(_ query: StoreQuery, _ body: (StoreQuery) throws -> Result)
    throws -> Result
  {
    try dialect.approximatesText
      ? ExactTextReader(base: rows).settling(query, sorts: false, body) : body(query)
  }

  // MARK: Writing

  var locks: (any RowLocking)? { locker }

  func refuse(if query: StoreQuery, with error: any Error) throws {
    // In a migration's stage the transaction goes on after a refused save.
    guard locker != nil else {
      if try count(query) > 0 { throw error }
      return
    }
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let sql: String = builder.count(query)
    try connection.refuse(unlessZero: sql, builder.parameters, with: error)
  }

  func expectKeys(_ count: Int, in entity: Int) throws {
    try draw(for: keyCounter(of: entity))?.expect(count)
  }

  func expectPositions(_ count: Int) throws { try draw(for: .positions)?.expect(count) }

  func reserveKeys(_ count: Int, in entity: Int) throws -> KeyRuns {
    let counter: Counter = keyCounter(of: entity)
    if let draw = draw(for: counter) { return try draw.take(count) }
    // Another program may have added rows without telling the counter.
    let highest: Int64 = try connection.integer(Self.highestKey + layout.tables[entity].name)
    return try counter.reserve(count, above: highest, on: connection)
  }

  func reservePositions(_ count: Int) throws -> [Int64] {
    try draw(for: .positions).map { Array(try $0.take(count)) }
      ?? Counter.positions.reserveSteps(count, on: connection)
  }

  func positions(in list: MemberList) throws -> [(member: Int64, position: Int64?)] {
    try members(of: list).positions()
  }

  func insert(_ key: Int64, in entity: Int, values: [StoreValue], positions: [Int64?]) throws {
    if lastInsert?.entity != entity {
      lastInsert = layout.statements.write(of: nil, in: entity) {
        RowStatement(insertingInto: entity, layout, dialect)
      }
    }
    if hasRequirements { requirements.noteWrite(of: nil, to: key, in: entity) }
    try lastInsert?.run(key: key, values: values, positions: positions, on: connection)
  }

  func update(_ key: Int64, in entity: Int, properties: [Int], values: [StoreValue]) throws {
    if lastUpdate?.entity != entity || lastUpdate?.properties != properties {
      lastUpdate = layout.statements.write(of: properties, in: entity) {
        RowStatement(updating: properties, of: entity, layout, dialect)
      }
    }
    if hasRequirements { requirements.noteWrite(of: properties, to: key, in: entity) }
    try lastUpdate?.run(key: key, values: values, positions: [], on: connection)
  }

  func update(_ keys: [Int64], in entity: Int, attribute: Int, by change: ColumnChange) throws {
    let table: Layout.Table = layout.tables[entity]
    guard case .attribute(let column) = table.places[attribute] else { return }
    for key in keys where hasRequirements {
      requirements.noteWrite(of: [attribute], to: key, in: entity)
    }
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let assignments: [String] =
      switch change {
      case .add(let amount): ["\(column.name) = \(column.name) + \(builder.bind(amount))"]
      case .set(let value):
        zip(column.names, [value, value.composedIfDifferent]).map { "\($0) = \(builder.bind($1))" }
      }
    let test: String = builder.membership(of: Catalog.keyColumn, inKeys: keys)
    try connection.execute(
      "UPDATE \(table.name) SET \(assignments.joined(separator: ", ")) WHERE \(test)",
      builder.parameters)
  }

  func add(_ member: Int64, at position: Int64, to list: MemberList) throws {
    try members(of: list).add(member, at: position)
  }

  func move(_ member: Int64, to position: Int64, in list: MemberList) throws {
    try members(of: list).move(member, to: position)
  }

  func remove(_ member: Int64, from list: MemberList) throws {
    try members(of: list).remove(member)
  }

  func preserveValues(of keys: [Int64], in entity: Int) throws {
    guard let table = layout.catalog.table(of: layout.schema.entities[entity].name) else { return }
    try recorder.preserveValues(of: keys, in: table)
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
    let (row, origin): (Announcement, String) = (Announcement(changes: .everything), feed.origin)
    let number: Int64 = try historyTable.append(nil, origin: origin)
    try historyTable.clear(through: number)
    (row.number, announced) = (number, (row, origin))
  }

  func announce(_ changes: [RowChanges], by authorship: Authorship) throws -> Announcement? {
    try requirements.verify()
    let record: ChangeRecord = try recorder.record(of: changes)
    if record.entries.isEmpty { return nil }
    let row: Announcement = Announcement(changes: record.changeSet(in: layout))
    let origin: String = locker == nil ? feed.origin : feed.uniqueOrigin()
    if locker == nil {
      row.number = try historyTable.append((record, authorship), origin: origin)
    } else {
      try historyTable.append((record, authorship), origin: origin) { row.number = $0 }
    }
    announced = (row, origin)
    return row
  }

  /// SQLite empties a whole table without writing its pages to the log, which needs far less room.
  private func delete(_ keys: [Int64], from table: String) throws {
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let test: String = builder.membership(
      of: Catalog.keyColumn, in: keys.map(StoreValue.integer), .integer)
    let survivors: String =
      "SELECT count(*) FROM (SELECT 1 FROM \(table) WHERE NOT (\(test)) LIMIT 1) t"
    if keys.count > 1000, locker == nil, try connection.integer(survivors, builder.parameters) == 0
    {
      return try connection.execute("DELETE FROM \(table)")
    }
    try connection.execute("DELETE FROM \(table) WHERE \(test)", builder.parameters)
  }

  private var historyTable: HistoryTable {
    HistoryTable(connection: connection, layout: layout, dialect: dialect, numbering: numbering)
  }

  private func lookup(_ lock: RowLock) -> RowLookup {
    RowLookup(
      connection: connection, layout: layout, dialect: dialect, lock: locker == nil ? nil : lock)
  }

  private func keyCounter(of entity: Int) -> Counter {
    Counter(name: layout.schema.entities[entity].name)
  }

  /// Nil if the counter itself is in use.
  private func draw(for counter: Counter) -> SequenceDraw? {
    guard dialect.hasSequences, layout.hasHistory else { return nil }
    let draw: SequenceDraw =
      draws[counter.name] ?? SequenceDraw(from: SQLSequence(counter), on: connection)
    draws[counter.name] = draw
    return draw
  }

  private var hasRequirements: Bool { !layout.requirements.isEmpty }

  private func members(of list: MemberList) -> MemberRows {
    MemberRows(
      table: layout.tables[list.entity].places[list.relationship].members.table,
      owner: list.owner, connection: connection, dialect: dialect)
  }
}
