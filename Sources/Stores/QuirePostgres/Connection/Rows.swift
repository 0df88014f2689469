#if Postgres
  import QuireCPostgres
  import Foundation
  import QuireStore

  /// A statement's result in binary form, and the row of it that is being visited.
  final class Rows: StoreRow {
    private let result: OpaquePointer
    private let types: [PostgresType]
    @exclusivity(unchecked) private var row: Int32 = 0

    /// Takes over a `PGresult`.
    init(_ result: OpaquePointer) {
      self.result = result
      types = (0..<PQnfields(result)).map {
        PostgresType(rawValue: PQftype(result, $0)) ?? .unknown
      }
    }

    deinit { PQclear(result) }

    func walk(_ visit: (any StoreRow) throws -> Void) rethrows {
      for row in 0..<PQntuples(result) {
        self.row = row
        try visit(self)
      }
    }

    func value(at column: Int, as type: ValueType) throws -> StoreValue {
      let count: Int = Int(PQgetlength(result, row, Int32(column)))
      if count == 0, PQgetisnull(result, row, Int32(column)) == 1 { return .null }
      let bytes: UnsafeRawBufferPointer = UnsafeRawBufferPointer(
        start: PQgetvalue(result, row, Int32(column)), count: count)
      switch (types[column], type) {
      case (.bigint, .integer): return .integer(bytes.loadUnaligned(as: Int64.self).bigEndian)
      case (.integer, .integer):
        return .integer(Int64(bytes.loadUnaligned(as: Int32.self).bigEndian))
      case (.text, .text), (.text, .json): return .text(String(decoding: bytes, as: UTF8.self))
      case (.double, .real), (.double, .date):
        return .real(Double(bitPattern: bytes.loadUnaligned(as: UInt64.self).bigEndian))
      case (.boolean, .boolean): return .boolean(bytes[0] != 0)
      case (.uuid, .uuid): return .uuid(UUID(uuid: bytes.loadUnaligned(as: uuid_t.self)))
      case (.bytea, .blob): return .blob(Data(bytes))
      case (.numeric, .unsigned):
        if let number = Self.numeral(bytes).flatMap({ UInt64($0) }) { return .unsigned(number) }
      case (.numeric, .decimal):
        if let number = Self.numeral(bytes).flatMap(Decimal.init(storedText:)) {
          return .decimal(number)
        }
      default: break
      }
      throw StoreError(
        .corrupt,
        "The column \(String(libpq: PQfname(result, Int32(column)))) holds a value that is not of type \(type.rawValue).",
        remedy: "Correct the value or the column's type, which another program has changed.")
    }

    /// Spells a `numeric`: a count, a weight, a sign and a scale, then digits to the base 10,000.
    private static func numeral(_ bytes: UnsafeRawBufferPointer) -> String? {
      func word(_ index: Int) -> Int {
        Int(bytes.loadUnaligned(fromByteOffset: 2 * index, as: Int16.self).bigEndian)
      }
      let (count, weight, sign): (Int, Int, Int) = (word(0), word(1), word(2) & 0xFFFF)
      guard sign == 0 || sign == 0x4000 else { return sign == 0xC000 ? "NaN" : nil }
      if count == 0 { return "0" }
      var digits: String = (0..<count).map { String(10_000 + word(4 + $0)).dropFirst() }.joined()
      var exponent: Int = 4 * (weight + 1 - count)
      while exponent < 0, digits.last == "0" {
        digits.removeLast()
        exponent += 1
      }
      let places: Int = max(0, -exponent)
      digits = String(digits.drop { $0 == "0" }) + String(repeating: "0", count: max(0, exponent))
      digits = String(repeating: "0", count: max(0, places + 1 - digits.count)) + digits
      return (sign == 0 ? "" : "-") + digits.dropLast(places)
        + (places > 0 ? "." + digits.suffix(places) : "")
    }
  }
#endif
