// Relationships, in three layers. `splice` changes one side and tracks it; `edit` also keeps the
// inverse in step and joins models to a context; `assign` and `read` speak the property's type.
extension Record {
  subscript(relationship: RelationshipProperty) -> LinkSlot {
    @inline(__always) unsafeAddress {
      UnsafePointer(address(at: relationship.offset).assumingMemoryBound(to: LinkSlot.self))
    }
    @inline(__always) nonmutating unsafeMutableAddress {
      address(at: relationship.offset).assumingMemoryBound(to: LinkSlot.self)
    }
  }

  func read<Value: _RelationshipValue>(_ relationship: RelationshipProperty, taking: Bool) -> Value
  {
    state.graph?.scheduler.willUse()
    access(relationship.slot)
    loadIfNeeded(relationship)
    if isLoaded(relationship) {
      state.graph?.misreads.forget(relationship, of: self)
    } else {
      state.graph?.misreads.note(relationship, of: self)
    }
    let links: _Links? = self[relationship].links
    // With the context gone nobody would break the cycles that kept links could form.
    if state.graph?.isAbandoned == true, status == .stored, !relationship.isRequired,
      links?.saved == nil
    {
      self[relationship].links = nil
    }
    let readable: _Links? = links ?? (relationship.isToMany && key > 0 ? _Links() : nil)
    guard let value = Value._make(from: readable, taking: taking) else {
      preconditionFailure("\(relationship) is required, and was read before it was given a model.")
    }
    return value
  }

  func assign<Value: _RelationshipValue>(_ value: Value, to relationship: RelationshipProperty) {
    state.graph?.scheduler.willUse()
    loadIfNeeded(relationship)
    let links: _Links = links(relationship)
    if state.graph?.misreads.forget(relationship, of: self) == true, links.isLoaded {
      let added: [AnyObject] = value._members?.excluding(links.members) ?? []
      let start: Int = relationship.isToMany ? links.members.count : 0
      if !added.isEmpty { edit(relationship, start..<links.members.count, with: added) }
      return
    }
    if let difference = value._difference(from: links) {
      if !placeAgain(difference, in: relationship) {
        edit(relationship, difference.range, with: difference.members)
      }
    } else if status == .unmanaged {
      // A rollback leaves a new model its links, and takes away their inverses.
      mirror(relationship)
    }
    value._cache(in: links)
  }

  /// In `parent.children.append(Child(parent: parent))` the inverse has added the child already, so
  /// the program only says where it goes. Returns false if the edit is not of that kind.
  private func placeAgain(_ edit: _LinkEdit, in relationship: RelationshipProperty) -> Bool {
    let links: _Links = links(relationship)
    guard edit.range.isEmpty, edit.members.contains(where: links.contains),
      relationship.inverse != nil
    else { return false }
    let wereAddedLast: Bool = Array(links.members.suffix(edit.members.count)).hasSameModels(
      as: edit.members)
    let isAppend: Bool = edit.range.lowerBound == links.members.count
    if isAppend, wereAddedLast { return true }
    let areNew: Bool = edit.members.allSatisfy {
      Record($0, relationship.destination).status != .stored
    }
    guard isAppend || (wereAddedLast && areNew) else { return false }
    let others: [AnyObject] = links.members.excluding(edit.members)
    let index: Int = edit.range.lowerBound
    self.edit(
      relationship, links.members.indices,
      with: others.prefix(index) + edit.members + others.dropFirst(index))
    return true
  }

  /// The related models that are in memory.
  func members(_ relationship: RelationshipProperty) -> [Record] {
    let destination: _ModelType = relationship.destination
    return self[relationship].links?.members.map { Record($0, destination) } ?? []
  }

  func isLoaded(_ relationship: RelationshipProperty) -> Bool {
    self[relationship].links?.isLoaded
      ?? (status != .stored || (!relationship.isToMany && self[relationship].key == 0))
  }

  func loadIfNeeded(_ relationship: RelationshipProperty) {
    mirrorIfNeeded(relationship)
    guard !isLoaded(relationship), let graph = state.graph else { return }
    graph.reportingFailure("Could not load \(relationship)") {
      try graph.load(relationship, of: [self])
    }
  }

  func links(_ relationship: RelationshipProperty) -> _Links {
    if let links = self[relationship].links { return links }
    let links: _Links = _Links()
    links.isLoaded = isLoaded(relationship)
    self[relationship].links = links
    return links
  }

  // MARK: Both sides

  func edit(_ relationship: RelationshipProperty, _ range: Range<Int>, with new: [AnyObject]) {
    let destination: _ModelType = relationship.destination
    let joined: [AnyObject] = new.map { join(Record($0, destination).resolved).object }
    let links: _Links = links(relationship)
    let range: Range<Int> = range.clamped(to: links.members.indices)
    let old: [AnyObject] = Array(links.members[range])
    splice(relationship, range, with: joined)
    guard let inverse = relationship.inverse else { return }
    for model in old where !links.contains(model) {
      Record(model, destination).remove(self, from: inverse)
    }
    for model in joined.excluding(old) {
      // A to-one side that pointed elsewhere shows that the list lacks it, without a search.
      Record(model, destination).add(
        self, to: inverse, isAbsent: !relationship.isToMany && inverse.isToMany)
    }
  }

  func mirrorIfNeeded(_ relationship: RelationshipProperty) {
    if self[relationship].links?.needsMirroring == true { mirror(relationship) }
  }

  /// Makes sure that every related model is in this one's context, and that its inverse knows.
  func mirror(_ relationship: RelationshipProperty) {
    self[relationship].links?.needsMirroring = false
    for (index, member) in members(relationship).enumerated() {
      let joined: Record = join(member.resolved)
      if joined != member { splice(relationship, index..<index + 1, with: [joined.object]) }
      if let inverse = relationship.inverse { joined.add(self, to: inverse) }
    }
  }

  /// Puts whichever of the two has no context into the other's, and returns the model to link.
  private func join(_ other: Record) -> Record {
    if let graph = liveGraph { return graph.adopt(other) }
    if status == .unmanaged { other.liveGraph?.insert(self) }
    return other
  }

  /// The inverse's half of a new link.
  private func add(_ other: Record, to relationship: RelationshipProperty, isAbsent: Bool = false) {
    let links: _Links = linksForInverseEdit(relationship)
    guard (isAbsent && !links.needsMirroring) || !links.contains(other.object) else { return }
    if relationship.isToMany {
      let mayRepeat: Bool = links.mayRepeat
      defer { links.mayRepeat = mayRepeat }
      return splice(relationship, links.members.count..<links.members.count, with: [other.object])
    }
    let displaced: Record? = members(relationship).first
    splice(relationship, links.members.indices, with: [other.object])
    if let inverse = relationship.inverse { displaced?.remove(self, from: inverse) }
  }

  /// The inverse's half of a broken link.
  private func remove(_ other: Record, from relationship: RelationshipProperty) {
    let links: _Links = linksForInverseEdit(relationship)
    while links.contains(other.object),
      let index = links.members.lastIndex(where: { $0 === other.object })
    {
      splice(relationship, index..<index + 1, with: [])
    }
    guard !links.isLoaded, other.status == .stored else { return }
    links.removed.append(other.object)
    splice(relationship, 0..<0, with: [])
  }

  /// A to-many inverse stays unloaded, unless the edit may have to be undone in place.
  private func linksForInverseEdit(_ relationship: RelationshipProperty) -> _Links {
    if !relationship.isToMany || liveGraph?.journal.isRecording == true {
      self[relationship].links?.needsMirroring == true ? () : loadIfNeeded(relationship)
    }
    return links(relationship)
  }

  // MARK: One side

  func splice(_ relationship: RelationshipProperty, _ range: Range<Int>, with new: [AnyObject]) {
    let links: _Links = links(relationship)
    let graph: ObjectGraph? = liveGraph
    if status == .stored, links.saved == nil {
      (links.saved, links.isContested) = (links.members, false)
    }
    if let graph, graph.journal.isRecording {
      graph.journal.record(
        .links(
          self, relationship, at: range.lowerBound, removed: Array(links.members[range]),
          inserted: new))
    }
    replaceMembers(relationship, range, with: new)
    if !relationship.isToMany, !links.isLoaded {
      // The old target could not be loaded, so nothing shows whether this is the same one.
      links.isLoaded = true
    } else if links.removed.isEmpty, links.saved?.hasSameModels(as: links.members) == true,
      relationship.isToMany || members(relationship).first?.key ?? 0 == self[relationship].key
    {
      links.saved = nil
    }
    graph?.didChange(self, relationship, needsSaving: true)
  }

  /// Changes the members and tells observers, but tracks nothing.
  func replaceMembers(
    _ relationship: RelationshipProperty, _ range: Range<Int>, with new: [AnyObject]
  ) {
    let links: _Links = links(relationship)
    withMutation(relationship.slot) {
      if relationship.isRequired, new.isEmpty {
        links.lastTarget = links.members.first ?? links.lastTarget
      }
      links.replace(range, with: new)
    }
  }

  /// Takes members from the store, which is no edit.
  func restore(_ members: [AnyObject], to relationship: RelationshipProperty) {
    let links: _Links = links(relationship)
    guard !links.members.hasSameModels(as: members) else { return }
    replaceMembers(relationship, links.members.indices, with: members)
    liveGraph?.listeners.note(self, changed: relationship)
  }

  /// Forgets the related models, so that the next read loads them.
  func unload(_ relationship: RelationshipProperty) {
    withMutation(relationship.slot) { self[relationship].links = nil }
    liveGraph?.listeners.note(self, changed: relationship)
  }
}
