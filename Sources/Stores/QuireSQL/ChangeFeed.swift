import Foundation
import QuireStore

/// The table `quire_changes`, which carries saves to other containers and processes.
///
/// It has a row for each of the latest saves. Writers take turns, so rows appear in the order of
/// their numbers, and a reader that finds a gap knows that it has missed some.
final class ChangeFeed: @unchecked Sendable {
  /// Runs of keys by entity name, each run as its first and last key.
  private typealias Summary = [String: [[Int64]]]

  private struct Place {
    var sequence: Int64
    /// Nil if it is not known.
    var origin: String?
  }

  private static let rowsKept: Int64 = 1000
  private static let mostRuns: Int = 500

  private let dialect: any SQLDialect
  private let entityNames: [String]
  private let lock: NSLock = NSLock()
  private var origin: String = UUID().uuidString
  private var owesEverything: Bool = false
  private var lastRead: Place

  init(schema: StoreSchema, dialect: any SQLDialect, startingAfter sequence: Int64) {
    self.dialect = dialect
    entityNames = schema.entities.map(\.name)
    lastRead = Place(sequence: sequence)
  }

  static func latest(on connection: any SQLConnection) throws -> Int64 {
    try connection.integer("SELECT max(sequence) FROM quire_changes")
  }

  /// Adds a row and returns its number.
  func append(_ changes: ChangeSet, on connection: any SQLConnection) throws -> Int64 {
    let sequence: Int64 = try Self.latest(on: connection) + 1
    try connection.execute(
      "INSERT INTO quire_changes VALUES (\((1...3).map(dialect.placeholder).joined(separator: ", ")))",
      [.integer(sequence), .text(lock.withLock { origin }), summarize(changes)])
    try connection.execute(
      "DELETE FROM quire_changes WHERE sequence <= \(dialect.placeholder(1))",
      [.integer(sequence - Self.rowsKept)])
    return sequence
  }

  /// Steps over a row of our own, so that a long run of them does not look like a gap.
  func didCommit(_ sequence: Int64) {
    lock.withLock {
      if lastRead.sequence == sequence - 1 { lastRead = Place(sequence: sequence, origin: origin) }
    }
  }

  /// Call when a commit's outcome is unknown. The next read reports every row as changed.
  func resetAfterUnconfirmedCommit() {
    lock.withLock { (origin, owesEverything) = (UUID().uuidString, true) }
  }

  /// What others have added since the last call. One thread calls this at a time.
  ///
  /// It starts at the row that was read last. If that has gone, either this has fallen far behind,
  /// or the store has gone back in time, as after a restore or a failover.
  func externalChanges(on connection: any SQLConnection) throws -> ChangeSet {
    let (origin, start): (String, Place) = lock.withLock { (self.origin, lastRead) }
    var found: ChangeSet = ChangeSet()
    var isContinuous: Bool = start.sequence == 0
    var end: Place?
    try connection.query(
      """
      SELECT sequence, origin, CASE WHEN sequence > \(dialect.placeholder(1)) THEN keys END \
      FROM quire_changes WHERE sequence >= \(dialect.placeholder(1)) ORDER BY sequence
      """, [.integer(start.sequence)]
    ) { row in
      let place: Place = try Place(sequence: row.key(), origin: row.value(at: 1, as: .text).text)
      defer { end = place }
      if place.sequence == start.sequence {
        isContinuous = start.origin == nil || start.origin == place.origin
      } else if place.sequence != (end ?? start).sequence + 1 {
        isContinuous = false
      } else if place.origin != origin {
        found.formUnion(changes(in: try row.value(at: 2, as: .text).text))
      }
    }
    let place: Place =
      try end ?? (isContinuous ? start : Place(sequence: Self.latest(on: connection)))
    return lock.withLock {
      lastRead = place
      return exchange(&owesEverything, with: false) || !isContinuous ? .everything : found
    }
  }

  private func summarize(_ changes: ChangeSet) throws -> StoreValue {
    if changes.touchesEverything { return .null }
    var summary: Summary = [:]
    var runCount: Int = 0
    for (entity, keys) in changes.keys {
      let runs: [ClosedRange<Int64>] = KeyRuns(keys.sorted()).runs
      runCount += runs.count
      if runCount > Self.mostRuns { return .null }
      summary[entityNames[entity]] = runs.map { [$0.lowerBound, $0.upperBound] }
    }
    return .text(String(decoding: try JSONEncoder().encode(summary), as: UTF8.self))
  }

  private func changes(in json: String?) -> ChangeSet {
    guard let json, let summary = try? JSONDecoder().decode(Summary.self, from: Data(json.utf8))
    else { return .everything }
    var changes: ChangeSet = ChangeSet()
    for (entity, name) in entityNames.enumerated() {
      for run in summary[name] ?? [] {
        guard run.count == 2, (0...50_000).contains(run[1] &- run[0]), run[0] <= run[1] else {
          return .everything
        }
        changes.keys[entity, default: []] += run[0]...run[1]
      }
    }
    return changes
  }
}
