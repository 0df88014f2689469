import QuireStore

/// What stands in for a `Counter` on a server, where writers take numbers without waiting for each other.
///
/// The counter's row stays, at zero, so that a copy of the store can find every sequence.
struct SQLSequence {
  static let positions: SQLSequence = SQLSequence(.positions)

  let name: String
  private let counter: Counter

  init(_ counter: Counter) {
    self.counter = counter
    name = "quire_counter_\(counter.name.stableHash)"
  }

  /// SQL that takes a number.
  var next: String { "nextval('\(name)')" }

  /// SQL for the last number that has been taken.
  private var last: String { "coalesce(pg_sequence_last_value('\(name)'), 0)" }

  /// Makes the sequences that a catalog needs, and moves the counters' values into them. The caller is
  /// the only writer, here and in `catchUp`.
  static func adoptCounters(for catalog: Catalog, with editor: TableEditor) throws {
    let connection: any SQLConnection = editor.connection
    let stored: [String: Int64] = try counters(on: connection)
    let names: Set<String> = Set(
      catalog.tables.map(\.entity) + [Counter.positions.name, Counter.commits.name] + stored.keys)
    for name in names.sorted() {
      let sequence: SQLSequence = SQLSequence(Counter(name: name))
      if try !editor.isTaken(sequence.name) {
        let step: Int64 = sequence.counter.step
        try connection.execute("CREATE SEQUENCE \(sequence.name) START \(step) INCREMENT \(step)")
        // Taking numbers harms nobody, and a role that has been granted the tables can then save.
        try connection.execute("GRANT USAGE ON SEQUENCE \(sequence.name) TO PUBLIC")
      }
      if stored[name] == 0 { continue }
      if let value = stored[name] { try sequence.advance(to: String(value), on: connection) }
      try sequence.counter.set(0, on: connection)
    }
  }

  /// What a copy of the store needs in its counters, in order to go on from here.
  static func values(on connection: any SQLConnection) throws -> [(counter: Counter, value: Int64)]
  {
    try counters(on: connection).keys.map { name in
      let sequence: SQLSequence = SQLSequence(Counter(name: name))
      return (sequence.counter, try connection.integer("SELECT \(sequence.last)"))
    }
  }

  /// Whether rows have keys that are still to come, since another program or replication wrote them.
  static func areBehind(_ layout: Layout, on connection: any SQLConnection) throws -> Bool {
    let tests: [String] = zip(layout.schema.entities, layout.tables).map { entity, table in
      "\(highest(Catalog.keyColumn, in: table.name)) > \(Self(Counter(name: entity.name)).last)"
    }
    return try connection.integer(
      "SELECT count(*) WHERE \((tests + ["false"]).joined(separator: " OR "))") > 0
  }

  /// Moves the sequences past all that is stored.
  static func catchUp(with catalog: Catalog, on connection: any SQLConnection) throws {
    for table in catalog.tables {
      try Self(Counter(name: table.entity))
        .advance(to: highest(Catalog.keyColumn, in: table.name.quoted), on: connection)
      for link in table.properties.compactMap(\.relationship) {
        guard let members = Layout.MemberTable(link, in: catalog) else { continue }
        try positions.advance(to: highest(members.position, in: members.name), on: connection)
      }
    }
  }

  private func advance(to floor: String, on connection: any SQLConnection) throws {
    try connection.execute(
      "SELECT setval('\(name)', n) FROM (SELECT \(floor) n) t WHERE n > \(last)")
  }

  private static func highest(_ column: String, in table: String) -> String {
    "(SELECT max(\(column)) FROM \(table))"
  }

  /// All but the history's, which stay counters.
  private static func counters(on connection: any SQLConnection) throws -> [String: Int64] {
    var counters: [String: Int64] = [:]
    try connection.query(
      "SELECT name, last FROM quire_counters WHERE name NOT LIKE 'history %'", []
    ) {
      counters[try $0.value(at: 0, as: .text).text ?? ""] = try $0.key(at: 1)
    }
    return counters
  }
}
