/// A value that a chart can place: a number, a date or the name of a category.
public protocol Plottable {
  associatedtype PrimitivePlottable: PrimitivePlottableProtocol

  var primitivePlottable: PrimitivePlottable { get }

  init?(primitivePlottable: PrimitivePlottable)
}

/// A type that a chart places as it is.
public protocol PrimitivePlottableProtocol: Plottable where PrimitivePlottable == Self {
  var _datum: _Datum { get }

  init?(_datum: _Datum)
}

/// A plottable value without its type.
public enum _Datum: Hashable, Sendable {
  case number(Double, isInteger: Bool = false)
  case date(Date)
  case category(String)

  /// The place on a continuous scale. It is `nil` where arithmetic or a calendar would fail.
  var quantity: Double? {
    switch self {
    case .number(let number, _): abs(number) < 1e300 ? number : nil
    case .date(let date):
      abs(date.timeIntervalSinceReferenceDate) < 1e11 ? date.timeIntervalSinceReferenceDate : nil
    case .category: nil
    }
  }

  var number: Double? { if case .number(let number, _) = self { number } else { nil } }
}

extension Plottable {
  var datum: _Datum { primitivePlottable._datum }

  init?(datum: _Datum) {
    guard let primitive: PrimitivePlottable = PrimitivePlottable(_datum: datum) else { return nil }
    self.init(primitivePlottable: primitive)
  }
}

extension Plottable where Self: RawRepresentable, RawValue: PrimitivePlottableProtocol {
  public var primitivePlottable: RawValue { rawValue }

  public init?(primitivePlottable: RawValue) { self.init(rawValue: primitivePlottable) }
}

extension PrimitivePlottableProtocol {
  public var primitivePlottable: Self { self }

  public init?(primitivePlottable: Self) { self = primitivePlottable }
}

extension PrimitivePlottableProtocol where Self: BinaryInteger {
  public var _datum: _Datum { .number(Double(self), isInteger: true) }

  public init?(_datum: _Datum) { self.init(exactly: _datum.number?.rounded() ?? .nan) }
}

extension PrimitivePlottableProtocol where Self: BinaryFloatingPoint {
  public var _datum: _Datum { .number(Double(self)) }

  public init?(_datum: _Datum) {
    guard let number: Double = _datum.number else { return nil }
    self.init(number)
  }
}

extension String: PrimitivePlottableProtocol {
  public var _datum: _Datum { .category(self) }

  public init?(_datum: _Datum) {
    guard case .category(let name) = _datum else { return nil }
    self = name
  }
}

extension Date: PrimitivePlottableProtocol {
  public var _datum: _Datum { .date(self) }

  public init?(_datum: _Datum) {
    guard case .date(let date) = _datum else { return nil }
    self = date
  }
}

extension Decimal: Plottable {
  public var primitivePlottable: Double { NSDecimalNumber(decimal: self).doubleValue }

  public init?(primitivePlottable: Double) {
    guard abs(primitivePlottable) < 1e120 else { return nil }
    self.init(string: String(primitivePlottable))
  }
}

extension Int: PrimitivePlottableProtocol {}
extension Int8: PrimitivePlottableProtocol {}
extension Int16: PrimitivePlottableProtocol {}
extension Int32: PrimitivePlottableProtocol {}
extension Int64: PrimitivePlottableProtocol {}
extension UInt: PrimitivePlottableProtocol {}
extension UInt8: PrimitivePlottableProtocol {}
extension UInt16: PrimitivePlottableProtocol {}
extension UInt32: PrimitivePlottableProtocol {}
extension UInt64: PrimitivePlottableProtocol {}
extension Float: PrimitivePlottableProtocol {}
extension Double: PrimitivePlottableProtocol {}
extension CGFloat: PrimitivePlottableProtocol {}
