import Foundation
import QuireStore

/// One container's place in the history, from which it learns of others' saves.
///
/// Numbers appear in order, so a reader that finds a gap knows that it has missed some. Any number of
/// threads may read at once, and each row is handed to one of them.
final class ChangeFeed: @unchecked Sendable {
  private struct Row {
    var sequence: Int64
    /// Nil if it is not known.
    var origin: String?
    var record: String?
  }

  // Past either of these, reading every loaded model again is quicker than decoding the records.
  private static let mostRows: Int = 1000
  private static let mostBytes: Int = 1 << 14

  private let sql: String
  private let lock: NSLock = NSLock()
  private var currentOrigin: String = UUID().uuidString
  private var originCount: Int = 0
  private var owesEverything: Bool = false
  private var lastRead: Row
  /// The origins of the rows that were handed over before they had a number.
  private var handedEarly: Set<String?> = []

  init(dialect: any SQLDialect, startingAfter sequence: Int64) {
    lastRead = Row(sequence: sequence)
    let start: String = dialect.placeholder(1)
    func newest(_ range: String) -> String {
      """
      SELECT sequence, origin, \
      CASE WHEN sequence <> \(start) AND length(keys) <= \(Self.mostBytes) THEN keys END \
      FROM quire_changes WHERE sequence \(range) ORDER BY sequence DESC LIMIT \(Self.mostRows)
      """
    }
    // A planner takes a range whose ends it cannot see for a narrow one, and keeps one plan for it.
    let numbered: String = newest("BETWEEN (SELECT \(start)) AND \(Int64.max)")
    // A crash can leave a row without a number until the next save.
    let unnumbered: String = newest("BETWEEN (SELECT \(-Int64.max)) AND -1")
    sql = dialect.hasSequences ? "(\(numbered)) UNION ALL (\(unnumbered))" : numbered
  }

  /// Marks this container's own rows.
  var origin: String { lock.withLock { currentOrigin } }

  /// Marks one of them, so that it can be found before its number is known.
  func uniqueOrigin() -> String {
    lock.withLock {
      originCount += 1
      return "\(currentOrigin) \(originCount)"
    }
  }

  /// Steps over a row of our own, so that a long run of them does not look like a gap.
  func didCommit(_ sequence: Int64, origin: String) {
    lock.withLock {
      if lastRead.sequence == sequence - 1 { lastRead = Row(sequence: sequence, origin: origin) }
    }
  }

  /// Call when a commit's outcome is unknown. The next read reports every row as changed.
  func resetAfterUnconfirmedCommit() {
    lock.withLock { (currentOrigin, owesEverything) = (UUID().uuidString, true) }
  }

  /// Enqueues a read of what others have added.
  ///
  /// It starts at the row that was read last. If that has gone, either it has been deleted, or the
  /// store has gone back in time, as after a restore or a failover.
  func read(
    on connection: any SQLConnection, layout: Layout, _ deliver: @escaping (ChangeSet) -> Void,
    then check: @escaping () throws -> Void
  ) throws {
    let start: Row = lock.withLock { lastRead }
    var rows: [Row] = []
    try connection.enqueue(sql, [.integer(start.sequence)]) {
      rows.append(
        try Row(
          sequence: $0.key(), origin: $0.value(at: 1, as: .text).text,
          record: $0.value(at: 2, as: .text).text))
    } then: { [self] in
      rows.sort { $0.sequence < $1.sequence }
      lock.withLock { deliver(advance(over: rows, from: start, in: layout)) }
      try check()
    }
  }

  private func advance(over rows: [Row], from start: Row, in layout: Layout) -> ChangeSet {
    let numbered: [Row] = rows.filter { $0.sequence > 0 }
    let end: Row = numbered.last ?? Row(sequence: 0)
    guard !exchange(&owesEverything, with: false), start.sequence <= lastRead.sequence,
      Self.isUnbroken(numbered, from: start)
    else {
      (lastRead, handedEarly) = (end, [])
      return .everything
    }
    var found: ChangeSet = ChangeSet()
    for row in rows where row.sequence < 0 || row.sequence > lastRead.sequence {
      guard row.origin?.utf8.starts(with: currentOrigin.utf8) != true,
        row.sequence < 0
          ? handedEarly.insert(row.origin).inserted : handedEarly.remove(row.origin) == nil
      else { continue }
      found.formUnion(
        row.record.flatMap(ChangeRecord.init(decoding:))?.changeSet(in: layout) ?? .everything)
    }
    if end.sequence >= lastRead.sequence { lastRead = end }
    // A slow read can bring a row whose number has been seen since. Handing one over twice is harmless.
    if handedEarly.count > Self.mostRows { handedEarly = [] }
    return found
  }

  private static func isUnbroken(_ rows: [Row], from start: Row) -> Bool {
    guard let first = rows.first, let last = rows.last else { return start.sequence == 0 }
    return first.sequence == max(start.sequence, 1) && [nil, first.origin].contains(start.origin)
      && last.sequence - first.sequence == rows.count - 1
  }
}
