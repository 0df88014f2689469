/// What the getter and the setter of a relationship do, in terms of the property's own type.
struct RelationshipAccessor {
  private let field: RelationshipField

  init(_ field: RelationshipField) {
    self.field = field
  }

  private var owner: Record { field.owner }
  private var relationship: RelationshipProperty { field.relationship }

  func read<Value: _RelationshipValue>(taking: Bool) -> Value {
    owner.access(relationship.slot)
    guard let tracker = owner.tracker else {
      syncInverseIfNeeded()
      return value(taking: taking)
    }
    return tracker.perform {
      syncInverseIfNeeded()
      if !taking, !field.isLoaded { tracker.loader.loadAhead(of: field) }
      field.loadIfNeeded()
      if field.isLoaded {
        tracker.failedLoads.forget(relationship, of: owner)
      } else {
        tracker.failedLoads.note(relationship, of: owner)
      }
      // With the context gone nobody would break the cycles that kept links could form.
      let keepsLinks: Bool =
        !tracker.isAbandoned || owner.status != .stored || relationship.isRequired || field.isEdited
      defer { if !keepsLinks { field.unload() } }
      if let saved: Value = tracker.savedView?.members(of: field).flatMap(value(holding:)) {
        return saved
      }
      if let view = tracker.staleView, !view.isLifted,
        let shown: Value = view.links.shownMembers(of: field).flatMap(value(holding:))
      {
        return shown
      }
      return value(taking: taking)
    }
  }

  func assign<Value: _RelationshipValue>(_ assigned: Value) {
    guard let view = owner.tracker?.staleView else { return assignTrueMembers(assigned) }
    let meant: [AnyObject]? = perform {
      view.links.members(meantBy: assigned._members ?? [], in: field)
    }
    let translated: Value? = meant.flatMap(value(holding:))
    assignTrueMembers(translated ?? assigned)
  }

  private func assignTrueMembers(_ value: some _RelationshipValue) {
    var former: [AnyObject] = []
    let planned: _Splice? = perform {
      defer { former = field.members }
      return splice(assigning: value)
    }
    guard let planned else { return }
    owner.withMutation(relationship.slot) {
      // An observer may have changed the relationship, or replaced the model.
      let current: RelationshipField = owner.resolved[relationship]
      RelationshipAccessor(current).perform(joining: planned.members) {
        if !current.isLoaded, current != field { current.loadIfNeeded() }
        let splice: _Splice? = planned.rebased(from: exchange(&former, with: []), onto: current)
        if let splice {
          let shared: RelationshipProperty.SharedInverse? = relationship.sharedInverse
          let members: [AnyObject] = shared == nil ? [] : current.members
          LinkEditor(current).replace(splice.range, with: splice.members, notifies: false)
          shared.map(SharedInverseEditor.init)?.follow(current, from: members)
        }
        value._cache(in: current.requireState())
      }
    }
  }

  func syncInverseIfNeeded() {
    guard field.state?.needsInverseSync == true else { return }
    perform(joining: field.members) { LinkEditor(field).syncInverse() }
  }

  /// One operation of the owner's context or else, if there is one, of the context that it joins.
  private func perform<Result>(joining members: [AnyObject] = [], _ body: () -> Result) -> Result {
    let destination: _ModelType = relationship.destination
    let tracker: ChangeTracker? =
      owner.tracker
      ?? members.lazy.compactMap { Record($0, destination).resolved.liveTracker }.first
    guard let tracker else { return body() }
    return tracker.perform(body)
  }

  private func value<Value: _RelationshipValue>(taking: Bool) -> Value {
    // A saved list reads as empty, never as nil.
    let isSavedList: Bool = relationship.isToMany && owner.key.stored != nil
    let state: _RelationshipState? = field.state ?? (isSavedList ? _RelationshipState() : nil)
    guard let value = Value._make(from: state, taking: taking) else {
      preconditionFailure("\(relationship) is required, and was read before it was given a model.")
    }
    return value
  }

  private func value<Value: _RelationshipValue>(holding members: [AnyObject]) -> Value? {
    Value._make(from: _RelationshipState(members), taking: true)
  }

  /// The edit that an assignment comes to. If it is nil, the assignment is complete.
  private func splice(assigning value: some _RelationshipValue) -> _Splice? {
    syncInverseIfNeeded()
    field.loadIfNeeded()
    let state: _RelationshipState = field.requireState()
    if owner.tracker?.failedLoads.forget(relationship, of: owner) == true, state.isLoaded {
      let added: [AnyObject] = value._members?.excluding(state.members) ?? []
      let end: Int = state.members.count
      return added.isEmpty ? nil : _Splice(range: end..<end, members: added)
    }
    if let difference = value._difference(from: state) {
      if let splice = withoutRepeating(difference, in: state) { return splice }
    } else if owner.status == .unmanaged {
      // A rollback leaves a new model its links, and takes away their inverses.
      perform(joining: state.members) { LinkEditor(field).syncInverse() }
    }
    value._cache(in: state)
    return nil
  }

  /// In `parent.children.append(Child(parent: parent))` the inverse has added the child already, so
  /// the program only says where it goes. Returns nil if it is there.
  private func withoutRepeating(_ splice: _Splice, in state: _RelationshipState) -> _Splice? {
    guard splice.range.isEmpty, relationship.inverse != nil,
      splice.members.contains(where: state.contains)
    else { return splice }
    let index: Int = splice.range.lowerBound
    let isAppend: Bool = index == state.members.count
    let wereAddedLast: Bool = Array(state.members.suffix(splice.members.count)).hasSameModels(
      as: splice.members)
    if isAppend, wereAddedLast { return nil }
    let areNew: Bool = splice.members.allSatisfy {
      Record($0, relationship.destination).status != .stored
    }
    guard isAppend || (wereAddedLast && areNew) else { return splice }
    let others: [AnyObject] = state.members.excluding(splice.members)
    return _Splice(
      range: state.members.indices,
      members: others.prefix(index) + splice.members + others.dropFirst(index))
  }
}

extension _Splice {
  /// The same edit of a list that has changed since. Those changes stay.
  fileprivate func rebased(from former: [AnyObject], onto field: RelationshipField) -> _Splice? {
    let current: [AnyObject] = field.members
    if !field.relationship.isToMany || former.hasSameModels(as: current) { return self }
    var wanted: [AnyObject] = former
    wanted.replaceSubrange(range, with: members)
    return _Splice(
      from: current,
      to: wanted.excluding(former.excluding(current)) + current.excluding(former + wanted))
  }
}
