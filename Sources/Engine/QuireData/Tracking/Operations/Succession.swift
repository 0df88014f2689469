/// Passes a row from one instance to another. The old one then forwards its variables to the new.
///
/// An upsert needs this, and so does a row whose constant has changed: compiled code may keep the
/// value of a `let`, so nothing ever writes one. `LinkRepair` must follow, for the links to the old
/// instance.
struct Succession {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// Gives a model's row and all its state, unsaved changes included, to an unmanaged
  /// instance that has other constants. If the model was pending, its registry must be pruned next.
  func replace(_ old: Record, with successor: Record) {
    tracker.staleView?.reveal(old)
    for attribute in old.type.attributes + old.type.ephemerals where !attribute.isConstant {
      let target: UnsafeMutableRawPointer = successor[attribute].address
      if !attribute.codec.copyField(old[attribute].address, target) {
        attribute.codec.clearField(target)
      }
    }
    for attribute in old.type.attributes where attribute.mayBeUnreadable {
      let isKept: Bool =
        !attribute.isConstant
        || (try? old[attribute].shownValue() == successor[attribute].shownValue()) == true
      if isKept {
        tracker.unreadableValues[successor[attribute]] = tracker.unreadableValues[old[attribute]]
      }
    }
    for relationship in old.type.relationships { old[relationship].move(to: successor) }
    let registry: EntityRegistry = tracker.registry(of: old.type)
    let wasPending: Bool = old.isPending
    successor.state.lifecycle.succeed(old.state.lifecycle)
    successor.state.baseline = old.state.baseline
    registry.add(successor)
    successor.inheritReads(of: old)
    forward(old, to: successor)
    tracker.send(.replaced(old, by: successor))
    tracker.didRestore(successor, nil)
    if wasPending { registry.addPending(successor) }
  }

  /// Makes a model stand for a stored one from now on.
  func forward(_ old: Record, to holder: Record) {
    let registry: EntityRegistry = tracker.registry(of: old.type)
    registry.remove(old)
    if old.key.isTemporary { tracker.stores.permanentKeys[old.key] = holder.key }
    // Whoever observes the old instance reads again, and so comes to observe the holder.
    for property in old.type.properties { old.notifyObservers(of: property.slot) }
    tracker.didRestore(old, nil)
    // Empty fields send every read to the holder.
    for attribute in old.type.attributes + old.type.ephemerals where !attribute.isConstant {
      attribute.codec.clearField(old[attribute].address)
    }
    for relationship in old.type.relationships { old[relationship].unload() }
    old.resetBaseline()
    old.state.lifecycle.merge(into: registry.forwarding(to: holder))
  }
}
