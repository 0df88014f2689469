import QuireCSQLite
import QuireStore

/// A prepared statement, which also serves as its current row.
final class SQLiteStatement: StoreRow {
  let sql: String
  private let handle: OpaquePointer

  init(_ sql: String, on database: OpaquePointer) throws {
    var prepared: OpaquePointer?
    let code: Int32 = sqlite3_prepare_v2(database, sql, -1, &prepared, nil)
    guard code == SQLITE_OK, let prepared else { throw StoreError(sqlite: code, on: database) }
    self.sql = sql
    handle = prepared
  }

  deinit { sqlite3_finalize(handle) }

  var isRunning: Bool { sqlite3_stmt_busy(handle) != 0 }

  func run(_ parameters: [StoreValue], visit: (any StoreRow) throws -> Void) throws {
    defer {
      sqlite3_reset(handle)
      sqlite3_clear_bindings(handle)
    }
    var code: Int32 = SQLITE_OK
    for index in parameters.indices where code == SQLITE_OK {
      code = bind(parameters[index], at: Int32(index + 1))
    }
    while code == SQLITE_OK || code == SQLITE_ROW {
      code = sqlite3_step(handle)
      if code == SQLITE_ROW { try visit(self) }
    }
    guard code == SQLITE_DONE else { throw StoreError(sqlite: code, on: sqlite3_db_handle(handle)) }
  }

  @inline(__always)
  func value(at column: Int, as type: ValueType) throws -> StoreValue {
    guard
      let value = StoreValue(
        sqlite3_column_value(handle, Int32(truncatingIfNeeded: column)), as: type)
    else {
      throw mismatch(at: column, with: type)
    }
    return value
  }

  @inline(never)
  private func mismatch(at column: Int, with type: ValueType) -> any Error {
    let name: String = String(cString: sqlite3_column_name(handle, Int32(column)))
    return StoreError(
      .corrupt, "The column \(name) holds a value that is not \(type.rawValue).",
      remedy: "Correct the value with the program that wrote it, or restore a backup.")
  }

  private func bind(_ value: StoreValue, at index: Int32) -> Int32 {
    if case .list(let values) = value { return ListTable.bind(values, to: handle, at: index) }
    return value.withSQLiteValue { value in
      switch value {
      case .null: sqlite3_bind_null(handle, index)
      case .integer(let value): sqlite3_bind_int64(handle, index, value)
      case .real(let value): sqlite3_bind_double(handle, index, value)
      case .text(let bytes):
        sqlite3_bind_text64(
          handle, index, bytes.start, UInt64(bytes.count), SQLiteValue.copy, UInt8(SQLITE_UTF8))
      case .blob(let bytes):
        sqlite3_bind_blob64(handle, index, bytes.start, UInt64(bytes.count), SQLiteValue.copy)
      }
    }
  }
}
