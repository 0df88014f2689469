import Foundation

/// The types that most attributes have. Their fields are read and written by switches, which the row loops
/// inline, rather than through a codec's closures. A field holds an optional of the type, nil while it is empty.
@usableFromInline
package struct CommonScalar {
  @usableFromInline
  package enum Kind: Sendable {
    case string, int, double, bool, date, uuid, data
  }

  private static let kinds: [(Any.Type, Any.Type, Kind)] = [
    (String.self, String?.self, .string), (Int.self, Int?.self, .int),
    (Double.self, Double?.self, .double),
    (Bool.self, Bool?.self, .bool), (Date.self, Date?.self, .date), (UUID.self, UUID?.self, .uuid),
    (Data.self, Data?.self, .data),
  ]

  @usableFromInline package let kind: Kind
  @usableFromInline package let isOptional: Bool

  package init?(_ type: Any.Type) {
    guard let (_, optional, kind) = Self.kinds.first(where: { $0.0 == type || $0.1 == type }) else {
      return nil
    }
    self.kind = kind
    isOptional = type == optional
  }

  /// Asks for a value of the column's type. It returns false, having done nothing, if that is null and the
  /// type is not optional.
  @inlinable @inline(__always)
  package func write(to field: UnsafeMutableRawPointer, _ read: (ValueType) throws -> StoreValue)
    rethrows -> Bool
  {
    switch kind {
    case .string: put(try read(.text).text, field)
    case .int: put(try read(.integer).integer.map { Int($0) }, field)
    case .double: put(try read(.real).real, field)
    case .date: put(try read(.date).real.map(Date.init(timeIntervalSinceReferenceDate:)), field)
    case .bool:
      if case .boolean(let value) = try read(.boolean) {
        put(value, field)
      } else {
        put(Bool?.none, field)
      }
    case .uuid:
      if case .uuid(let value) = try read(.uuid) {
        put(value, field)
      } else {
        put(UUID?.none, field)
      }
    case .data:
      if case .blob(let value) = try read(.blob) {
        put(value, field)
      } else {
        put(Data?.none, field)
      }
    }
  }

  @inlinable @inline(__always)
  func put<Scalar>(_ value: consuming Scalar?, _ field: UnsafeMutableRawPointer) -> Bool {
    if isOptional {
      field.assumingMemoryBound(to: Scalar??.self).pointee = .some(value)
    } else if let value = consume value {
      field.assumingMemoryBound(to: Scalar?.self).pointee = .some(value)
    } else {
      return false
    }
    return true
  }
}

/// A column whose value goes straight into an object.
@usableFromInline
package struct ScalarColumn {
  @usableFromInline package let column: Int
  @usableFromInline package let offset: Int
  @usableFromInline package let scalar: CommonScalar

  package init(column: Int, offset: Int, scalar: CommonScalar) {
    (self.column, self.offset, self.scalar) = (column, offset, scalar)
  }
}

extension StoreRow {
  /// Each kind of row gets its own copy, in which reading and writing a value are one step.
  @inlinable
  package func read(
    _ columns: UnsafeBufferPointer<ScalarColumn>, into object: UnsafeMutableRawPointer
  ) throws -> Bool {
    for column in columns {
      guard
        try column.scalar.write(
          to: object + column.offset, { try value(at: column.column, as: $0) })
      else { return false }
    }
    return true
  }
}
