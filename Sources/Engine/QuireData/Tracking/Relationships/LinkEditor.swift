/// Edits one relationship, and keeps the other side of every link in step.
///
/// Each link is made and broken here, so the two sides in memory cannot come to disagree.
struct LinkEditor {
  private let field: RelationshipField
  /// Whether the inverse has the link already, and this side is only catching up.
  private let isSyncing: Bool

  init(_ field: RelationshipField, isSyncing: Bool = false) {
    self.field = field
    self.isSyncing = isSyncing
  }

  private var owner: Record { field.owner }
  private var relationship: RelationshipProperty { field.relationship }

  /// Replaces some members. A new model joins the context of the model that it is linked to.
  ///
  /// - Parameters:
  ///   - range: The members to replace.
  ///   - new: The models to put in their place.
  ///   - positions: Where the owner goes in the inverses of new members, if not last.
  ///   - notifies: False if the caller has told this side's observers.
  func replace(
    _ range: Range<Int>, with new: [AnyObject], positions: [ObjectIdentifier: ListPosition] = [:],
    notifies: Bool = true
  ) {
    let destination: _ModelType = relationship.destination
    let inserted: [AnyObject] = new.map { join(Record($0, destination).resolved).object }
    let state: _RelationshipState = field.requireState()
    let linked: [AnyObject] = inserted.filter { !state.contains($0) }.withoutRepeats
    // From the end, where leaving a list is cheapest.
    for model in linked.reversed() { takeFromItsOwner(model) }

    let range: Range<Int> =
      relationship.isToMany ? range.clamped(to: state.members.indices) : state.members.indices
    let removed: [AnyObject] = Array(state.members[range])
    let tracker: ChangeTracker? = owner.liveTracker
    let position: ListPosition? =
      tracker?.recordsEdits == true ? ListPosition(range.lowerBound, in: state.members) : nil
    let formerPins: [AnyObject] = state.pinned
    field.splice(range, with: inserted, mayRepeat: linked.count < inserted.count)
    if notifies { owner.notifyObservers(of: relationship.slot) }

    let unlinked: [AnyObject] = removed.filter { !state.contains($0) }.withoutRepeats
    var formerPositions: [ObjectIdentifier: ListPosition] = [:]
    for model in unlinked {
      if let former = removeOwner(fromInverseOf: model) {
        formerPositions[ObjectIdentifier(model)] = former
      }
    }
    for model in linked where !isSyncing {
      addOwner(toInverseOf: model, at: positions.isEmpty ? nil : positions[ObjectIdentifier(model)])
    }
    guard let tracker, let position else { return }
    let edit: RelationshipEdit = RelationshipEdit(
      field: field, position: position, removed: removed, inserted: inserted, linked: linked,
      unlinked: unlinked, formerPins: formerPins, inversePositions: formerPositions)
    tracker.send(.edit(.relationship(edit)))
  }

  /// Adds a model to a list, or makes it the target.
  func link(_ model: AnyObject) {
    let count: Int = field.members.count
    replace(count..<count, with: [model])
  }

  func unlink(_ model: AnyObject) {
    while field.contains(model), let index = field.members.lastOffset(of: model) {
      replace(index..<index + 1, with: [])
    }
  }

  /// Makes sure that every member is in the owner's context, and that its inverse knows. They may
  /// not be, if an initialiser or a rollback left the links on this side alone.
  func syncInverse() {
    field.state?.didSyncInverse()
    for (index, member) in field.memberRecords.enumerated() {
      let joined: Record = join(member.resolved)
      if joined != member, index < field.members.count {
        field.splice(index..<index + 1, with: [joined.object], mayRepeat: true)
        owner.notifyObservers(of: relationship.slot)
      }
      guard let inverse = inverseToEdit(of: joined.object), !inverse.contains(owner.object) else {
        continue
      }
      // As an edit of that side, so that undo can take it back.
      LinkEditor(inverse, isSyncing: true).link(owner.object)
    }
  }

  /// Puts whichever of the two has no context into the other's, and returns the model to link.
  private func join(_ other: Record) -> Record {
    if let tracker = owner.liveTracker { return Insertion(tracker).adopt(other) }
    if owner.status == .unmanaged, let tracker = other.liveTracker {
      Insertion(tracker).insert(owner)
    }
    return other
  }

  // MARK: The other side

  /// Nil if there is no inverse, or the model is in a context that the owner is not in.
  ///
  /// A list stays unloaded, unless the edit may have to be undone in place.
  private func inverseToEdit(of model: AnyObject) -> RelationshipField? {
    guard let inverse = field.inverse(in: model), case let tracker = inverse.owner.liveTracker,
      tracker === owner.liveTracker
    else { return nil }
    if !inverse.relationship.isToMany || tracker?.recordsEdits == true { inverse.loadIfNeeded() }
    return inverse
  }

  /// Breaks the link that a new one displaces, as an edit of its own.
  private func takeFromItsOwner(_ model: AnyObject) {
    guard relationship.hasExclusiveMembers, let inverse = inverseToEdit(of: model),
      let former = inverse.members.first, former !== owner.object
    else { return }
    LinkEditor(inverse).unlink(former)
  }

  private func addOwner(toInverseOf model: AnyObject, at position: ListPosition?) {
    guard let inverse = inverseToEdit(of: model) else { return }
    let state: _RelationshipState = inverse.requireState()
    // A new model that had no target is in no list, which spares a search.
    let isAbsent: Bool =
      !relationship.isToMany && inverse.relationship.isToMany && owner.status != .stored
      && !state.needsInverseSync
    guard isAbsent || !state.contains(owner.object) else { return pinIfStale(model, inverse) }
    let count: Int = state.members.count
    let index: Int = position?.index(in: state.members, contains: state.contains) ?? count
    inverse.splice(inverse.relationship.isToMany ? index..<index : 0..<count, with: [owner.object])
    inverse.owner.notifyObservers(of: inverse.relationship.slot)
  }

  /// Returns where the owner was in a list, if undo needs to know.
  private func removeOwner(fromInverseOf model: AnyObject) -> ListPosition? {
    guard let inverse = inverseToEdit(of: model) else { return nil }
    guard inverse.contains(owner.object) else {
      if !inverse.isLoaded, owner.status == .stored {
        inverse.unlinkUnloaded(owner.object)
        inverse.owner.notifyObservers(of: inverse.relationship.slot)
      } else {
        pinIfStale(model, inverse)
      }
      return nil
    }
    let needsPosition: Bool =
      inverse.relationship.isToMany && owner.liveTracker?.recordsEdits == true
    var position: ListPosition?
    if inverse.relationship.isToMany, !needsPosition { inverse.remove(owner.object) }
    while inverse.contains(owner.object),
      let index = inverse.members.lastOffset(of: owner.object)
    {
      if needsPosition { position = ListPosition(index, in: inverse.members) }
      inverse.splice(index..<index + 1, with: [])
    }
    inverse.owner.notifyObservers(of: inverse.relationship.slot)
    return position
  }

  /// The inverse is as the edit wants it already. Between stored models that means that one side
  /// was loaded after a save that the other has not heard of yet.
  private func pinIfStale(_ model: AnyObject, _ inverse: RelationshipField) {
    if owner.status == .stored, inverse.owner.status == .stored, inverse != field {
      field.pinLink(to: model)
    }
  }
}
