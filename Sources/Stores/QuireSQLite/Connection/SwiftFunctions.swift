import Foundation
import QuireCSQLite
import QuireStore

/// Functions and collations that give queries Swift's answers. Only queries name them, never the
/// schema, so other programs can use the file without them.
enum SwiftFunctions {
  private struct Arguments {
    let values: UnsafeMutablePointer<OpaquePointer?>?

    subscript(index: Int, as type: ValueType) -> StoreValue {
      StoreValue(values?[index], as: type) ?? .null
    }

    /// Nil unless it is text.
    func bytes(_ index: Int) -> Collation.Bytes? {
      guard let value = values?[index], sqlite3_value_type(value) == SQLITE_TEXT else { return nil }
      return Collation.Bytes(sqlite: sqlite3_value_blob(value), sqlite3_value_bytes(value))
    }
  }

  private final class Function {
    let body: (Arguments) -> StoreValue

    init(_ body: @escaping (Arguments) -> StoreValue) { self.body = body }
  }

  static func register(on database: OpaquePointer) {
    for test in TextTest.allCases {
      add(test.rawValue, arguments: 2, to: database) {
        guard let text = $0.bytes(0), let pattern = $0.bytes(1) else { return .null }
        return .boolean(test.evaluate(utf8: text, pattern))
      }
    }
    // SQLite's own JSON functions are optional, and round some numbers wrongly.
    for type in ValueType.allCases {
      add("\(type.rawValue)_member", arguments: 2, to: database) {
        guard let key = $0.bytes(0), let json = $0.bytes(1) else { return .null }
        return JSONMembers.value(key, in: json, as: type)
      }
    }
    add("count", arguments: 1, to: database) {
      $0[0, as: .text].text.map { .integer(Int64($0.count)) } ?? .null
    }
    add("arithmetic", arguments: 3, to: database, body: arithmetic)

    for collation in Collation.allCases {
      let tag: UnsafeMutableRawPointer? = .init(
        bitPattern: Int(unsafeBitCast(collation, to: UInt8.self)))
      sqlite3_create_collation(database, "quire_\(collation.rawValue)", SQLITE_UTF8, tag) {
        let collation: Collation = unsafeBitCast(UInt8(Int(bitPattern: $0)), to: Collation.self)
        return Int32(collation.compare(utf8: .init(sqlite: $2, $1), .init(sqlite: $4, $3)).rawValue)
      }
    }
    sqlite3_create_collation(database, "quire_decimal", SQLITE_UTF8, nil) {
      let numbers: [Decimal] = [Collation.Bytes(sqlite: $2, $1), Collation.Bytes(sqlite: $4, $3)]
        .map { Decimal(storedText: String(decoding: $0, as: UTF8.self)) ?? .nan }
      return Int32(ComparisonResult(numbers[0], numbers[1]).rawValue)
    }
  }

  private static func arithmetic(_ values: Arguments) -> StoreValue {
    guard
      let operation = values[0, as: .integer].integer.flatMap({ Term.Operation(rawValue: Int($0)) }
      ),
      case .real(let lhs) = values[1, as: .real], case .real(let rhs) = values[2, as: .real]
    else { return .null }
    return switch operation {
    case .add: .real(lhs + rhs)
    case .subtract: .real(lhs - rhs)
    case .multiply: .real(lhs * rhs)
    case .divide: .real(lhs / rhs)
    case .remainder: .real(lhs.truncatingRemainder(dividingBy: rhs))
    }
  }

  private static func add(
    _ name: String, arguments: Int32, to database: OpaquePointer,
    body: @escaping (Arguments) -> StoreValue
  ) {
    sqlite3_create_function_v2(
      database, "quire_\(name)", arguments, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
      Unmanaged.passRetained(Function(body)).toOpaque(),
      { context, _, arguments in
        Unmanaged<Function>.fromOpaque(sqlite3_user_data(context))
          ._withUnsafeGuaranteedRef { $0.body(Arguments(values: arguments)) }.yield(to: context)
      }, nil, nil, { Unmanaged<Function>.fromOpaque($0!).release() })
  }
}

extension Collation.Bytes {
  fileprivate init(sqlite start: UnsafeRawPointer?, _ count: Int32) {
    self.init(start: start?.assumingMemoryBound(to: UInt8.self), count: Int(count))
  }
}
