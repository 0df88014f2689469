import QuireStore

/// A row of `quire_counters`: a number that outlasts the rows that it is about.
struct Counter {
  /// An entity's name, for its keys. The engine's own have a space, so that they are no type's name.
  let name: String
  /// From one of its numbers to the next.
  var step: Int64 { name == Self.positions.name ? MemberList.spacing : 1 }

  static let positions: Counter = Counter(name: "list positions")
  /// On a server, the order of the transactions that have no number yet.
  static let commits: Counter = Counter(name: "commit order")

  // Every database takes `$1` and `$2` for parameters, as long as they first appear in that order.
  private static let upsert: String =
    "INSERT INTO quire_counters VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET last = excluded.last"

  /// SQL for its value, which is null until it has been set.
  var subquery: String { "(SELECT last FROM quire_counters WHERE name = \(name.literal))" }

  /// Takes `count` numbers, which is one or more. Nobody else does so meanwhile.
  func reserve(
    _ count: Int, above floor: Int64 = 0, on connection: any SQLConnection
  ) throws -> KeyRuns {
    let stored: Int64 = try connection.integer(
      "SELECT last FROM quire_counters WHERE name = $1", [.text(name)])
    let last: Int64 = max(stored, floor)
    guard last <= .max - Int64(count) else {
      throw StoreError(
        .limitExceeded, "The keys of \(name) have run out.",
        remedy: "Give smaller keys to the rows that another program added.")
    }
    try set(last + Int64(count), on: connection)
    return KeyRuns(last + 1...last + Int64(count))
  }

  /// The same for numbers that are a `step` apart.
  func reserveSteps(_ count: Int, on connection: any SQLConnection) throws
    -> [Int64]
  {
    let run: ClosedRange<Int64> = try reserve(count * Int(step), on: connection).runs[0]
    return Array(stride(from: run.lowerBound + step - 1, through: run.upperBound, by: Int(step)))
  }

  func set(_ value: Int64, on connection: any SQLConnection) throws {
    try connection.execute(Self.upsert, [.text(name), .integer(value)])
  }

  /// Sets it, unless it is higher already.
  func raise(to value: Int64, on connection: any SQLConnection) throws {
    try connection.execute(
      Self.upsert + " WHERE quire_counters.last < excluded.last",
      [.text(name), .integer(value)])
  }
}
