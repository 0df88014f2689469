import QuireStore

/// How values of one type become store values and back.
struct Conversion<Value> {
  let type: ValueType
  var isOptional: Bool = false
  /// Whether the type is a `StoredScalar`, or an optional one.
  var isScalar: Bool = false
  let encode: (Value) throws -> StoreValue
  let decode: (StoreValue) throws -> Value

  struct NoSuchValue: Error, CustomStringConvertible {
    var description: String { "the type has no such value" }
  }

  /// Nil if the type cannot be stored.
  static func standard() -> Conversion? {
    func scalar<Scalar: StoredScalar>(_: Scalar.Type) -> Conversion? {
      Conversion<Scalar>.scalar as? Conversion
    }
    func raw<Raw: RawRepresentable>(_: Raw.Type) -> Conversion? {
      Conversion<Raw>.raw as? Conversion
    }
    func optional<Wrapper: AnyOptional>(_: Wrapper.Type) -> Conversion? {
      // A column has one null, so an inner optional spells its nil in JSON.
      let isNested: Bool = Wrapper.Wrapped.self is any AnyOptional.Type
      return (isNested ? Conversion<Wrapper.Wrapped>.json() : .standard())?.optional as? Conversion
    }
    if let type = Value.self as? any StoredScalar.Type { return scalar(type) }
    if let type = Value.self as? any AnyOptional.Type { return optional(type) }
    // Programs make collections RawRepresentable for @AppStorage, which must not change the file.
    if let type = Value.self as? any RawRepresentable.Type, !(Value.self is any Collection.Type),
      let conversion = raw(type)
    {
      return conversion
    }
    return json()
  }

  private var optional: Conversion<Value?> {
    Conversion<Value?>(
      type: type, isOptional: true, isScalar: isScalar,
      encode: { [encode] in try $0.map(encode) ?? .null },
      decode: { [decode] in $0.isNull ? nil : try decode($0) })
  }

  private static func json() -> Conversion? {
    func make<Coded: Codable>(_: Coded.Type) -> Conversion? {
      Conversion<Coded>(
        type: .json, encode: { .text(try CanonicalJSON.encode($0)) },
        decode: { try CanonicalJSON.decode($0.text ?? "null") }) as? Conversion
    }
    guard let type = Value.self as? any Codable.Type else { return nil }
    return make(type)
  }

  /// Through a `ValueTransformer`, to and from `Data`.
  static func transformed(by transformer: @escaping () throws -> ValueTransformer) -> Conversion {
    let isOptional: Bool = Value.self is any AnyOptional.Type
    return Conversion(
      type: .blob, isOptional: isOptional,
      encode: { value in
        guard let unwrapped = unwrap(value) else { return .null }
        guard let data = try transformer().transformedValue(unwrapped) as? Data else {
          throw NoSuchValue()
        }
        return .blob(data)
      },
      decode: { stored in
        let value: Any? = try Data(storeValue: stored).flatMap(
          transformer().reverseTransformedValue)
        guard value != nil || stored.isNull, let typed = value as Any as? Value else {
          throw NoSuchValue()
        }
        return typed
      })
  }
}

extension Conversion where Value: StoredScalar {
  fileprivate static var scalar: Conversion {
    Conversion(
      type: Value.valueType, isScalar: true, encode: { $0.storeValue },
      decode: {
        guard let value = Value(storeValue: $0) else { throw NoSuchValue() }
        return value
      })
  }
}

extension Conversion where Value: RawRepresentable {
  fileprivate static var raw: Conversion? {
    guard let base = Conversion<Value.RawValue>.standard(), base.isScalar, !base.isOptional else {
      return nil
    }
    return Conversion(
      type: base.type, encode: { try base.encode($0.rawValue) },
      decode: {
        guard let value = Value(rawValue: try base.decode($0)) else { throw NoSuchValue() }
        return value
      })
  }
}

protocol AnyOptional {
  associatedtype Wrapped

  var wrapped: Wrapped? { get }
}

extension Optional: AnyOptional {
  var wrapped: Wrapped? { self }
}

/// The value inside any number of optionals.
func unwrap(_ value: Any) -> Any? {
  guard type(of: value) is any AnyOptional.Type, let optional = value as? any AnyOptional else {
    return value
  }
  return optional.wrapped.flatMap(unwrap)
}
