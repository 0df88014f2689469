import QuireStore

/// The SQL that differs between databases. Arguments named for values are SQL expressions.
package protocol SQLDialect: Sendable {
  var abilities: QueryAbilities { get }

  /// Whether the database falls short of Swift on text. Then `test` may also pass text that Swift's
  /// would not, `collated` is right only for `placeable` text, and Swift decides the other rows.
  var approximatesText: Bool { get }

  /// Whether a store of the present format takes its keys from sequences, and not from counters.
  var hasSequences: Bool { get }

  /// The declared type of a column.
  func columnType(_ type: ValueType) -> String

  /// The placeholder of the parameter with this number, counted from 1.
  func placeholder(_ number: Int) -> String

  /// A query that counts the tables, indexes and other objects that have the name in its one parameter.
  var nameLookup: String { get }

  /// Statements that mark a new store as Quire's.
  var creationStatements: [String] { get }

  /// Statements that a new store runs next, and one of format 1 when it is upgraded.
  var upgradeStatements: [String] { get }

  /// Tests `value` against a parameter that holds a `StoreValue.list`.
  func membership(of value: String, in list: String, type: ValueType) -> String

  /// `value` in a form that compares and sorts as Swift's `<` and `==` do, apart from a
  /// floating-point NaN, which must come after infinity.
  func comparable(_ value: String, type: ValueType) -> String

  /// Text in a form that sorts in one of the supported collations.
  func collated(_ text: String, by collation: Collation) -> String

  /// The text, or null if `collated` might put it in the wrong place.
  func placeable(_ text: String) -> String

  /// Text that is composed already, in a form that compares by bytes.
  func bytewise(_ text: String) -> String

  func test(_ text: String, _ test: TextTest, _ pattern: String) -> String

  func characterCount(_ text: String) -> String

  /// A member of a JSON object, as a column of the type would have it. Null if the object lacks it.
  func member(_ key: String, of json: String, as type: ValueType) -> String

  /// An aggregate that gives the `spelling` of `IntegerTotals`.
  func totals(of value: String) -> String

  /// An aggregate that gives the packed form of a `RealColumn`.
  func packed(key: String, real value: String) -> String

  func realArithmetic(_ operation: Term.Operation, _ lhs: String, _ rhs: String) -> String

  /// The clause that limits a query, given a placeholder.
  func limit(_ count: String) -> String
}

extension String {
  /// Several times quicker than interpolation, for the SQL that every small fetch builds.
  @inline(__always)
  static func joining(_ parts: String...) -> String {
    String(unsafeUninitializedCapacity: parts.reduce(0) { $0 + $1.utf8.count }) { buffer in
      var count: Int = 0
      for var part in parts { count = part.withUTF8(buffer[count...].initialize(fromContentsOf:)) }
      return count
    }
  }

  /// This name as an SQL identifier.
  package var quoted: String {
    enclosed(in: "\"")
  }

  /// The name of a class or a counter as an SQL string. An index cannot take a parameter.
  var literal: String { enclosed(in: "'") }

  /// By scalar, since a mark that an accent follows is part of another `Character`.
  private func enclosed(in mark: Unicode.Scalar) -> String {
    guard utf8.contains(UInt8(ascii: mark)) else { return "\(mark)\(self)\(mark)" }
    return String(
      UnicodeScalarView([mark] + unicodeScalars.flatMap { $0 == mark ? [$0, $0] : [$0] } + [mark]))
  }

  /// This name, shortened and numbered as needed. PostgreSQL would cut it to 63 bytes.
  package func freeName(isTaken: (String) throws -> Bool) rethrows -> String {
    var stem: String = self
    if stem.utf8.count > 58 {
      while stem.utf8.count > 48 { stem.removeLast() }
      stem += "_" + stableHash.prefix(8)
    }
    var (name, number): (String, Int) = (stem, 1)
    while try isTaken(name) {
      number += 1
      name = "\(stem)_\(number)"
    }
    return name
  }
}
