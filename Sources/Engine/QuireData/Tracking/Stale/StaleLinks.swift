import QuireStore

/// The relationships that show old members. The context's own later changes show on top of those.
final class StaleLinks {
  private final class Cover {
    var shown: [AnyObject]
    /// The true members when `shown` was last worked out.
    var basis: [AnyObject]
    /// The stored keys that `shown` came from, if they have changed elsewhere since.
    var origin: StoreValue?

    init(_ members: [AnyObject]) {
      (shown, basis) = (members, members)
    }

    /// Takes in the changes since `basis`.
    func catchUp(with field: RelationshipField) {
      let destination: _ModelType = field.relationship.destination
      let (old, former, current): ([AnyObject], [AnyObject], [AnyObject]) = (
        shown.resolved(as: destination), basis.resolved(as: destination), field.members
      )
      if field.relationship.isToMany {
        shown = old.excluding(former.excluding(current)) + current.excluding(former + old)
      } else {
        shown = former.hasSameModels(as: current) ? old : current
      }
      basis = current
    }
  }

  private unowned let tracker: ChangeTracker
  private var covers: FieldTable<RelationshipProperty, Cover> = FieldTable()
  /// The relationships whose changes are being hidden, with their stored keys from before.
  private var changing: [RelationshipField: StoreValue] = [:]

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  func covers(_ field: RelationshipField) -> Bool { covers[field.owner, field.relationship] != nil }

  /// Nil if the true members show.
  func shownMembers(of field: RelationshipField) -> [AnyObject]? {
    guard let shown = currentCover(of: field)?.shown else { return nil }
    return shown.isEmpty && field.relationship.isRequired ? nil : shown
  }

  /// Brings a relationship into memory, since only then has it members to go on showing.
  func load(_ field: RelationshipField) {
    field.loadIfNeeded()
    if field.isLoaded { _ = field.requireState() }
  }

  /// Loads the lists that have been edited from their other side alone.
  func loadEditedLists() {
    for record in tracker.registries.flatMap(\.pending) {
      for relationship in record.type.relationships where record[relationship].isEdited {
        load(record[relationship])
      }
    }
  }

  /// Call before a change that the program is not to see, and `didHide()` after the last.
  func keep(_ field: RelationshipField) {
    guard field.owner.status == .stored, field.isLoaded, changing[field] == nil else { return }
    changing[field] =
      field.owner.state.baseline.outdatedReads[field.relationship] ?? field.storedKeys
    covers[field.owner, field.relationship] = currentCover(of: field) ?? Cover(field.members)
  }

  func didHide() {
    for (field, formerKeys) in exchange(&changing, with: [:]) {
      guard let cover = covers[field.owner, field.relationship] else { continue }
      cover.basis = field.members
      if !formerKeys.hasSameKeys(as: field.storedKeys) { cover.origin = cover.origin ?? formerKeys }
      if cover.shown.hasSameModels(as: field.members) {
        covers[field.owner, field.relationship] = nil
      }
    }
    _ = covers.notes(in: tracker)
  }

  /// What the true members are to become when the program assigns some. Nil if it is just those.
  ///
  /// An array that was made from the old one says only which members to add and which to remove.
  func members(meantBy assigned: [AnyObject], in field: RelationshipField) -> [AnyObject]? {
    guard field.relationship.isToMany, let cover = currentCover(of: field) else {
      reveal(field)
      return nil
    }
    var surplus: [ObjectIdentifier: Int] = [:]
    for model in assigned { surplus[ObjectIdentifier(model), default: 0] += 1 }
    for model in cover.shown { surplus[ObjectIdentifier(model), default: 0] -= 1 }
    let added: [AnyObject] = assigned.filter { surplus[ObjectIdentifier($0), default: 0] > 0 }
    let kept: [AnyObject] = field.members.excluding(cover.shown.excluding(assigned))
    let meant: [AnyObject] = kept + added.withoutRepeats.excluding(kept)
    // A member may be listed twice in the middle of a reordering, but not by being added again.
    cover.shown = assigned.count > cover.shown.count ? assigned.withoutRepeats : assigned
    cover.basis = meant
    field.owner.noteOutdated(field.relationship, value: cover.origin)
    if meant.hasSameModels(as: field.members) {
      field.owner.notifyObservers(of: field.relationship.slot)
    }
    return meant
  }

  func shuffle(_ field: RelationshipField, by imitation: Imitation) {
    guard let cover = currentCover(of: field) else { return }
    cover.shown = imitation.shuffled(cover.shown.withoutRepeats, of: field.relationship.destination)
    field.owner.notifyObservers(of: field.relationship.slot)
  }

  func reveal(_ field: RelationshipField) {
    guard let cover = covers[field.owner, field.relationship] else { return }
    covers[field.owner, field.relationship] = nil
    field.owner.noteOutdated(field.relationship, value: cover.origin)
    field.owner.notifyObservers(of: field.relationship.slot)
  }

  private func currentCover(of field: RelationshipField) -> Cover? {
    guard let cover = covers[field.owner, field.relationship], field.owner.status == .stored,
      field.isLoaded
    else { return nil }
    cover.catchUp(with: field)
    return cover
  }
}

extension StoreValue {
  /// Whether two lists of members' keys are the same but for their order.
  func hasSameKeys(as other: StoreValue) -> Bool {
    guard case (.list(let left), .list(let right)) = (self, other) else { return false }
    return Set(left) == Set(right)
  }
}
