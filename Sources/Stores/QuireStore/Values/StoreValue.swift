import Foundation

/// The kinds of value that a store keeps in a column.
@usableFromInline
package enum ValueType: String, CaseIterable, Codable, Sendable {
  case boolean, integer, unsigned, real, date, decimal, text, json, blob, uuid

  /// What an attribute reads as when its row has no value and it declares no default.
  package var zero: StoreValue? {
    switch self {
    case .boolean: .boolean(false)
    case .integer: .integer(0)
    case .unsigned: .unsigned(0)
    case .real, .date: .real(0)
    case .decimal: .decimal(0)
    case .text: .text("")
    case .blob: .blob(Data())
    case .uuid: .uuid(UUID())
    case .json: nil
    }
  }
}

/// A value on its way to or from a store. A date travels as `real`, JSON as `text`, and the key of
/// a row as `integer`.
///
/// `==` is Swift's: it matches text across Unicode spellings, and NaN equals nothing.
@usableFromInline
package enum StoreValue: Hashable, Sendable {
  case null
  case boolean(Bool)
  case integer(Int64)
  case unsigned(UInt64)
  case real(Double)
  case decimal(Decimal)
  case text(String)
  case blob(Data)
  case uuid(UUID)
  /// Many values bound as one parameter. No column holds this.
  case list([StoreValue])

  @inlinable package var isNull: Bool {
    if case .null = self { true } else { false }
  }

  @inlinable package var integer: Int64? {
    if case .integer(let value) = self { value } else { nil }
  }

  @inlinable package var real: Double? {
    if case .real(let value) = self { value } else { nil }
  }

  @inlinable package var text: String? {
    if case .text(let value) = self { value } else { nil }
  }

  /// Whether a store would keep the same bytes for both.
  package func isIdentical(to other: StoreValue) -> Bool {
    switch (self, other) {
    case (.real(let lhs), .real(let rhs)): lhs.bitPattern == rhs.bitPattern
    case (.text(let lhs), .text(let rhs)): lhs.hasSameBytes(as: rhs)
    default: self == other
    }
  }

  /// Orders two values of one type as every store sorts them: null first and NaN last.
  package func compare(to other: StoreValue, collation: Collation) -> ComparisonResult {
    switch (self, other) {
    case (.null, .null): .orderedSame
    case (.null, _): .orderedAscending
    case (_, .null): .orderedDescending
    case (.boolean(let lhs), .boolean(let rhs)): ComparisonResult(lhs ? 1 : 0, rhs ? 1 : 0)
    case (.integer(let lhs), .integer(let rhs)): ComparisonResult(lhs, rhs)
    case (.unsigned(let lhs), .unsigned(let rhs)): ComparisonResult(lhs, rhs)
    case (.real(let lhs), .real(let rhs)) where lhs.isNaN || rhs.isNaN:
      ComparisonResult(lhs.isNaN ? 1 : 0, rhs.isNaN ? 1 : 0)
    case (.real(let lhs), .real(let rhs)): ComparisonResult(lhs, rhs)
    case (.decimal(let lhs), .decimal(let rhs)): ComparisonResult(lhs, rhs)
    case (.text(let lhs), .text(let rhs)): collation.compare(lhs, rhs)
    case (.uuid(let lhs), .uuid(let rhs)): ComparisonResult(lhs, rhs)
    default: .orderedSame
    }
  }
}

extension ComparisonResult {
  package init<Value: Comparable>(_ lhs: Value, _ rhs: Value) {
    self = lhs < rhs ? .orderedAscending : rhs < lhs ? .orderedDescending : .orderedSame
  }
}

extension Decimal {
  /// Reads back `description`, which is how stores keep a decimal.
  package init?(storedText text: String) {
    guard let value = text == "NaN" ? .nan : Decimal(string: text) else { return nil }
    self = value
  }
}
