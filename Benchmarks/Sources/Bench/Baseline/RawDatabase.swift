import Foundation
import RawSQLite

/// The baseline: SQLite's C API with the pragmas that Quire uses, and nothing between.
final class RawDatabase {
  private var handle: OpaquePointer?
  private var statements: [RawStatement] = []

  init(_ url: URL) throws {
    try require(
      sqlite3_open_v2(url.path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil)
        == SQLITE_OK)
    try execute("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; SELECT 1 FROM sqlite_master")
  }

  deinit {
    for statement in statements { sqlite3_finalize(statement.handle) }
    sqlite3_close(handle)
  }

  func execute(_ sql: String) throws {
    try require(sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK)
  }

  func prepare(_ sql: String) throws -> RawStatement {
    var statement: OpaquePointer?
    try require(sqlite3_prepare_v2(handle, sql, -1, &statement, nil) == SQLITE_OK)
    statements.append(RawStatement(handle: statement))
    return RawStatement(handle: statement)
  }

  func integer(_ sql: String) throws -> Int {
    try prepare(sql).rows { $0.integer(0) }[0]
  }

  func selectReviews(from table: String = "Review", _ rest: String = "") throws -> RawStatement {
    try prepare("SELECT quire_id, id, title, author, rating, text, date FROM \(table) \(rest)")
  }
}

struct RawStatement {
  private static var copy: sqlite3_destructor_type {
    unsafeBitCast(-1, to: sqlite3_destructor_type.self)
  }

  let handle: OpaquePointer?

  @inline(__always)
  func rows<Row>(_ read: (RawStatement) -> Row) -> [Row] {
    var rows: [Row] = []
    while sqlite3_step(handle) == SQLITE_ROW { rows.append(read(self)) }
    sqlite3_reset(handle)
    return rows
  }

  func reviews() -> [ReviewRow] {
    rows { row in
      ReviewRow(
        key: sqlite3_column_int64(handle, 0),
        id: UUID(uuid: sqlite3_column_blob(handle, 1).loadUnaligned(as: uuid_t.self)),
        title: row.text(2),
        author: row.text(3), rating: row.integer(4), text: row.text(5),
        date: Date(timeIntervalSinceReferenceDate: sqlite3_column_double(handle, 6)))
    }
  }

  func run() throws {
    try require(sqlite3_step(handle) == SQLITE_DONE)
    sqlite3_reset(handle)
  }

  func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(handle, column)) }

  func real(_ column: Int32) -> Double { sqlite3_column_double(handle, column) }

  func text(_ column: Int32) -> String {
    let start: UnsafePointer<UInt8>? = sqlite3_column_text(handle, column)
    return String(
      decoding: UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(handle, column))),
      as: UTF8.self)
  }

  func bind(_ review: ReviewRow) {
    bind(1, review.id)
    bind(2, review.title)
    bind(3, review.author)
    bind(4, review.rating)
    bind(5, review.text)
    bind(6, review.date)
  }

  func bind(_ index: Int32, _ value: Int) { sqlite3_bind_int64(handle, index, Int64(value)) }

  func bind(_ index: Int32, _ value: Date) {
    sqlite3_bind_double(handle, index, value.timeIntervalSinceReferenceDate)
  }

  func bind(_ index: Int32, _ value: String) {
    sqlite3_bind_text(handle, index, value, Int32(value.utf8.count), Self.copy)
  }

  func bind(_ index: Int32, _ value: UUID) {
    _ = withUnsafeBytes(of: value.uuid) {
      sqlite3_bind_blob(handle, index, $0.baseAddress, 16, Self.copy)
    }
  }
}
