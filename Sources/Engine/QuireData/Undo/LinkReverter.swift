/// Takes back edits of relationships, always on both sides.
///
/// Saves here and elsewhere may have changed a list since the edit, so positions are only hints, and
/// a link that the edit did not make or break is left alone.
struct LinkReverter {
  let tracker: ChangeTracker
  let savedEffects: SavedEffects

  func revert(_ recorded: RelationshipEdit) {
    let edit: RelationshipEdit = recorded.resolved
    let field: RelationshipField = edit.field
    guard field.owner.tracker === tracker else { return }
    field.loadIfNeeded()
    // A pin since the edit shows that another context has saved the same change.
    let savedElsewhere: [AnyObject] =
      field.state?.pinned.keeping(edit.linked + edit.unlinked).excluding(edit.formerPins) ?? []
    let touched: [AnyObject] = edit.removed + edit.inserted
    if touched.allSatisfy({ canLink($0, in: field) }) {
      restoreMembers(of: edit)
    } else {
      revertWithDeletedModels(edit)
    }
    for model in savedElsewhere { dropPendingLink(to: model, in: field) }
  }

  /// Links a member again at its place, once both ends exist. It displaces no link made since.
  func restore(_ link: BrokenLink) {
    let field: RelationshipField = link.field.owner.resolved[link.field.relationship]
    let model: AnyObject = link.member.resolved.object
    guard canLink(model, in: field) else {
      return savedEffects.keep(
        BrokenLink(field: field, member: link.member.resolved, position: link.position))
    }
    field.loadIfNeeded()
    guard field.contains(model) else {
      guard loadedToOneSides(linking: model, in: field).allSatisfy(\.members.isEmpty) else {
        return
      }
      let index: Int = link.position.index(in: field.members, contains: field.contains)
      return LinkEditor(field).replace(index..<index, with: [model])
    }
    // Restoring the other side has put it last.
    guard field.relationship.isToMany, let from = field.members.lastOffset(of: model)
    else { return }
    field.splice(from..<from + 1, with: [])
    let index: Int = link.position.index(in: field.members, contains: field.contains)
    field.splice(index..<index, with: [model])
    field.owner.notifyObservers(of: field.relationship.slot)
  }

  /// A model that is about to be deleted gives way to one that comes back.
  func unlinkDeletedModels(blocking link: BrokenLink) {
    let field: RelationshipField = link.field.owner.resolved[link.field.relationship]
    let model: AnyObject = link.member.resolved.object
    guard canLink(model, in: field), !field.contains(model) else { return }
    for side in loadedToOneSides(linking: model, in: field) {
      for member in side.memberRecords where member.isDeleted {
        LinkEditor(side).unlink(member.object)
      }
    }
  }

  /// Takes a newcomer's members out of a row's relationship, and gives the row back its own.
  func unmerge(_ field: RelationshipField, brought: [AnyObject], former: [AnyObject]) {
    if brought.isEmpty { return }
    let destination: _ModelType = field.relationship.destination
    let (brought, former): ([AnyObject], [AnyObject]) =
      (brought.resolved(as: destination), former.resolved(as: destination).withoutRepeats)
    field.loadIfNeeded()
    for model in brought.excluding(former) { LinkEditor(field).unlink(model) }
    // Undoing the newcomer's own link edits has taken these from the row too.
    let lost: Set<ObjectIdentifier> =
      (field.relationship.isToMany ? brought : former).filter { !field.contains($0) }.identities
    for link in BrokenLink.each(
      of: former, in: field, where: { lost.contains(ObjectIdentifier($0.object)) })
    where link.member.status != .rowDeleted {
      restore(link)
    }
  }

  private func loadedToOneSides(linking model: AnyObject, in field: RelationshipField)
    -> [RelationshipField]
  {
    let sides: [RelationshipField] = [field, field.inverse(in: model)].compactMap(\.self)
      .filter { !$0.relationship.isToMany }
    for side in sides { side.loadIfNeeded() }
    return sides
  }

  private func canLink(_ model: AnyObject, in field: RelationshipField) -> Bool {
    field.owner.liveTracker === tracker
      && Record(model, field.relationship.destination).liveTracker === tracker
  }

  private func restoreMembers(of edit: RelationshipEdit) {
    let field: RelationshipField = edit.field
    let start: Int = edit.position.index(in: field.members, contains: field.contains)
    let end: Int = start + edit.inserted.count
    let moved: [AnyObject] = edit.removed.excluding(edit.unlinked)
    let isAsLeft: Bool =
      end <= field.members.count
      && Array(field.members[start..<end]).hasSameModels(as: edit.inserted)
      && (field.relationship.isToMany || field.members.count == edit.inserted.count)
      && !edit.unlinked.contains(where: field.contains)
      && moved.allSatisfy(field.contains)
    if isAsLeft, edit.removed.allSatisfy({ canLink($0, in: field) }) {
      return LinkEditor(field)
        .replace(start..<end, with: edit.removed, positions: edit.inversePositions)
    }

    let restored: [AnyObject] = edit.removed.keeping(edit.unlinked + field.members)
      .filter { canLink($0, in: field) }.withoutRepeats
    var members: [AnyObject] = field.members.excluding(edit.linked + restored)
    if field.relationship.isToMany {
      let kept: Set<ObjectIdentifier> = members.identities
      let index: Int = edit.position.index(in: members) { kept.contains(ObjectIdentifier($0)) }
      members.insert(contentsOf: restored, at: index)
    } else if !restored.isEmpty {
      members = restored
    }
    guard let splice = _Splice(from: field.members, to: members) else { return }
    LinkEditor(field).replace(splice.range, with: splice.members, positions: edit.inversePositions)
  }

  /// The links of a model whose row is deleted are in its tombstone, and are changed there.
  private func revertWithDeletedModels(_ edit: RelationshipEdit) {
    let field: RelationshipField = edit.field
    let destination: _ModelType = field.relationship.destination
    for model in edit.linked {
      savedEffects.forgetLink(to: Record(model, destination), in: field)
      if let inverse = field.inverse(in: model) {
        savedEffects.forgetLink(to: field.owner, in: inverse)
      }
    }
    let unlinked: Set<ObjectIdentifier> = edit.unlinked.identities
    for (offset, model) in edit.removed.enumerated() where !canLink(model, in: field) {
      let (member, id): (Record, ObjectIdentifier) = (
        Record(model, destination), ObjectIdentifier(model)
      )
      guard savedEffects.forgetLink(to: member, in: field) || unlinked.contains(id) else {
        continue
      }
      savedEffects.keep(
        BrokenLink(
          field: field, member: member,
          position: edit.position.advanced(past: edit.removed[..<offset])))
      if let inverse = field.inverse(in: model), let position = edit.inversePositions[id] {
        savedEffects.keep(BrokenLink(field: inverse, member: field.owner, position: position))
      }
    }
    if field.owner.liveTracker === tracker { tracker.withoutRecording { restoreMembers(of: edit) } }
    // The entry says what was meant, links to deleted models included, so that redo can undo it.
    if tracker.recordsEdits { tracker.send(.edit(.relationship(edit.reversed))) }
  }

  /// Taking back our change must not undo the same one of theirs.
  private func dropPendingLink(to model: AnyObject, in field: RelationshipField) {
    field.state?.dropPendingLink(to: model)
    tracker.markLinksStale(of: field.owner.storedKey, in: field.owner.type)
    guard let inverse = field.inverse(in: model), inverse.owner.status == .stored else { return }
    inverse.state?.dropPendingLink(to: field.owner.object)
    tracker.markLinksStale(of: inverse.owner.storedKey, in: inverse.owner.type)
  }
}

extension RelationshipEdit {
  /// The same edit of the models that stand for those it names.
  fileprivate var resolved: RelationshipEdit {
    let destination: _ModelType = field.relationship.destination
    return RelationshipEdit(
      field: field.owner.resolved[field.relationship], position: position,
      removed: removed.resolved(as: destination), inserted: inserted.resolved(as: destination),
      linked: linked.resolved(as: destination), unlinked: unlinked.resolved(as: destination),
      formerPins: formerPins.resolved(as: destination), inversePositions: inversePositions)
  }

  fileprivate var reversed: RelationshipEdit {
    RelationshipEdit(
      field: field, position: position, removed: inserted, inserted: removed, linked: unlinked,
      unlinked: linked)
  }
}
