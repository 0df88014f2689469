import Foundation

/// A sum does not fit the type of the property. A bulk update that throws this has changed nothing.
public struct ArithmeticOverflow: LocalizedError, CustomStringConvertible {
  /// The cause and the remedy.
  public let description: String

  init(_ type: Any.Type) {
    description =
      "A sum does not fit in \(type). Give the property a wider type, or match fewer models."
  }

  /// The same as `description`.
  public var errorDescription: String? { description }
}

/// Nil if there are no values, or they cannot be added. Floating-point numbers overflow to infinity, as in Swift.
func checkedSum<Value>(of values: [Value]) throws -> Value? {
  // A sum that fits is right even if it wrapped around on the way.
  func integers<Integer: FixedWidthInteger>(_: Integer.Type) throws -> Value? {
    var (sum, wraps): (Integer, Int) = (0, 0)
    for value in values as? [Integer] ?? [] {
      let (next, overflows): (Integer, Bool) = sum.addingReportingOverflow(value)
      (sum, wraps) = (next, wraps + (overflows ? Int(value.signum()) : 0))
    }
    guard wraps == 0 else { throw ArithmeticOverflow(Value.self) }
    return sum as? Value
  }
  func others<Number: AdditiveArithmetic>(_: Number.Type) -> Value? {
    (values as? [Number])?.reduce(.zero, +) as? Value
  }
  if values.isEmpty { return nil }
  if let type = Value.self as? any FixedWidthInteger.Type { return try integers(type) }
  guard let type = Value.self as? any AdditiveArithmetic.Type else { return nil }
  let sum: Value? = others(type)
  if (sum as? Decimal)?.isNaN == true, (values as? [Decimal])?.contains(where: \.isNaN) == false {
    throw ArithmeticOverflow(Value.self)
  }
  return sum
}
