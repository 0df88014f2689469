import Foundation
import QuireStore

/// The one row of `quire_store`, which says what the store is.
struct StoreHeader {
  static let format: Int64 = 2

  private(set) var format: Int64 = StoreHeader.format
  let identifier: UUID
  /// Counts the changes to `catalog`, so that a writer can tell cheaply that its layout is stale.
  private(set) var generation: Int64
  var catalog: Catalog

  /// Nil if the database holds no store yet.
  static func read(from connection: any SQLConnection, dialect: any SQLDialect) throws
    -> StoreHeader?
  {
    guard try connection.integer(dialect.nameLookup, [.text("quire_store")]) > 0 else { return nil }
    let format: Int64 = try connection.integer("SELECT format FROM quire_store")
    try checkFormat(format)
    var header: StoreHeader?
    try connection.query("SELECT identifier, generation, catalog FROM quire_store", []) { row in
      guard let identifier = try row.value(at: 0, as: .text).text.flatMap(UUID.init(uuidString:)),
        let json = try row.value(at: 2, as: .text).text,
        let catalog = try? JSONDecoder().decode(Catalog.self, from: Data(json.utf8))
      else { return }
      header = StoreHeader(
        format: format, identifier: identifier, generation: try row.key(at: 1), catalog: catalog)
    }
    guard let header else {
      throw StoreError(
        .corrupt, "The table quire_store is damaged.", remedy: "Restore the store from a backup.")
    }
    return header
  }

  /// Enqueues a read, which throws unless the database still holds the store with this identifier.
  static func readGeneration(
    of identifier: String, in connection: any SQLConnection,
    _ receive: @escaping (Int64) throws -> Void
  ) throws {
    try connection.enqueue("SELECT format, generation, identifier FROM quire_store") { row in
      try checkFormat(row.key(at: 0))
      guard let stored = try row.value(at: 2, as: .text).text,
        stored == identifier || stored.uppercased() == identifier
      else {
        throw StoreError(
          .moved, "The store was replaced by another while open.", remedy: "Make a new container.")
      }
      try receive(row.key(at: 1))
    }
  }

  static func create(
    in connection: any SQLConnection, dialect: any SQLDialect, identifier: UUID = UUID()
  ) throws
    -> StoreHeader
  {
    let (integer, text): (String, String) = (
      dialect.columnType(.integer), dialect.columnType(.text)
    )
    let tables: [String] = [
      "quire_store (format \(integer), identifier \(text), generation \(integer), catalog \(text))",
      "quire_counters (name \(text) PRIMARY KEY, last \(integer) NOT NULL)",
      "quire_changes (sequence \(integer) PRIMARY KEY, origin \(text), keys \(text))",
    ]
    for sql in dialect.creationStatements + tables.map({ "CREATE TABLE \($0)" }) {
      try connection.execute(sql)
    }
    try upgrade(on: connection, dialect: dialect)
    let header: StoreHeader = StoreHeader(identifier: identifier, generation: 0, catalog: Catalog())
    try connection.execute(
      "INSERT INTO quire_store (format, identifier) VALUES (\(format), \(dialect.placeholder(1)))",
      [.text(header.identifier.uuidString)])
    return header
  }

  var isOfPresentFormat: Bool { format == Self.format }

  /// It also brings a store of format 1 up to date.
  mutating func write(to connection: any SQLConnection, dialect: any SQLDialect) throws {
    if !isOfPresentFormat { try Self.upgrade(on: connection, dialect: dialect) }
    if dialect.hasSequences {
      try SQLSequence.adoptCounters(
        for: catalog, with: TableEditor(connection: connection, dialect: dialect))
    }
    format = Self.format
    let encoder: JSONEncoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    generation += 1
    try connection.execute(
      """
      UPDATE quire_store SET format = \(Self.format), generation = \(dialect.placeholder(1)), \
      catalog = \(dialect.placeholder(2))
      """,
      [.integer(generation), .text(String(decoding: encoder.encode(catalog), as: UTF8.self))])
  }

  func layout(of schema: StoreSchema, after previous: Layout? = nil) throws -> Layout {
    try Layout(
      schema, generation: generation, catalog: catalog, hasHistory: isOfPresentFormat,
      after: previous)
  }

  /// Adds what format 1 lacks.
  private static func upgrade(on connection: any SQLConnection, dialect: any SQLDialect) throws {
    for sql in dialect.upgradeStatements { try connection.execute(sql) }
    for (name, type) in HistoryTable.laterColumns {
      try TableEditor(connection: connection, dialect: dialect)
        .addColumn(name, type: type, to: "quire_changes")
    }
  }

  private static func checkFormat(_ found: Int64) throws {
    guard found > format else { return }
    throw StoreError(
      .newerFormat, "The store has format \(found), and this build knows format \(format).",
      remedy: "Open it with a newer build of the program.")
  }
}
