/// A model as the engine sees it: an object, its type's description, and its state.
///
/// Records are equal by instance, whatever `==` the model declares.
struct Record: Hashable {
  let object: AnyObject
  /// That of the object's own class. Types live as long as the process.
  unowned(unsafe) let type: _ModelType
  /// Kept here, since each use of `type` retains it.
  private let stateOffset: Int

  /// `type` may be any that has the same root as the object's class.
  @inline(__always)
  init(_ object: consuming AnyObject, _ type: _ModelType) {
    let isExact: Bool = ObjectIdentifier(Swift.type(of: object)) == type.classIdentifier
    let exact: _ModelType = isExact ? type : type.dynamicType(of: object)
    self.init(object, viewedAs: exact)
  }

  /// For an accessor, which needs no more than the class that declares its property.
  @inline(__always)
  init(_ object: consuming AnyObject, viewedAs type: _ModelType) {
    self.object = object
    self.type = type
    stateOffset = type.stateOffset
  }

  @inline(__always)
  func address(at offset: Int) -> UnsafeMutableRawPointer {
    Unmanaged.passUnretained(object).toOpaque() + offset
  }

  var state: _ModelState {
    @inline(__always) unsafeAddress {
      UnsafePointer(address(at: stateOffset).assumingMemoryBound(to: _ModelState.self))
    }
    @inline(__always) nonmutating unsafeMutableAddress {
      address(at: stateOffset).assumingMemoryBound(to: _ModelState.self)
    }
  }

  @inline(__always)
  subscript(attribute: AttributeProperty) -> AttributeField {
    assert(has(attribute))
    return AttributeField(record: self, attribute: attribute)
  }

  @inline(__always)
  subscript(relationship: RelationshipProperty) -> RelationshipField {
    assert(has(relationship))
    return RelationshipField(owner: self, relationship: relationship)
  }

  /// Whether its class has a property of its table. A subclass's field is not there in another.
  @inline(__always)
  func has(_ property: Property) -> Bool { property.isInRoot || type.has(property) }

  var model: any PersistentModel { object as! any PersistentModel }
  var key: RowKey { state.lifecycle.key }
  var status: ModelLifecycle.Status { state.lifecycle.status }
  var deletionMark: ModelLifecycle.DeletionMark { state.lifecycle.deletionMark }
  var isDeleted: Bool { deletionMark != .none }
  var isPending: Bool { state.lifecycle.isPending }

  /// Whether it is inserted or stored, and not deleted.
  var isLive: Bool { state.lifecycle.isManaged && !isDeleted }

  /// The key of a stored model's row.
  var storedKey: Int64 {
    assert(key.stored != nil)
    return key.rawValue
  }

  /// What the model loads through, even once its context has gone.
  var tracker: ChangeTracker? { state.lifecycle.tracker }

  /// The tracker of its changes, while it is in a context.
  var liveTracker: ChangeTracker? {
    guard state.lifecycle.isManaged, let tracker, !tracker.isAbandoned else { return nil }
    return tracker
  }

  /// The model that this one stands for: itself, unless it has been merged.
  @inline(__always)
  var resolved: Record {
    guard status == .merged, let forwarding = state.lifecycle.forwarding else { return self }
    return Record(forwarding.target, type).resolvedAgain
  }

  /// A row that is revived can be merged in its turn.
  private var resolvedAgain: Record { resolved }

  var hasChanges: Bool { isPending && (status == .inserted || isDeleted || isEdited) }

  var isEdited: Bool {
    !state.baseline.originals.isEmpty || type.relationships.contains { self[$0].isEdited }
  }

  func isEdited(_ property: Property) -> Bool {
    guard let relationship = property as? RelationshipProperty else {
      return state.baseline.originals.contains { $0.attribute === property }
    }
    return self[relationship].isEdited
  }

  func hasSameConstants(as other: Record) throws -> Bool {
    try type.constants.allSatisfy {
      try self[$0].requireValue().isIdentical(to: other[$0].requireValue())
    }
  }

  var identifier: PersistentIdentifier {
    if let stored = key.stored, let table = tracker?.stores.table(of: type) {
      return table.identifier(stored, classNumber: table.hierarchy.number(of: type) ?? 0)
    }
    if key == .none {
      if let tracker = liveTracker {
        tracker.perform { tracker.registry(of: type).assignTemporaryKey(to: self) }
      } else {
        state.lifecycle.takeTemporaryKey()
      }
    }
    return PersistentIdentifier(type.temporaryOrigin, key: key)
  }

  /// Rows in the order of their keys, and then the unsaved in the order of insertion.
  func precedes(_ other: Record) -> Bool {
    (key.stored ?? .max, state.lifecycle.ordinal)
      < (other.key.stored ?? .max, other.state.lifecycle.ordinal)
  }

  static func == (lhs: Record, rhs: Record) -> Bool { lhs.object === rhs.object }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(object)) }
}

extension [AnyObject] {
  func resolved(as type: _ModelType) -> [AnyObject] {
    map { Record($0, type).resolved.object }
  }
}
