import Foundation

/// How many values there are, the least and the greatest, and for numbers their sum and average.
///
/// A model whose property is nil has no value, and is not counted.
public struct ValueSummary<Value: Comparable>: Equatable {
  /// How many values there are.
  public let count: Int
  /// The least value, or nil if there is none.
  public let minimum: Value?
  /// The greatest value, or nil if there is none.
  public let maximum: Value?
  /// Nil if there are no values, or they are not numbers.
  private let total: Value?

  /// The summary of no values.
  public init() { (count, minimum, maximum, total) = (0, nil, nil, nil) }

  /// Adds the values up from first to last.
  package init(of values: [Value]) throws {
    // Code for an unknown type is several times slower, so the commonest has its own copy.
    if Value.self == Double.self {
      let doubles: [Double] = unsafeBitCast(values, to: [Double].self)
      (count, total) = (doubles.count, doubles.isEmpty ? nil : doubles.reduce(0, +) as? Value)
      (minimum, maximum) = (
        doubles.min().flatMap { $0 as? Value }, doubles.max().flatMap { $0 as? Value }
      )
    } else {
      (count, minimum, maximum, total) = (
        values.count, values.min(), values.max(), try checkedSum(of: values)
      )
    }
  }

  /// For integers that have been added up elsewhere.
  init(count: Int, sum: Int128, minimum: Value, maximum: Value) throws {
    func exactly<Integer: BinaryInteger>(_: Integer.Type) -> Value? {
      Integer(exactly: sum).flatMap { $0 as? Value }
    }
    guard let type = Value.self as? any BinaryInteger.Type, let total = exactly(type) else {
      throw ArithmeticOverflow(Value.self)
    }
    (self.count, self.minimum, self.maximum, self.total) = (count, minimum, maximum, total)
  }
}

extension ValueSummary: Sendable where Value: Sendable {}

extension ValueSummary where Value: AdditiveArithmetic {
  /// The sum, which is zero if there are no values.
  public var sum: Value { total ?? .zero }
}

extension ValueSummary where Value: BinaryInteger {
  /// The mean, or nil if there are no values.
  public var average: Double? { count == 0 ? nil : Double(sum) / Double(count) }
}

extension ValueSummary where Value: FloatingPoint {
  /// The mean, or nil if there are no values.
  public var average: Value? { count == 0 ? nil : sum / Value(count) }
}

extension ValueSummary where Value == Decimal {
  /// The mean, or nil if there are no values.
  public var average: Decimal? { count == 0 ? nil : sum / Decimal(count) }
}
