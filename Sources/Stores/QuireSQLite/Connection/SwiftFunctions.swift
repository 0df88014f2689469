import Foundation
import QuireCSQLite
import QuireStore

/// Functions and collations that give queries Swift's answers. Only queries name them, never the
/// schema, so other programs can use the file without them.
enum SwiftFunctions {
  private final class Function {
    let types: [ValueType]
    let body: ([StoreValue]) -> StoreValue

    init(_ types: [ValueType], _ body: @escaping ([StoreValue]) -> StoreValue) {
      self.types = types
      self.body = body
    }
  }

  static func register(on database: OpaquePointer) {
    for test in TextTest.allCases {
      add(test.rawValue, [.text, .text], to: database) { values in
        guard let text = values[0].text, let pattern = values[1].text else { return .null }
        return .boolean(test.evaluate(text, pattern))
      }
    }
    add("count", [.text], to: database) { $0[0].text.map { .integer(Int64($0.count)) } ?? .null }
    add("arithmetic", [.integer, .real, .real], to: database, body: arithmetic)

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

  private static func arithmetic(_ values: [StoreValue]) -> StoreValue {
    guard let operation = values[0].integer.flatMap({ Term.Operation(rawValue: Int($0)) }),
      case .real(let lhs) = values[1], case .real(let rhs) = values[2]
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
    _ name: String, _ types: [ValueType], to database: OpaquePointer,
    body: @escaping ([StoreValue]) -> StoreValue
  ) {
    sqlite3_create_function_v2(
      database, "quire_\(name)", Int32(types.count), SQLITE_UTF8 | SQLITE_DETERMINISTIC,
      Unmanaged.passRetained(Function(types, body)).toOpaque(),
      { context, _, arguments in
        let function: Function = Unmanaged.fromOpaque(sqlite3_user_data(context))
          .takeUnretainedValue()
        let values: [StoreValue] = function.types.enumerated().map {
          StoreValue(arguments?[$0], as: $1) ?? .null
        }
        function.body(values).yield(to: context)
      }, nil, nil, { Unmanaged<Function>.fromOpaque($0!).release() })
  }
}

extension Collation.Bytes {
  fileprivate init(sqlite start: UnsafeRawPointer?, _ count: Int32) {
    self.init(start: start?.assumingMemoryBound(to: UInt8.self), count: Int(count))
  }
}
