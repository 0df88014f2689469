import Foundation
import QuireStore

/// One container's place in the history, from which it learns of others' saves.
///
/// Writers take turns, so rows appear in the order of their numbers, and a reader that finds a gap
/// knows that it has missed some.
final class ChangeFeed: @unchecked Sendable {
  private struct Place {
    var sequence: Int64
    /// Nil if it is not known.
    var origin: String?
  }

  // Past either of these, reading every loaded model again is quicker than decoding the records.
  private static let mostRows: Int = 1000
  private static let mostBytes: Int = 1 << 14

  private let dialect: any SQLDialect
  private let lock: NSLock = NSLock()
  private var currentOrigin: String = UUID().uuidString
  private var owesEverything: Bool = false
  private var lastRead: Place

  init(dialect: any SQLDialect, startingAfter sequence: Int64) {
    self.dialect = dialect
    lastRead = Place(sequence: sequence)
  }

  /// Marks this container's own rows.
  var origin: String { lock.withLock { currentOrigin } }

  /// Steps over a row of our own, so that a long run of them does not look like a gap.
  func didCommit(_ sequence: Int64) {
    lock.withLock {
      guard lastRead.sequence == sequence - 1 else { return }
      lastRead = Place(sequence: sequence, origin: currentOrigin)
    }
  }

  /// Call when a commit's outcome is unknown. The next read reports every row as changed.
  func resetAfterUnconfirmedCommit() {
    lock.withLock { (currentOrigin, owesEverything) = (UUID().uuidString, true) }
  }

  /// What others have added since the last call. One thread calls this at a time.
  ///
  /// It starts at the row that was read last. If that has gone, either it has been deleted, or the
  /// store has gone back in time, as after a restore or a failover.
  func externalChanges(on connection: any SQLConnection, layout: Layout) throws -> ChangeSet {
    let (origin, start): (String, Place) = lock.withLock { (currentOrigin, lastRead) }
    var found: ChangeSet = ChangeSet()
    var isContinuous: Bool = start.sequence == 0
    var end: Place?
    var count: Int = 0
    try connection.query(
      """
      SELECT sequence, origin, \
      CASE WHEN sequence > \(dialect.placeholder(1)) AND length(keys) <= \(Self.mostBytes) THEN keys END \
      FROM quire_changes WHERE sequence >= \(dialect.placeholder(1)) ORDER BY sequence \
      LIMIT \(Self.mostRows)
      """, [.integer(start.sequence)]
    ) { row in
      let place: Place = try Place(sequence: row.key(), origin: row.value(at: 1, as: .text).text)
      defer { (end, count) = (place, count + 1) }
      if place.sequence == start.sequence {
        isContinuous = start.origin == nil || start.origin == place.origin
      } else if place.sequence != (end ?? start).sequence + 1 {
        isContinuous = false
      } else if place.origin != origin {
        let record: ChangeRecord? = try row.value(at: 2, as: .text).text
          .flatMap(ChangeRecord.init(decoding:))
        found.formUnion(record?.changeSet(in: layout) ?? .everything)
      }
    }
    if count == Self.mostRows { (end, isContinuous) = (nil, false) }
    let place: Place =
      try end ?? (isContinuous ? start : Place(sequence: HistoryTable.latest(on: connection)))
    return lock.withLock {
      lastRead = place
      return exchange(&owesEverything, with: false) || !isContinuous ? .everything : found
    }
  }
}
