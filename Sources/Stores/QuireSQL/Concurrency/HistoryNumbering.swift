import QuireStore
import Synchronization

/// Numbers the history of a server, whose writers commit in any order.
///
/// A transaction adds its row with a negative `sequence`. Right after its commit, a second one gives
/// the next numbers to all such rows that it can see. So numbers appear without gaps and in order, and
/// no lock is held while a commit waits for the disk or a writer for its client.
final class HistoryNumbering: Sendable {
  /// SQL for the `sequence` of a row that has no number yet. A transaction takes this after all its
  /// locks, so it comes after every transaction that it has waited for or seen.
  static let provisional: String = "\(SQLSequence(.commits).next) - \(Int64.max)"

  private let isReadOnly: Bool
  /// A number up to which none can be lost in a crash.
  private let durable: Atomic<Int64> = Atomic(0)

  init(isReadOnly: Bool) {
    self.isReadOnly = isReadOnly
  }

  /// Enqueues the numbering of all that has been committed, and the pruning that follows from it.
  static func enqueue(on connection: any SQLConnection) throws {
    // The table may have been tiny when a plan was made, and only an index scan clears dead entries.
    try connection.enqueue(
      """
      SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), \
      pg_advisory_xact_lock('quire_changes'::regclass::oid::int, 0)
      """)
    try connection.enqueue(
      """
      UPDATE quire_changes c SET sequence = p.number FROM (SELECT sequence, \
      \(HistoryTable.latest) + row_number() OVER (ORDER BY sequence) AS number \
      FROM quire_changes WHERE sequence < 0) p WHERE c.sequence = p.sequence AND c.sequence < 0
      """)
    try connection.enqueue(
      """
      DELETE FROM quire_changes WHERE sequence = ANY (ARRAY(SELECT sequence FROM quire_changes \
      WHERE sequence BETWEEN 1 AND \(HistoryTable.latest) - \(HistoryTable.limit) FOR UPDATE SKIP LOCKED))
      """)
  }

  /// Does the same numbering on any database. The caller is the only writer.
  static func run(on connection: any SQLConnection, dialect: any SQLDialect) throws {
    var waiting: [Int64] = []
    try connection.query("SELECT sequence FROM quire_changes WHERE sequence < 0 ORDER BY 1", []) {
      waiting.append(try $0.key())
    }
    for sequence in waiting {
      try connection.execute(
        """
        UPDATE quire_changes SET sequence = \(HistoryTable.latest) + 1 \
        WHERE sequence = \(dialect.placeholder(1))
        """, [.integer(sequence)])
    }
  }

  /// The latest number that a follower may be given. The connection is in no transaction.
  ///
  /// A crash can lose the latest numbers, though not their rows, which may then be numbered in another
  /// order. So this numbers what a fault has left, and waits until the numbers are on disk.
  func settle(latest: Int64, hasUnnumbered: Bool, on connection: any SQLConnection) throws -> Int64
  {
    do {
      if hasUnnumbered, !isReadOnly {
        try Self.enqueue(on: connection)
        try connection.enqueue("SELECT set_config('synchronous_commit', 'off', true)")
        try connection.flush()
      } else if latest <= durable.load(ordering: .relaxed) {
        return latest
      }
      // Locking a row changes nothing, and makes the commit wait for the log.
      let settled: Int64 = try connection.integer(
        "SELECT sequence FROM quire_changes WHERE sequence > 0 ORDER BY 1 DESC LIMIT 1 FOR KEY SHARE"
      )
      durable.store(settled, ordering: .relaxed)
      return settled
    } catch let error as StoreError where error.code == .readOnly {
      // A standby has only what is on the primary's disk.
      durable.store(latest, ordering: .relaxed)
      return latest
    }
  }
}
