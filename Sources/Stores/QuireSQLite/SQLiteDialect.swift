import QuireSQL
import QuireStore

struct SQLiteDialect: SQLDialect {
  /// "Quir", in the file's header.
  static let applicationID: Int64 = 0x5175_6972

  var abilities: QueryAbilities { QueryAbilities() }

  var approximatesText: Bool { false }

  var hasSequences: Bool { false }

  var nameLookup: String { "SELECT count(*) FROM sqlite_master WHERE name = ?1 COLLATE NOCASE" }

  var creationStatements: [String] { ["PRAGMA application_id = \(Self.applicationID)"] }

  var upgradeStatements: [String] { [] }

  func columnType(_ type: ValueType) -> String {
    switch type {
    case .boolean: "BOOLEAN"
    case .integer, .unsigned: "INTEGER"
    // A column declared REAL loses the sign of -0.0.
    case .real, .date: ""
    case .decimal, .text, .json: "TEXT"
    case .blob, .uuid: "BLOB"
    }
  }

  func placeholder(_ number: Int) -> String { number == 1 ? "?1" : "?\(number)" }

  func membership(of value: String, in list: String, type: ValueType) -> String {
    "\(value) IN (SELECT value FROM \(ListTable.name)(\(list)))"
  }

  func comparable(_ value: String, type: ValueType) -> String {
    switch type {
    case .text: collated(value, by: .lexical)
    case .decimal: "\(value) COLLATE quire_decimal"
    default: value
    }
  }

  func collated(_ text: String, by collation: Collation) -> String {
    "\(text) COLLATE quire_\(collation.rawValue)"
  }

  func placeable(_ text: String) -> String { text }

  func bytewise(_ text: String) -> String { text }

  func test(_ text: String, _ test: TextTest, _ pattern: String) -> String {
    "quire_\(test.rawValue)(\(text), \(pattern))"
  }

  func characterCount(_ text: String) -> String { "quire_count(\(text))" }

  func member(_ key: String, of json: String, as type: ValueType) -> String {
    "quire_\(type.rawValue)_member(\(key), \(json))"
  }

  func totals(of value: String) -> String { "quire_totals(\(value))" }

  func packed(key: String, real value: String) -> String { "quire_packed(\(key), \(value))" }

  func realArithmetic(_ operation: Term.Operation, _ lhs: String, _ rhs: String) -> String {
    "quire_arithmetic(\(operation.rawValue), \(lhs), \(rhs))"
  }

  func limit(_ count: String) -> String { "LIMIT \(count)" }
}
