/// JSON in which equal values have equal bytes: keys are sorted, and so are the elements of sets
/// and of dictionaries that encode as arrays.
enum CanonicalJSON {
  static func encode(_ value: some Encodable) throws -> String {
    let encoder: JSONEncoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
    return String(decoding: try encoder.encode(Sorting(value)), as: UTF8.self)
  }

  static func decode<Value: Decodable>(_ json: String) throws -> Value {
    let decoder: JSONDecoder = JSONDecoder()
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
    return try decoder.decode(Value.self, from: Data(json.utf8))
  }

  fileprivate static func sorted<Elements: Sequence>(
    _ elements: Elements, by key: (Elements.Element) -> some Encodable
  ) throws -> [Elements.Element] {
    try elements.map { (try encode(key($0)), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
  }
}

/// A type with nothing unordered inside, which Foundation's encoder gets as it is.
protocol PlainJSON {
  /// False for what the encoder would write and no decoder read.
  var hasJSONForm: Bool { get }
}

extension PlainJSON {
  var hasJSONForm: Bool { true }
}

extension Decimal {
  var hasJSONForm: Bool { !isNaN }
}

extension Array: PlainJSON where Element: PlainJSON {
  var hasJSONForm: Bool { allSatisfy(\.hasJSONForm) }
}

extension Int128: PlainJSON {}
extension UInt128: PlainJSON {}

private protocol Unordered {
  func encodeSorted(to encoder: any Encoder) throws
}

extension Set: Unordered where Element: Encodable {
  fileprivate func encodeSorted(to encoder: any Encoder) throws {
    try CanonicalJSON.sorted(self) { $0 }.encode(to: encoder)
  }
}

extension Dictionary: Unordered where Key: Encodable, Value: Encodable {
  fileprivate func encodeSorted(to encoder: any Encoder) throws {
    if Key.self is any CodingKeyRepresentable.Type { return try encode(to: encoder) }
    var container: any UnkeyedEncodingContainer = encoder.unkeyedContainer()
    for (key, value) in try CanonicalJSON.sorted(self, by: { $0.key }) {
      try container.encode(key)
      try container.encode(value)
    }
  }
}

/// Encodes its value through `SortingEncoder`, which wraps every nested value in turn.
private struct Sorting<Value: Encodable>: Encodable {
  let value: Value

  init(_ value: Value) { self.value = value }

  func encode(to encoder: any Encoder) throws {
    if Value.self is any PlainJSON.Type {
      guard (value as? any PlainJSON)?.hasJSONForm != false else {
        throw EncodingError.invalidValue(
          Value.self,
          .init(codingPath: encoder.codingPath, debugDescription: "JSON has no Decimal NaN."))
      }
      var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
      try container.encode(value)
    } else if Value.self is any Unordered.Type, let unordered = value as? any Unordered {
      try unordered.encodeSorted(to: SortingEncoder(base: encoder))
    } else {
      try value.encode(to: SortingEncoder(base: encoder))
    }
  }
}

private struct SortingEncoder: Encoder {
  let base: any Encoder

  var codingPath: [any CodingKey] { base.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Keyed(base: base.container(keyedBy: type)))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer { Unkeyed(base: base.unkeyedContainer()) }

  func singleValueContainer() -> any SingleValueEncodingContainer {
    Single(base: base.singleValueContainer())
  }

  private struct Single: SingleValueEncodingContainer {
    var base: any SingleValueEncodingContainer

    var codingPath: [any CodingKey] { base.codingPath }

    mutating func encodeNil() throws { try base.encodeNil() }
    mutating func encode<Value: Encodable>(_ value: Value) throws {
      try base.encode(Sorting(value))
    }
  }

  private struct Unkeyed: UnkeyedEncodingContainer {
    var base: any UnkeyedEncodingContainer

    var codingPath: [any CodingKey] { base.codingPath }
    var count: Int { base.count }

    mutating func encodeNil() throws { try base.encodeNil() }
    mutating func encode<Value: Encodable>(_ value: Value) throws {
      try base.encode(Sorting(value))
    }
    mutating func superEncoder() -> any Encoder { SortingEncoder(base: base.superEncoder()) }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<
      Key
    > {
      KeyedEncodingContainer(Keyed(base: base.nestedContainer(keyedBy: type)))
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
      Unkeyed(base: base.nestedUnkeyedContainer())
    }
  }

  private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    var base: KeyedEncodingContainer<Key>

    var codingPath: [any CodingKey] { base.codingPath }

    mutating func encodeNil(forKey key: Key) throws { try base.encodeNil(forKey: key) }
    mutating func superEncoder() -> any Encoder { SortingEncoder(base: base.superEncoder()) }

    mutating func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
      try base.encode(Sorting(value), forKey: key)
    }

    mutating func superEncoder(forKey key: Key) -> any Encoder {
      SortingEncoder(base: base.superEncoder(forKey: key))
    }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
      -> KeyedEncodingContainer<Nested>
    {
      KeyedEncodingContainer(Keyed<Nested>(base: base.nestedContainer(keyedBy: type, forKey: key)))
    }

    mutating func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      Unkeyed(base: base.nestedUnkeyedContainer(forKey: key))
    }
  }
}
