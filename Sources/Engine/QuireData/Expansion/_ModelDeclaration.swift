import QuireStore

/// What `@Model` read from a class. The expansion fills it in with one call for each member.
public struct _ModelDeclaration<Model: PersistentModel> {
  private(set) var properties: [PropertyDeclaration] = []
  private(set) var identifierPaths: [AnyKeyPath] = [\Model.persistentModelID]
  private(set) var uniqueKeys: [[AnyKeyPath]] = []
  private(set) var indexes: [[AnyKeyPath]] = []

  public mutating func variable<Value>(
    _ slot: Int, _ name: String, _ keyPath: KeyPath<Model, Value>,
    default makeDefault: (() -> Value)?,
    options: (any SchemaProperty)?, rawValue: AnyKeyPath?
  ) {
    properties.append(
      PropertyDeclaration(
        slot: slot, name: name, keyPath: keyPath, valueType: Value.self, options: options,
        rawValuePath: rawValue, makeDefault: makeDefault.map { make in { make() as Any } },
        assignDefault: makeDefault.map { make in
          { $0.assumingMemoryBound(to: Value?.self).pointee = .some(make()) }
        }))
  }

  @_disfavoredOverload
  public mutating func constant<Value: Codable>(
    _ slot: Int, _ name: String, _ keyPath: KeyPath<Model, Value>, options: (any SchemaProperty)?,
    rawValue: AnyKeyPath?
  ) {
    variable(slot, name, keyPath, default: nil, options: options, rawValue: rawValue)
    properties[properties.count - 1].isConstant = true
  }

  @available(
    *, unavailable,
    message:
      "a relationship cannot be a 'let', since deleting or relinking a model changes it; use 'var'"
  )
  public mutating func constant<Value: _RelationshipValue>(
    _ slot: Int, _ name: String, _ keyPath: KeyPath<Model, Value>, options: (any SchemaProperty)?,
    rawValue: AnyKeyPath?
  ) {}

  /// A key path written in generic code differs from one written in the class, so the expansion
  /// supplies the class's own.
  public mutating func identifier<Value>(_ keyPath: KeyPath<Model, Value>) {
    if Value.self == PersistentIdentifier.self { identifierPaths.append(keyPath) }
  }

  public mutating func unique(_ keys: [PartialKeyPath<Model>]...) { uniqueKeys += keys }

  public mutating func index(_ indexes: [PartialKeyPath<Model>]...) { self.indexes += indexes }

  public mutating func index(_ indexes: Schema.Index<Model>.Types<Model>...) {
    self.indexes += indexes.map(\.keyPaths)
  }
}

struct PropertyDeclaration {
  let slot: Int
  let name: String
  let keyPath: AnyKeyPath
  let valueType: Any.Type
  let options: (any SchemaProperty)?
  let rawValuePath: AnyKeyPath?
  let makeDefault: (() -> Any)?
  /// Puts a new default in an attribute's field.
  let assignDefault: ((UnsafeMutableRawPointer) -> Void)?
  var isConstant: Bool = false
}

/// Yields `\Value.rawValue` as a predicate would spell it, or nil if `Value` has no such member.
@dynamicMemberLookup
public struct _MemberProbe<Value> {
  public init<Root>(_: KeyPath<Root, Value?>) {}

  @_disfavoredOverload
  public init<Root>(_: KeyPath<Root, Value>) {}

  public subscript<Member>(dynamicMember keyPath: KeyPath<Value, Member>) -> AnyKeyPath? { keyPath }

  public subscript(dynamicMember name: String) -> AnyKeyPath? { nil }
}

/// Gives a model that is being loaded the values of its `let` properties.
public struct _ConstantReader {
  unowned(unsafe) let type: _ModelType
  let row: any StoreRow

  public func read<Value>(_ slot: Int) throws -> Value {
    let attribute: AttributeProperty = type.attribute(slot)
    var value: Value? = nil
    try withUnsafeMutablePointer(to: &value) { try attribute.load(from: row, into: $0) }
    return value.unsafelyUnwrapped
  }
}
