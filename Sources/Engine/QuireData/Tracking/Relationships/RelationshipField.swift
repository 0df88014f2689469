import QuireStore

/// One relationship of one model. Its changes are to this side alone, and `LinkEditor` pairs them.
struct RelationshipField: Hashable {
  let owner: Record
  let relationship: RelationshipProperty

  private var slot: LinkSlot {
    @inline(__always) unsafeAddress { UnsafePointer(address) }
    @inline(__always) nonmutating unsafeMutableAddress { address }
  }

  @inline(__always)
  private var address: UnsafeMutablePointer<LinkSlot> {
    owner.address(at: relationship.offset).assumingMemoryBound(to: LinkSlot.self)
  }

  // MARK: Reading

  /// Nil until the relationship is loaded or edited.
  var state: _RelationshipState? { slot.state }
  var targetKey: RowKey { slot.targetKey }
  var isEdited: Bool { state?.isEdited ?? false }

  var isLoaded: Bool {
    state?.isLoaded ?? (owner.status != .stored || (!relationship.isToMany && targetKey == .none))
  }

  /// The related models that are in memory.
  var members: [AnyObject] { state?.members ?? [] }

  var memberRecords: [Record] {
    let destination: _ModelType = relationship.destination
    return members.map { Record($0, destination) }
  }

  func contains(_ model: AnyObject) -> Bool { state?.contains(model) ?? false }

  /// The other side of the link to a model.
  func inverse(in model: AnyObject) -> RelationshipField? {
    relationship.inverse.map { Record(model, relationship.destination)[$0] }
  }

  /// The keys that the store was last seen to have here, in the form of `Baseline.outdatedReads`.
  var storedKeys: StoreValue {
    keys(of: state?.base ?? members)
  }

  func requireState() -> _RelationshipState {
    if let state { return state }
    let state: _RelationshipState = _RelationshipState(isLoaded: isLoaded)
    slot.state = state
    return state
  }

  func loadIfNeeded() {
    guard !isLoaded, let tracker = owner.tracker else { return }
    tracker.reportingFailure("Could not load \(relationship)") {
      try tracker.loader.load(relationship, of: [owner])
    }
  }

  // MARK: Edits

  /// Changes the members and tracks that. The caller tells observers.
  func splice(_ range: Range<Int>, with new: [AnyObject], mayRepeat: Bool = false) {
    edit { state in
      let former: AnyObject? = relationship.isRequired && new.isEmpty ? state.members.first : nil
      state.replace(range, with: new, mayRepeat: mayRepeat)
      state.setLastTarget(former)
      if !relationship.isToMany { state.assumeLoaded() }
    }
  }

  /// Takes a member out of a list, and tracks that.
  func remove(_ model: AnyObject) {
    edit { $0.remove(model) }
  }

  func unlinkUnloaded(_ model: AnyObject) {
    edit { $0.unlinkUnloaded(model) }
  }

  /// Keeps a change pending on both sides, though the store seems to agree with one of them.
  func pinLink(to model: AnyObject) {
    edit { $0.pin([model]) }
    inverse(in: model)?.edit { $0.pin([owner.object]) }
  }

  @inline(__always)
  private func edit(_ change: (_RelationshipState) -> Void) {
    let state: _RelationshipState = requireState()
    if owner.status == .stored { state.beginEditing() }
    UnmanagedEdits.log(for: owner)?.willEdit(self)
    change(state)
    state.endEditing()
    owner.liveTracker?.didEdit(owner, relationship)
    noteCascadeChange()
  }

  private func noteCascadeChange() {
    if owner.isDeleted, relationship.deleteRule == .cascade {
      owner.tracker?.needsCascadeReview = true
    }
  }

  // MARK: Following the store

  /// Takes the stored members of a relationship that was not loaded.
  func finishLoading(stored: [AnyObject], in tracker: ChangeTracker) {
    let shown: [AnyObject] = withoutDisplaced(stored, in: tracker)
    if state == nil { slot.state = _RelationshipState(shown) } else { rebase(onto: shown) }
    if relationship.isRequired, shown.isEmpty { state?.setLastTarget(stored.first) }
    tracker.onLoad?(self)
  }

  /// Takes the stored members of a loaded relationship again, keeping unsaved changes.
  func refresh(stored: [AnyObject], in tracker: ChangeTracker) {
    if !stored.hasSameModels(as: state?.base ?? members) {
      owner.noteOutdated(relationship, value: storedKeys)
    }
    restoring { _ in rebase(onto: withoutDisplaced(stored, in: tracker)) }
  }

  /// Notes what a to-one relationship's column holds now. If it is loaded, `refresh` must follow.
  func setTargetKey(_ key: RowKey) {
    let former: RowKey = exchange(&slot.targetKey, with: key)
    guard state == nil, former != key else { return }
    owner.noteOutdated(relationship, value: .list(former.stored.map { [.integer($0)] } ?? []))
    owner.tracker?.didRestore(owner, relationship)
    noteCascadeChange()
  }

  /// The unsaved changes have been saved, and every member has its key.
  @inline(__always)
  func commit() {
    guard let state else { return }
    if state.isEdited { owner.state.baseline.forgetOutdatedRead(of: relationship) }
    guard state.isLoaded else { return unload() }
    guard relationship.isToMany else {
      state.commit()
      let target: Record? = state.members.first.map {
        Record($0, relationship.destination).resolved
      }
      slot.targetKey = .stored(target?.key.stored)
      return
    }
    if state.readsAsNil { owner.notifyObservers(of: relationship.slot) }
    restoring { $0.commit() }
  }

  func discardEdits() {
    guard isEdited else { return }
    guard isLoaded else {
      unload()
      return owner.tracker?.didRestore(owner, relationship) ?? ()
    }
    // An edit that followed a failed load never learned the target.
    let target: Record? = state?.base?.first.map { Record($0, relationship.destination) }
    if !relationship.isToMany, target?.key ?? .none != targetKey {
      owner.tracker?.markLinksStale(of: owner.storedKey, in: owner.type)
    }
    restoring { $0.discardEdits() }
  }

  /// Gives a list that has been saved the order that loading it would.
  func shuffle(by imitation: Imitation) {
    guard relationship.isToMany, state?.isLoaded == true, !isEdited else { return }
    restoring { _ in rebase(onto: imitation.shuffled(members, of: relationship.destination)) }
    owner.tracker?.staleView?.links.shuffle(self, by: imitation)
  }

  /// Puts other models in the place of some members, or drops them. That is no edit.
  func replaceModels(by replacement: (AnyObject) -> AnyObject?) {
    restoring { $0.replaceModels(by: replacement) }
  }

  /// Drops a few members of a list whose rows have gone, without going through the others. That is no edit.
  ///
  /// - Returns: False if it takes `replaceModels`.
  func forget(_ models: [AnyObject]) -> Bool {
    guard let state, relationship.isToMany, models.count <= 16, owner.tracker?.staleView == nil
    else { return false }
    let count: Int = state.members.count
    guard state.forget(models) else { return false }
    if state.members.count < count {
      owner.tracker?.didRestore(owner, relationship)
      noteCascadeChange()
    }
    return true
  }

  /// Forgets the related models and tells nobody. The next read loads them.
  func unload() { slot.state = nil }

  /// Gives the relationship members and nothing pending, and tells nobody.
  func reset(to members: [AnyObject]) {
    slot.state = _RelationshipState(members.withoutRepeats)
  }

  /// Forgets a column's value, once the target's row or the owner's has gone.
  func clearTargetKey() { slot.targetKey = .none }

  /// Hands everything to the instance that takes the owner's row.
  func move(to successor: Record) {
    successor[relationship].slot = exchange(&slot, with: LinkSlot())
  }

  private func rebase(onto stored: [AnyObject]) {
    // The other side must keep the change too, whichever of them is edited next.
    for model in requireState().rebase(onto: stored) {
      guard let inverse = inverse(in: model), inverse.owner.status == .stored, inverse.isEdited
      else { continue }
      inverse.state?.pin([owner.object])
    }
  }

  /// Makes a change that is no edit, and tells of it if it shows.
  private func restoring(_ change: (_RelationshipState) -> Void) {
    let state: _RelationshipState = requireState()
    let former: [AnyObject] = state.members
    owner.tracker?.hidingView?.links.keep(self)
    change(state)
    guard !former.hasSameModels(as: state.members) else { return }
    if relationship.isRequired, state.members.isEmpty { state.setLastTarget(former.first) }
    owner.tracker?.didRestore(owner, relationship)
    noteCascadeChange()
  }

  /// Leaves out the stored links that an unsaved one will displace. They are not ours to unlink:
  /// if that edit is taken back, a refresh shows them again.
  private func withoutDisplaced(_ stored: [AnyObject], in tracker: ChangeTracker) -> [AnyObject] {
    let destination: _ModelType = relationship.destination
    guard isEdited || !tracker.registry(of: destination).pending.isEmpty else { return stored }
    let shown: [AnyObject] = stored.filter { model in
      Record(model, destination).status == .stored && !isClaimed(byOtherThan: model)
        && inverse(in: model)?.isClaimed(byOtherThan: owner.object) != true
    }
    if shown.count < stored.count { tracker.markLinksStale(of: owner.storedKey, in: owner.type) }
    return shown
  }

  private func isClaimed(byOtherThan model: AnyObject) -> Bool {
    guard !relationship.isToMany, let target = state?.pendingLinks.linked.first else {
      return false
    }
    return target !== model
  }

  private func keys(of models: [AnyObject]) -> StoreValue {
    .list(models.map { .integer(Record($0, relationship.destination).key.rawValue) })
  }
}
