// `@Model` gives each persisted `var` a private field of one of the two types below. A macro sees
// only syntax, so the overloads of `_Field` leave it to the type checker to pick which.
//
// Every field starts with a placeholder. `self` is therefore whole from the first line of an
// initialiser, and an assignment there can set the other side of a relationship like any other.

/// Marks the class that `@Model` is attached to, which lets the macro notice a subclass.
public protocol _ModelRoot {}

@frozen
public struct _Attribute<Value> {
  /// Nil until it is assigned or loaded.
  @usableFromInline var value: Value?

  @inlinable init(_ value: Value?) { self.value = value }

  @inlinable
  public func read<Model: PersistentModel>(_ model: Model, _ slot: Int) -> Value {
    if let value {
      Model._modelType.access(model, slot)
      return value
    }
    var loaded: Value? = nil
    withUnsafeMutablePointer(to: &loaded) { Model._modelType.readAbsent(model, slot, into: $0) }
    return loaded.unsafelyUnwrapped
  }

  @inlinable
  public func write<Model: PersistentModel>(_ value: Value, _ model: Model, _ slot: Int) {
    if let field = Model._modelType.unwatchedField(model, slot) {
      field.assumingMemoryBound(to: Value?.self).pointee = value
    } else {
      withUnsafePointer(to: value) { Model._modelType.write($0, model, slot) }
    }
  }

  @inlinable
  public func take<Model: PersistentModel>(_ model: Model, _ slot: Int) -> Value {
    read(model, slot)
  }
}

@frozen
public struct _Relationship<Value: _RelationshipValue> {
  @usableFromInline var slot: LinkSlot = LinkSlot()

  @inlinable init() {}

  @inlinable init(_ value: Value) {
    if !value._isPlaceholder { slot = LinkSlot(unsynced: value._members) }
  }

  public func read<Model: PersistentModel>(_ model: Model, _ slot: Int) -> Value {
    model.accessor(slot).read(taking: false)
  }

  public func write<Model: PersistentModel>(_ value: Value, _ model: Model, _ slot: Int) {
    model.accessor(slot).assign(value)
  }

  /// Reads a value that is about to be written back, leaving no copy of an array behind.
  public func take<Model: PersistentModel>(_ model: Model, _ slot: Int) -> Value {
    model.accessor(slot).read(taking: true)
  }
}

/// Makes a field that is empty, or one that holds a default. Loading a row skips the default,
/// since `UUID()` alone costs more than the row.
public enum _Field {
  @inlinable @_disfavoredOverload
  public static func empty<Value: Codable>(_: @autoclosure () -> Value) -> _Attribute<Value> {
    _Attribute(nil)
  }

  @inlinable
  public static func empty<Value: _RelationshipValue>(_: @autoclosure () -> Value) -> _Relationship<
    Value
  > {
    _Relationship()
  }

  @inlinable @_disfavoredOverload
  public static func holding<Value: Codable>(_ value: @autoclosure () -> Value, in model: AnyClass?)
    -> _Attribute<Value>
  {
    holdingTransformable(value(), in: model)
  }

  @inlinable
  public static func holding<Value: _RelationshipValue>(
    _ value: @autoclosure () -> Value, in model: AnyClass?
  ) -> _Relationship<Value> {
    _ModelType.isLoading(model) ? _Relationship() : _Relationship(value())
  }

  @inlinable
  public static func emptyTransformable<Value>(_: @autoclosure () -> Value) -> _Attribute<Value> {
    _Attribute(nil)
  }

  @inlinable
  public static func holdingTransformable<Value>(
    _ value: @autoclosure () -> Value, in model: AnyClass?
  )
    -> _Attribute<Value>
  {
    _Attribute(_ModelType.isLoading(model) ? nil : .some(value()))
  }

  /// Stands for a value of the type in an argument that is never evaluated.
  public static func unevaluated<Value>(_: Value.Type) -> Value {
    preconditionFailure("The argument only carries a type.")
  }

  @available(
    *, unavailable,
    message:
      "a persisted property must be Codable, a model or an array of models; mark others @Transient"
  )
  @_disfavoredOverload
  public static func empty<Value>(_: @autoclosure () -> Value) -> _Attribute<Value> { fatalError() }

  @available(
    *, unavailable,
    message:
      "a persisted property must be Codable, a model or an array of models; mark others @Transient"
  )
  @_disfavoredOverload
  public static func holding<Value>(_: @autoclosure () -> Value, in model: AnyClass?) -> _Attribute<
    Value
  > {
    fatalError()
  }
}

extension PersistentModel {
  /// Sets the inverses of relationships that an initialiser assigned before `self` was whole.
  public func _setInverses() {
    for relationship in record.type.relationships {
      RelationshipAccessor(record[relationship]).syncInverseIfNeeded()
    }
  }

  fileprivate func accessor(_ slot: Int) -> RelationshipAccessor {
    RelationshipAccessor(record[Self._modelType.relationship(Self._modelType.firstSlot + slot)])
  }
}
