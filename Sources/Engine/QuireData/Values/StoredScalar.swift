import QuireStore

/// A type that has a column type of its own.
protocol StoredScalar: PlainJSON {
  static var valueType: ValueType { get }

  var storeValue: StoreValue { get }

  /// Nil if the value is out of this type's range.
  init?(storeValue: StoreValue)
}

extension StoredScalar where Self: FixedWidthInteger {
  static var valueType: ValueType { isSigned || bitWidth < 64 ? .integer : .unsigned }

  var storeValue: StoreValue {
    Self.valueType == .integer ? .integer(Int64(self)) : .unsigned(UInt64(self))
  }

  init?(storeValue: StoreValue) {
    switch storeValue {
    case .integer(let value): self.init(exactly: value)
    case .unsigned(let value): self.init(exactly: value)
    default: return nil
    }
  }
}

extension StoredScalar where Self: BinaryFloatingPoint {
  static var valueType: ValueType { .real }

  var storeValue: StoreValue { .real(Double(self)) }

  init?(storeValue: StoreValue) {
    guard case .real(let value) = storeValue else { return nil }
    self.init(value)
  }
}

extension Int: StoredScalar {}
extension Int8: StoredScalar {}
extension Int16: StoredScalar {}
extension Int32: StoredScalar {}
extension Int64: StoredScalar {}
extension UInt: StoredScalar {}
extension UInt8: StoredScalar {}
extension UInt16: StoredScalar {}
extension UInt32: StoredScalar {}
extension UInt64: StoredScalar {}
extension Double: StoredScalar {}
extension Float: StoredScalar {}
extension CGFloat: StoredScalar {}

extension Bool: StoredScalar {
  static var valueType: ValueType { .boolean }
  var storeValue: StoreValue { .boolean(self) }

  init?(storeValue: StoreValue) {
    guard case .boolean(let value) = storeValue else { return nil }
    self = value
  }
}

extension String: StoredScalar {
  static var valueType: ValueType { .text }
  var storeValue: StoreValue { .text(self) }

  init?(storeValue: StoreValue) {
    guard case .text(let value) = storeValue else { return nil }
    self = value
  }
}

extension Date: StoredScalar {
  static var valueType: ValueType { .date }
  var storeValue: StoreValue { .real(timeIntervalSinceReferenceDate) }

  init?(storeValue: StoreValue) {
    guard case .real(let value) = storeValue else { return nil }
    self.init(timeIntervalSinceReferenceDate: value)
  }
}

extension Decimal: StoredScalar {
  static var valueType: ValueType { .decimal }
  var storeValue: StoreValue { .decimal(self) }

  init?(storeValue: StoreValue) {
    guard case .decimal(let value) = storeValue else { return nil }
    self = value
  }
}

extension Data: StoredScalar {
  static var valueType: ValueType { .blob }
  var storeValue: StoreValue { .blob(self) }

  init?(storeValue: StoreValue) {
    guard case .blob(let value) = storeValue else { return nil }
    self = value
  }
}

extension UUID: StoredScalar {
  static var valueType: ValueType { .uuid }
  var storeValue: StoreValue { .uuid(self) }

  init?(storeValue: StoreValue) {
    guard case .uuid(let value) = storeValue else { return nil }
    self = value
  }
}

/// A relative URL is followed by its base, after a line break, which no URL contains.
extension URL: StoredScalar {
  static var valueType: ValueType { .text }

  var storeValue: StoreValue {
    .text(baseURL.map { "\(relativeString)\n\($0.absoluteString)" } ?? relativeString)
  }

  init?(storeValue: StoreValue) {
    guard let lines = storeValue.text?.components(separatedBy: "\n") else { return nil }
    self.init(string: lines[0], relativeTo: lines.count > 1 ? URL(string: lines[1]) : nil)
  }
}
