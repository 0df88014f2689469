import Foundation

extension ValueType {
  /// Whether values of this type may have an exact equal in the other.
  package func isConvertible(to other: ValueType) -> Bool {
    [self, other].allSatisfy { $0.isInteger || $0 == .real || $0 == .decimal }
      && (isInteger || other.isInteger)
  }

  package var isInteger: Bool { self == .integer || self == .unsigned }
}

extension StoreValue {
  /// The same number in another type, if that has it.
  package func exactly(as type: ValueType) -> StoreValue? {
    let whole: Int128? =
      switch self {
      case .integer(let value): Int128(value)
      case .unsigned(let value): Int128(value)
      case .real(let value): Int128(exactly: value)
      case .decimal(let value): Int128(value.description)
      default: nil
      }
    guard let whole else { return nil }
    return switch type {
    case .integer: Int64(exactly: whole).map(StoreValue.integer)
    case .unsigned: UInt64(exactly: whole).map(StoreValue.unsigned)
    case .real: Double(exactly: whole).map(StoreValue.real)
    case .decimal: Decimal(string: String(whole)).map(StoreValue.decimal)
    default: nil
    }
  }
}
