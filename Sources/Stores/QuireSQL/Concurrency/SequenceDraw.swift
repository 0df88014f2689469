import QuireStore

/// The numbers that one transaction has asked a sequence for, and not used yet.
final class SequenceDraw {
  /// So many are not drawn on a guess. The round trip that it would save is nothing beside their rows.
  private static let mostInAdvance: Int = 1000

  private let sequence: SQLSequence
  private let connection: any SQLConnection
  private var arrived: ArraySlice<Int64> = []
  /// Those that have arrived, and those that are on their way.
  private var count: Int = 0

  init(from sequence: SQLSequence, on connection: any SQLConnection) {
    self.sequence = sequence
    self.connection = connection
  }

  func expect(_ wanted: Int) throws {
    if wanted <= Self.mostInAdvance { try request(wanted) }
  }

  func take(_ wanted: Int) throws -> KeyRuns {
    try request(wanted)
    if arrived.count < wanted { try connection.flush() }
    defer { (arrived, count) = (arrived.dropFirst(wanted), count - wanted) }
    return KeyRuns(Array(arrived.prefix(wanted)))
  }

  private func request(_ wanted: Int) throws {
    guard wanted > count else { return }
    let missing: Int = wanted - exchange(&count, with: wanted)
    let (rows, parameters): (String, [StoreValue]) =
      missing == 1 ? ("", []) : (" FROM generate_series(1, $1)", [.integer(Int64(missing))])
    try connection.enqueue("SELECT \(sequence.next)\(rows)", parameters) { [self] in
      arrived.append(try $0.key())
    }
  }
}
