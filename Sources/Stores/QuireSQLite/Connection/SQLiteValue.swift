import Foundation
import QuireCSQLite
import QuireStore

/// One of SQLite's five storage classes. The two conversions below are the file format's encodings.
enum SQLiteValue {
  struct Bytes {
    /// Never null, which SQLite would take for NULL.
    let start: UnsafePointer<CChar>
    let count: Int

    init(_ buffer: UnsafeRawBufferPointer) {
      let base: UnsafeRawPointer =
        buffer.baseAddress ?? UnsafeRawPointer(("" as StaticString).utf8Start)
      start = base.assumingMemoryBound(to: CChar.self)
      count = buffer.count
    }
  }

  case null
  case integer(Int64)
  case real(Double)
  case text(Bytes)
  case blob(Bytes)

  /// `SQLITE_TRANSIENT`
  static var copy: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }
}

extension StoreValue {
  /// Numbers that SQLite cannot hold become eight big-endian bytes, since blobs sort after numbers.
  @inline(__always)
  func withSQLiteValue<Result>(_ body: (SQLiteValue) -> Result) -> Result {
    func text(_ text: consuming String) -> Result {
      text.withUTF8 { body(.text(.init(UnsafeRawBufferPointer($0)))) }
    }
    func blob<Value: BitwiseCopyable>(_ value: Value) -> Result {
      withUnsafeBytes(of: value) { body(.blob(.init($0))) }
    }
    return switch self {
    case .null, .list: body(.null)
    case .boolean(let value): body(.integer(value ? 1 : 0))
    case .integer(let value): body(.integer(value))
    case .unsigned(let value):
      Int64(exactly: value).map { body(.integer($0)) } ?? blob(value.bigEndian)
    case .real(let value): value.isNaN ? blob(value.bitPattern.bigEndian) : body(.real(value))
    case .decimal(let value): text(value.description)
    case .text(let value): text(value)
    case .blob(let value): value.withUnsafeBytes { body(.blob(.init($0))) }
    case .uuid(let value): blob(value.uuid)
    }
  }

  /// Nil if the value is not one that `type` is stored as.
  @inline(__always)
  init?(_ value: OpaquePointer?, as type: ValueType) {
    var bytes: UnsafeRawBufferPointer {
      UnsafeRawBufferPointer(
        start: sqlite3_value_blob(value), count: Int(sqlite3_value_bytes(value)))
    }
    var word: UInt64? { bytes.count == 8 ? bytes.loadUnaligned(as: UInt64.self).bigEndian : nil }

    switch (sqlite3_value_type(value), type) {
    case (SQLITE_NULL, _): self = .null
    case (SQLITE_INTEGER, .integer): self = .integer(sqlite3_value_int64(value))
    case (SQLITE_INTEGER, .boolean): self = .boolean(sqlite3_value_int64(value) != 0)
    case (SQLITE_TEXT, .text), (SQLITE_TEXT, .json):
      self = .text(String(decoding: bytes, as: UTF8.self))
    case (SQLITE_FLOAT, .real), (SQLITE_FLOAT, .date), (SQLITE_INTEGER, .real),
      (SQLITE_INTEGER, .date):
      self = .real(sqlite3_value_double(value))
    case (SQLITE_BLOB, .blob): self = .blob(Data(bytes))
    case (SQLITE_BLOB, .uuid):
      let bytes: UnsafeRawBufferPointer = bytes
      guard bytes.count == 16 else { return nil }
      self = .uuid(UUID(uuid: bytes.loadUnaligned(as: uuid_t.self)))
    case (SQLITE_BLOB, .real), (SQLITE_BLOB, .date):
      guard let word else { return nil }
      self = .real(Double(bitPattern: word))
    case (SQLITE_INTEGER, .unsigned):
      guard let number = UInt64(exactly: sqlite3_value_int64(value)) else { return nil }
      self = .unsigned(number)
    case (SQLITE_BLOB, .unsigned):
      guard let word else { return nil }
      self = .unsigned(word)
    case (SQLITE_TEXT, .decimal):
      guard let number = Decimal(storedText: String(decoding: bytes, as: UTF8.self)) else {
        return nil
      }
      self = .decimal(number)
    default: return nil
    }
  }

  /// Makes this the result of a function or a virtual table's column.
  func yield(to context: OpaquePointer?) {
    withSQLiteValue { value in
      switch value {
      case .null: sqlite3_result_null(context)
      case .integer(let value): sqlite3_result_int64(context, value)
      case .real(let value): sqlite3_result_double(context, value)
      case .text(let bytes):
        sqlite3_result_text64(
          context, bytes.start, UInt64(bytes.count), SQLiteValue.copy, UInt8(SQLITE_UTF8))
      case .blob(let bytes):
        sqlite3_result_blob64(context, bytes.start, UInt64(bytes.count), SQLiteValue.copy)
      }
    }
  }
}
