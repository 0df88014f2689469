import QuireStore

/// A row of `quire_counters`: a number that outlasts the rows that it is about.
struct Counter {
  /// An entity's name, for its keys. The engine's own have a space, so that they are no type's name.
  let name: String

  static let positions: Counter = Counter(name: "list positions")
  /// On a server, the order of the transactions that have no number yet.
  static let commits: Counter = Counter(name: "commit order")

  /// SQL for its value, which is null until it has been set.
  var subquery: String { "(SELECT last FROM quire_counters WHERE name = \(name.literal))" }

  /// Takes `count` numbers, which is one or more. Nobody else does so meanwhile.
  func reserve(
    _ count: Int, above floor: Int64 = 0, on connection: any SQLConnection, dialect: any SQLDialect
  ) throws -> KeyRuns {
    let stored: Int64 = try connection.integer(
      "SELECT last FROM quire_counters WHERE name = \(dialect.placeholder(1))", [.text(name)])
    let last: Int64 = max(stored, floor)
    guard last <= .max - Int64(count) else {
      throw StoreError(
        .limitExceeded, "The keys of \(name) have run out.",
        remedy: "Give smaller keys to the rows that another program added.")
    }
    try set(last + Int64(count), on: connection, dialect: dialect)
    return KeyRuns(last + 1...last + Int64(count))
  }

  func set(_ value: Int64, on connection: any SQLConnection, dialect: any SQLDialect) throws {
    try connection.execute(upsert(dialect), [.text(name), .integer(value)])
  }

  /// Sets it, unless it is higher already.
  func raise(to value: Int64, on connection: any SQLConnection, dialect: any SQLDialect) throws {
    try connection.execute(
      upsert(dialect) + " WHERE quire_counters.last < excluded.last",
      [.text(name), .integer(value)])
  }

  private func upsert(_ dialect: any SQLDialect) -> String {
    """
    INSERT INTO quire_counters VALUES (\(dialect.placeholder(1)), \(dialect.placeholder(2))) \
    ON CONFLICT (name) DO UPDATE SET last = excluded.last
    """
  }
}
