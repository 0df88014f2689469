/// What `@Model` read from a class. The expansion fills it in with one call for each member.
public struct _ModelDeclaration<Model: PersistentModel> {
  private(set) var parts: ClassDeclaration = ClassDeclaration(identifierPaths: [
    \Model.persistentModelID
  ])

  public mutating func variable<Value>(
    _ slot: Int, _ name: String, _ keyPath: KeyPath<Model, Value>,
    default makeDefault: (() -> Value)?,
    options: (any SchemaProperty)?, rawValue: AnyKeyPath?
  ) {
    parts.properties.append(
      PropertyDeclaration(
        slot: slot, name: name, keyPath: keyPath, valueType: Value.self, options: options,
        rawValuePath: rawValue, makeDefault: makeDefault.map { make in { make() as Any } },
        assignDefault: makeDefault.map { make in
          { $0.assumingMemoryBound(to: Value?.self).pointee = .some(make()) }
        }, shape: (Value.self as? any _RelationshipValue.Type)?._shape))
  }

  @_disfavoredOverload
  public mutating func constant<Value: Codable>(
    _ slot: Int, _ name: String, _ keyPath: KeyPath<Model, Value>,
    default makeDefault: (() -> Value)?,
    options: (any SchemaProperty)?, rawValue: AnyKeyPath?
  ) {
    variable(slot, name, keyPath, default: makeDefault, options: options, rawValue: rawValue)
    parts.properties[parts.properties.count - 1].isConstant = true
    guard makeDefault != nil else { return }
    parts.properties[parts.properties.count - 1].loadConstant = { row, attribute, field in
      field.assumingMemoryBound(to: Value.self).pointee = try attribute.value(in: row)
    }
  }

  @available(
    *, unavailable,
    message:
      "a relationship cannot be a 'let', since deleting or relinking a model changes it; use 'var'"
  )
  public mutating func constant<Value: _RelationshipValue>(
    _ slot: Int, _ name: String, _ keyPath: KeyPath<Model, Value>,
    default makeDefault: (() -> Value)?,
    options: (any SchemaProperty)?, rawValue: AnyKeyPath?
  ) {}

  /// For a class whose variables have `init` accessors.
  public mutating func evaluatesDefaults() { parts.evaluatesDefaults = true }

  public mutating func inherits(keyPaths: [AnyKeyPath]) { parts.allKeyPaths = keyPaths }

  /// A key path written in generic code differs from one written in the class, so the expansion
  /// supplies the class's own.
  public mutating func identifier<Value>(_ keyPath: KeyPath<Model, Value>) {
    if Value.self == PersistentIdentifier.self { parts.identifierPaths.append(keyPath) }
  }

  public mutating func unique(_ keys: [PartialKeyPath<Model>]...) { parts.uniqueKeys += keys }

  public mutating func index(_ indexes: [PartialKeyPath<Model>]...) { parts.indexes += indexes }

  public mutating func index(_ indexes: Schema.Index<Model>.Types<Model>...) {
    parts.indexes += indexes.map(\.keyPaths)
  }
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

extension _ModelType {
  public convenience init<Model: PersistentModel>(
    _ name: String, _ declare: (inout _ModelDeclaration<Model>) -> Void
  ) {
    var declaration: _ModelDeclaration<Model> = _ModelDeclaration()
    declare(&declaration)
    self.init(Model.self, name: name, declaration: declaration.parts)
  }

  /// For a class on the main actor. The declaration only forms key paths, which is safe anywhere.
  public convenience init<Model: PersistentModel>(
    _ name: String,
    onMainActor declare: @escaping @MainActor (inout _ModelDeclaration<Model>) -> Void
  ) {
    self.init(name, unsafeBitCast(declare, to: ((inout _ModelDeclaration<Model>) -> Void).self))
  }
}
