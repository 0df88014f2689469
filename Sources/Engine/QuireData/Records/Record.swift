import QuireStore

/// A model as the engine sees it: an object, its type's description, and its state.
///
/// Records are equal by instance, whatever `==` the model declares.
struct Record: Hashable {
  let object: AnyObject
  /// Types live as long as the process.
  unowned(unsafe) let type: _ModelType
  /// Kept here, since each use of `type` retains it.
  private let stateOffset: Int

  @inline(__always)
  init(_ object: consuming AnyObject, _ type: _ModelType) {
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

  var key: Int64 { state.key }
  var status: _ModelState.Status { state.status }
  var isDeleted: Bool { state.isDeleted }
  var model: any PersistentModel { object as! any PersistentModel }

  /// Whether it is inserted or stored, and not deleted.
  var isLive: Bool { (status == .inserted || status == .stored) && !isDeleted }

  /// The graph that tracks its changes.
  var liveGraph: ObjectGraph? {
    guard status == .inserted || status == .stored, let graph = state.graph, !graph.isAbandoned
    else {
      return nil
    }
    return graph
  }

  var isWatched: Bool { state.graph != nil || state.observers != nil }

  /// The model that this one stands for: itself, unless an upsert merged it into another.
  var resolved: Record {
    guard status == .alias, case .survivor(let survivor) = state.extra else { return self }
    return Record(survivor, type).resolved
  }

  var hasChanges: Bool {
    state.isPending && (status == .inserted || isDeleted || isEdited)
  }

  var isEdited: Bool {
    !originals.isEmpty || type.relationships.contains { self[$0].links?.saved != nil }
  }

  var identifier: PersistentIdentifier {
    if key > 0, let origin = state.graph?.extent(of: type).table?.origin {
      return PersistentIdentifier(origin, key: key)
    }
    if key == 0 {
      state.key = PersistentIdentifier.makeTemporaryKey()
      liveGraph?.extent(of: type).loaded.insert(object, for: key)
    }
    return PersistentIdentifier(type.temporaryOrigin, key: key)
  }

  /// Rows in the order of their keys, and then the unsaved in the order of insertion.
  func precedes(_ other: Record) -> Bool {
    (key > 0 ? key : .max, state.ordinal) < (other.key > 0 ? other.key : .max, other.state.ordinal)
  }

  static func == (lhs: Record, rhs: Record) -> Bool { lhs.object === rhs.object }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(object)) }
}
