/// A class whose instances a context tracks and saves. `@Model` supplies the conformance.
public protocol PersistentModel: AnyObject, Observable, Hashable, Identifiable, SendableMetatype,
  _RelationshipValue
{
  static var _modelType: _ModelType { get }

  init(_loading constants: _ConstantReader) throws
}

extension PersistentModel {
  /// The model's identifier. It is temporary until the first save.
  public var persistentModelID: PersistentIdentifier { record.identifier }

  /// The same as `persistentModelID`, unless the model declares an `id` of its own.
  public var id: PersistentIdentifier { persistentModelID }

  /// The context that tracks the model. It is nil before insertion and after a saved deletion.
  public var modelContext: ModelContext? { observedRecord.liveTracker?.context }

  /// Whether the model has been deleted, and the deletion not saved yet.
  public var isDeleted: Bool { observedRecord.isDeleted }

  /// Whether the next save will insert, update or delete the model.
  public var hasChanges: Bool { record.hasChanges }

  /// Reads a property.
  public func getValue<Value>(forKey keyPath: KeyPath<Self, Value>) -> Value {
    self[keyPath: keyPath]
  }

  /// Assigns a property. It traps if the property is a `let`, or is computed and has no setter.
  public func setValue<Value>(forKey keyPath: KeyPath<Self, Value>, to newValue: Value) {
    // The class's own key path can write even where the setter is private.
    let own: AnyKeyPath = Self._modelType.ownKeyPath(for: keyPath)
    guard let writable = own as? ReferenceWritableKeyPath<Self, Value> else {
      preconditionFailure("\(keyPath) cannot be assigned. Pass the key path of a 'var'.")
    }
    self[keyPath: writable] = newValue
  }

  /// Whether both are the same instance.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    guard lhs === rhs else { return false }
    _ModelType.lastDefaultEquality.value = Int(bitPattern: ObjectIdentifier(lhs))
    return true
  }

  /// Hashes the instance's identity, which never changes.
  public func hash(into hasher: inout Hasher) {
    // Nothing is known of an `==` that the model supplies, so only a constant is sure to agree.
    if Self._modelType.usesDefaultEquality(self) { hasher.combine(ObjectIdentifier(self)) }
  }

  var record: Record { Record(self, Self._modelType).resolved }

  private var observedRecord: Record {
    let record: Record = record
    record.access(record.type.lifecycleSlot)
    return record
  }
}

/// The type of a to-many relationship.
public protocol RelationshipCollection {
  /// The related models' type.
  associatedtype PersistentElement: PersistentModel
}

extension Array: RelationshipCollection where Element: PersistentModel {
  public typealias PersistentElement = Element
}

extension Optional: RelationshipCollection
where Wrapped: Sequence, Wrapped.Element: PersistentModel {
  public typealias PersistentElement = Wrapped.Element
}
