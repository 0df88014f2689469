import Foundation
import QuireStore

/// The table `quire_changes`, which has a row for each of the latest transactions. It is both the
/// history that programs fetch, and what `ChangeFeed` follows.
///
/// A row without a time is no part of the history, and only says that anything may have changed. The
/// newest row always stays, if need be in that form, so that no number is used twice. A row with a
/// negative number is waiting for `HistoryNumbering`.
struct HistoryTable: StoreHistory {
  static let defaultLimit: Int = 100_000

  /// Those of format 1, and then those that format 2 has added.
  static let firstColumns: [(name: String, type: ValueType)] = [
    ("sequence", .integer), ("origin", .text), ("keys", .text),
  ]
  static let laterColumns: [(name: String, type: ValueType)] = [
    ("time", .date), ("author", .text), ("program", .text), ("process", .text),
  ]

  /// The table as a query sees it: the `HistoryColumn`s, and then the record.
  static let queried: Layout.Table = Layout.Table(
    name: """
      (SELECT sequence AS \(Catalog.keyColumn), * FROM quire_changes \
      WHERE sequence > 0 AND time IS NOT NULL)
      """,
    places: ([firstColumns[0]] + laterColumns + [firstColumns[2]]).map {
      .attribute(Layout.Column(.init(column: $0.name, type: $0.type, isRequired: false)))
    })

  /// SQL for the newest number, and for how many transactions are kept.
  static let latest: String =
    "coalesce((SELECT max(sequence) FROM quire_changes WHERE sequence > 0), 0)"
  static let limit: String = "coalesce(\(limitCounter.subquery), \(defaultLimit))"

  private static let latestAndLimit: String = "SELECT \(latest), \(limit)"
  /// For a row that has its number, and for one that has not.
  private static let insertions: [String] = ["$7", HistoryNumbering.provisional].map { number in
    """
    INSERT INTO quire_changes (origin, keys, time, author, program, process, sequence) \
    VALUES ($1, $2, $3, $4, $5, $6, \(number))
    """
  }

  private static let limitCounter: Counter = Counter(name: "history limit")
  private static let deletedCounter: Counter = Counter(name: "history deleted")
  private static let gapCounter: Counter = Counter(name: "history gaps")

  let connection: any SQLConnection
  let layout: Layout
  let dialect: any SQLDialect
  /// Set on a server, outside a transaction.
  var numbering: HistoryNumbering?

  static func latest(on connection: any SQLConnection) throws -> Int64 {
    try connection.integer("SELECT \(latest)")
  }

  // MARK: Reading

  func span() throws -> HistorySpan {
    try requireHistory()
    var span: HistorySpan = HistorySpan(oldest: 0, lastDeleted: 0, latest: 0, gaps: 0)
    var hasUnnumbered: Bool = false
    try connection.query(
      """
      SELECT (SELECT min(sequence) FROM quire_changes WHERE sequence > 0), \(Self.latest), \
      \(Self.deletedCounter.subquery), \(Self.gapCounter.subquery), (SELECT min(sequence) FROM quire_changes)
      """, []
    ) {
      span = try HistorySpan(
        oldest: $0.key(), lastDeleted: max($0.key() - 1, $0.key(at: 2)), latest: $0.key(at: 1),
        gaps: $0.key(at: 3))
      hasUnnumbered = try $0.key(at: 4) < 0
    }
    if let numbering {
      span.latest = try numbering.settle(
        latest: span.latest, hasUnnumbered: hasUnnumbered, on: connection)
    }
    return span
  }

  func transactions(where filter: Condition, order: [StoreQuery.Ordering], limit: Int?) throws
    -> [StoredTransaction]
  {
    let span: HistorySpan = try span()
    let isSettled: Condition = .compare(
      HistoryColumn.number.term, .lessOrEqual, .literal(.integer(span.latest)), .integer)
    var query: StoreQuery = StoreQuery(entity: layout.historyEntity, filter: filter && isSettled)
    (query.order, query.limit) = (order, limit)
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let sql: String = builder.rows(query, properties: Array(Self.queried.places.indices))
    var transactions: [StoredTransaction] = []
    try connection.query(sql, builder.parameters) {
      transactions.append(try transaction(in: $0, gaps: span.gaps))
    }
    return transactions
  }

  func limit() throws -> Int {
    Int(try connection.integer("SELECT \(Self.limit)"))
  }

  private func transaction(in row: any StoreRow, gaps: Int64) throws -> StoredTransaction {
    func text(_ column: HistoryColumn) throws -> String? {
      try row.value(at: column.rawValue + 1, as: .text).text
    }
    guard case .real(let time) = try row.value(at: HistoryColumn.time.rawValue + 1, as: .date),
      let record = try row.value(at: Self.queried.places.count, as: .text).text
        .flatMap(ChangeRecord.init(decoding:))
    else {
      throw StoreError(
        .corrupt, "Transaction \(try row.key()) of the history is damaged.",
        remedy: "Delete the history up to it, and read the models afresh.")
    }
    return try StoredTransaction(
      number: row.key(), gaps: gaps, time: Date(timeIntervalSinceReferenceDate: time),
      authorship: Authorship(
        author: text(.author), program: text(.program) ?? "", process: text(.process) ?? ""),
      changes: record.changes(in: layout))
  }

  // MARK: Writing

  /// Adds a row, drops those past the limit, and returns the new one's number. The caller is the only writer.
  func append(_ transaction: (record: ChangeRecord, by: Authorship)?, origin: String) throws
    -> Int64
  {
    if dialect.hasSequences { try HistoryNumbering.run(on: connection, dialect: dialect) }
    var (number, limit): (Int64, Int64) = (0, 0)
    try connection.query(Self.latestAndLimit, []) {
      (number, limit) = try ($0.key() + 1, $0.key(at: 1))
    }
    try insert(transaction, numbered: number, origin: origin)
    try prune(through: number - limit)
    return number
  }

  /// Adds a row beside other writers. It gets its number after the commit.
  ///
  /// - Parameters:
  ///   - transaction: What the row records.
  ///   - origin: One that no other row has.
  ///   - didNumber: Hears the number.
  func append(
    _ transaction: (record: ChangeRecord, by: Authorship), origin: String,
    didNumber: @escaping (Int64) -> Void
  ) throws {
    try insert(transaction, numbered: nil, origin: origin)
    try connection.afterCommit { [connection] in
      try HistoryNumbering.enqueue(on: connection)
      try connection.enqueue(
        "SELECT sequence FROM quire_changes WHERE origin = $1 ORDER BY 1 DESC LIMIT 1",
        [.text(origin)]
      ) { didNumber(try $0.key()) }
    }
  }

  private func insert(
    _ transaction: (record: ChangeRecord, by: Authorship)?, numbered number: Int64?, origin: String
  ) throws {
    guard let (record, by) = transaction, layout.hasHistory else {
      return try connection.execute(
        "INSERT INTO quire_changes (sequence, origin) VALUES ($1, $2)",
        [.integer(number ?? 0), .text(origin)])
    }
    var values: [StoreValue] = [
      .text(origin), .text(try record.encoded()), .real(Date().timeIntervalSinceReferenceDate),
      by.author.map(StoreValue.text) ?? .null, .text(by.program), .text(by.process),
    ]
    if let number { values.append(.integer(number)) }
    try connection.execute(Self.insertions[number == nil ? 1 : 0], values)
  }

  func delete(where filter: Condition) throws {
    try requireHistory()
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let numbers: String = builder.rows(
      StoreQuery(entity: layout.historyEntity, filter: filter), properties: [])
    let highest: Int64 = try connection.integer(
      "SELECT max(\(Catalog.keyColumn)) FROM (\(numbers)) t", builder.parameters)
    guard highest > 0 else { return }
    // This also makes two deletions take turns.
    try Self.deletedCounter.raise(to: highest, on: connection)
    try connection.execute(
      """
      DELETE FROM quire_changes WHERE (time IS NULL OR sequence IN (\(numbers))) \
      AND sequence BETWEEN 1 AND \(highest) AND sequence < \(Self.latest)
      """, builder.parameters)
    let blanks: [String] = (["keys"] + Self.laterColumns.map(\.name)).map { "\($0) = NULL" }
    try connection.execute(
      "UPDATE quire_changes SET \(blanks.joined(separator: ", ")) WHERE sequence = \(dialect.placeholder(1))",
      [.integer(highest)])
    guard try span().oldest <= highest else { return }
    _ = try Self.gapCounter.reserve(1, on: connection)
  }

  /// Call after the row for an erasure has been added. What came before it describes nothing now.
  func clear(through number: Int64) throws {
    try prune(through: number - 1)
    try Self.deletedCounter.set(number, on: connection)
  }

  func setLimit(_ count: Int) throws {
    try requireHistory()
    try Self.limitCounter.set(Int64(count), on: connection)
    try prune(through: Self.latest(on: connection) - Int64(count))
  }

  private func prune(through number: Int64) throws {
    guard number > 0 else { return }
    try connection.execute(
      "DELETE FROM quire_changes WHERE sequence BETWEEN 1 AND $1", [.integer(number)])
  }

  private func requireHistory() throws {
    guard !layout.hasHistory else { return }
    throw StoreError(
      .migrationRefused, "The store has format 1, which keeps no history.",
      remedy: "Open it once with saving and migration allowed.")
  }
}
