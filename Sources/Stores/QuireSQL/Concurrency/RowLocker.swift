import QuireStore

/// Locks rows on a server.
final class RowLocker: RowLocking {
  private let rows: SQLReader
  /// The rows that it has asked for in order to change them, by entity.
  private(set) var wanted: [Int: [Int64]] = [:]

  init(_ reader: SQLReader) {
    var rows: SQLReader = reader
    rows.locksRows = true
    self.rows = rows
  }

  var reader: any RowReader { rows }

  /// It goes by the order of the keys, so that two writers of the same rows do not deadlock.
  func lock(_ keys: [Int64], in entity: Int, for lock: RowLock) throws {
    if keys.isEmpty { return }
    if lock > .keep { wanted[entity, default: []] += keys }
    let table: String = rows.layout.tables[entity].name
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

/// Keeps quick writers from starving a slow serializable transaction.
///
/// One that has lost often locks the rows that it last wanted before it starts its work. It can then lose
/// them only in that first moment, which costs little.
struct Contention {
  private static let mostUnlockedRuns: Int = 10

  private var runs: Int = 0
  private var last: RowLocker?

  /// Call at the start of each attempt.
  mutating func begin(_ locker: RowLocker?) throws {
    guard let locker else { return }
    runs += 1
    let wanted: [Int: [Int64]] = exchange(&last, with: locker)?.wanted ?? [:]
    guard runs > Self.mostUnlockedRuns else { return }
    for (entity, keys) in wanted.sorted(by: { $0.key < $1.key }) {
      try locker.lock(Array(Set(keys)), in: entity, for: .edit)
    }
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
