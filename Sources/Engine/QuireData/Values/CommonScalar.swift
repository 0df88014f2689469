import QuireStore

/// The types that most attributes have. Their fields are read and written by the switches below,
/// which the row loops inline, rather than through a codec's closures.
struct CommonScalar {
  private enum Kind {
    case string, int, double, bool, date, uuid, data
  }

  private static let kinds: [(Any.Type, Any.Type, Kind)] = [
    (String.self, String?.self, .string), (Int.self, Int?.self, .int),
    (Double.self, Double?.self, .double),
    (Bool.self, Bool?.self, .bool), (Date.self, Date?.self, .date), (UUID.self, UUID?.self, .uuid),
    (Data.self, Data?.self, .data),
  ]

  private let kind: Kind
  private let isOptional: Bool

  init?(_ type: Any.Type) {
    guard let (_, optional, kind) = Self.kinds.first(where: { $0.0 == type || $0.1 == type }) else {
      return nil
    }
    self.kind = kind
    isOptional = type == optional
  }

  /// Returns false, having done nothing, for null.
  @inline(__always)
  func write(_ value: consuming StoreValue, to field: UnsafeMutableRawPointer) -> Bool {
    switch consume value {
    case .text(let value) where kind == .string: put(value, field)
    case .integer(let value) where kind == .int: put(Int(value), field)
    case .real(let value) where kind == .double: put(value, field)
    case .real(let value) where kind == .date:
      put(Date(timeIntervalSinceReferenceDate: value), field)
    case .boolean(let value) where kind == .bool: put(value, field)
    case .uuid(let value) where kind == .uuid: put(value, field)
    case .blob(let value) where kind == .data: put(value, field)
    default: return false
    }
    return true
  }

  /// Reads a field, which gives nil while it is empty, or else a bare value of the attribute's type.
  @inline(__always)
  func read(_ address: UnsafeRawPointer, isField: Bool = true) -> StoreValue? {
    switch kind {
    case .string: get(String.self, address, isField)
    case .int: get(Int.self, address, isField)
    case .double: get(Double.self, address, isField)
    case .bool: get(Bool.self, address, isField)
    case .date: get(Date.self, address, isField)
    case .uuid: get(UUID.self, address, isField)
    case .data: get(Data.self, address, isField)
    }
  }

  @inline(__always)
  private func put<Scalar>(_ value: consuming Scalar, _ field: UnsafeMutableRawPointer) {
    if isOptional {
      field.assumingMemoryBound(to: Scalar??.self).pointee = .some(.some(value))
    } else {
      field.assumingMemoryBound(to: Scalar?.self).pointee = .some(value)
    }
  }

  @inline(__always)
  private func get<Scalar: StoredScalar>(
    _: Scalar.Type, _ address: UnsafeRawPointer, _ isField: Bool
  ) -> StoreValue? {
    switch (isField, isOptional) {
    case (true, true):
      address.assumingMemoryBound(to: Scalar??.self).pointee.map { $0?.storeValue ?? .null }
    case (true, false): address.assumingMemoryBound(to: Scalar?.self).pointee?.storeValue
    case (false, true): address.assumingMemoryBound(to: Scalar?.self).pointee?.storeValue ?? .null
    case (false, false): address.assumingMemoryBound(to: Scalar.self).pointee.storeValue
    }
  }
}
