import QuireStore

/// A `Conversion` with its type erased: it works on addresses.
///
/// A *value* address holds a `Value`. A *field* address holds a `Value?`, which is nil while empty.
final class ValueCodec: @unchecked Sendable {
  /// Writes what a field once held to a field.
  typealias Snapshot = (UnsafeMutableRawPointer) -> Void

  let type: ValueType
  let isOptional: Bool
  let isScalar: Bool
  /// Whether a value can change in place, unseen, so that assigning it again must count as an edit.
  let isReference: Bool

  let encodeValue: (UnsafeRawPointer) throws -> StoreValue
  /// Nil if the field is empty.
  let encodeField: (UnsafeRawPointer) throws -> StoreValue?
  let encodeAny: (Any) throws -> StoreValue
  let decodeAny: (StoreValue) throws -> Any
  let decodeIntoField: (StoreValue, UnsafeMutableRawPointer) throws -> Void
  /// Decodes a value, and encodes it again.
  let readBack: (StoreValue) throws -> StoreValue
  /// Throws unless a value can be decoded.
  let check: (StoreValue) throws -> Void
  /// The stored form of some plain value of the type, such as zero or an empty array, if it has one.
  let placeholder: () -> StoreValue?
  let assignToField: (_ value: UnsafeRawPointer, _ field: UnsafeMutableRawPointer) -> Void
  /// False if the source is empty.
  let copyField: (_ source: UnsafeRawPointer, _ target: UnsafeMutableRawPointer) -> Bool
  let clearField: (UnsafeMutableRawPointer) -> Void
  let snapshotField: (UnsafeRawPointer) -> Snapshot

  private init<Value>(_ conversion: Conversion<Value>) {
    let (encode, decode): ((Value) throws -> StoreValue, (StoreValue) throws -> Value) =
      (conversion.encode, conversion.decode)
    (type, isOptional, isScalar) = (conversion.type, conversion.isOptional, conversion.isScalar)
    isReference = Self.innermost(Value.self) is AnyClass
    encodeValue = { try encode($0.assumingMemoryBound(to: Value.self).pointee) }
    encodeField = { try $0.assumingMemoryBound(to: Value?.self).pointee.map(encode) }
    encodeAny = { value in
      guard let typed = value as? Value else { throw Conversion<Value>.NoSuchValue() }
      return try encode(typed)
    }
    decodeAny = { try decode($0) as Any }
    decodeIntoField = { $1.assumingMemoryBound(to: Value?.self).pointee = .some(try decode($0)) }
    readBack = { try encode(decode($0)) }
    check = { _ = try decode($0) }
    placeholder = { [type] in
      let plain: [StoreValue] = type.zero.map { [$0] } ?? [.text("[]"), .text("{}")]
      return plain.first { (try? decode($0)) != nil }
        ?? Self.firstCase(of: Value.self).flatMap { try? encode($0) }
    }
    assignToField = {
      $1.assumingMemoryBound(to: Value?.self).pointee = .some(
        $0.assumingMemoryBound(to: Value.self).pointee)
    }
    copyField = { source, target in
      guard let value = source.assumingMemoryBound(to: Value?.self).pointee else { return false }
      target.assumingMemoryBound(to: Value?.self).pointee = .some(value)
      return true
    }
    clearField = { $0.assumingMemoryBound(to: Value?.self).pointee = .none }
    snapshotField = { field in
      let value: Value? = field.assumingMemoryBound(to: Value?.self).pointee
      return { $0.assumingMemoryBound(to: Value?.self).pointee = value }
    }
  }

  /// Nil if the type cannot be stored.
  static func codec(for type: Any.Type) -> ValueCodec? {
    func make<Value>(_: Value.Type) -> ValueCodec? {
      Conversion<Value>.standard().map(ValueCodec.init)
    }
    return lock.withLock {
      if let codec = known[ObjectIdentifier(type)] { return codec }
      let codec: ValueCodec? = _openExistential(type, do: make)
      known[ObjectIdentifier(type)] = .some(codec)
      return codec
    }
  }

  static func transforming(
    _ type: Any.Type, by transformer: @escaping () throws -> ValueTransformer
  )
    -> ValueCodec
  {
    func make<Value>(_: Value.Type) -> ValueCodec {
      ValueCodec(Conversion<Value>.transformed(by: transformer))
    }
    return _openExistential(type, do: make)
  }

  /// For a type that the macro took for transformable, and whose options do not say so after all.
  static func refusing(_ type: Any.Type) -> ValueCodec {
    transforming(type) {
      throw StoreError(
        .unsupportedValue, "\(type) is not Codable.", remedy: "Give it a transformer.")
    }
  }

  private static func firstCase<Value>(of _: Value.Type) -> Value? {
    func first<Cases: CaseIterable>(_: Cases.Type) -> Value? { Cases.allCases.first as? Value }
    guard let cases = Value.self as? any CaseIterable.Type else { return nil }
    return first(cases)
  }

  /// The type inside any number of optionals.
  static func innermost(_ type: Any.Type) -> Any.Type {
    func wrapped<Wrapper: AnyOptional>(_: Wrapper.Type) -> Any.Type { Wrapper.Wrapped.self }
    guard let optional = type as? any AnyOptional.Type else { return type }
    return innermost(wrapped(optional))
  }

  private static let lock: NSLock = NSLock()
  private nonisolated(unsafe) static var known: [ObjectIdentifier: ValueCodec?] = [:]
}
