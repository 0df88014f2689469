import QuireStore

// Taking back a change is itself a change, and is recorded, which is all that redo needs.
extension ObjectGraph {
  func revert(_ entry: Journal.Entry) {
    switch entry {
    case .attribute(let record, let attribute, let value) where record.status != .alias:
      reportingFailure("Could not restore \(attribute)") { try record.assign(value, to: attribute) }
    case .links(let owner, let relationship, let index, let removed, let inserted)
    where owner.status != .alias:
      revertLinks(relationship, of: owner, at: index, removed: removed, inserted: inserted)
    case .appearance(let record) where record.liveGraph === self && record.isLive:
      withdraw(record)
    case .disappearance(let record):
      revive(record)
    default:
      break
    }
  }

  /// Loads every link to and from models that are being deleted, so that the save can note them.
  func loadLinksForUndo(of records: [Record], type: _ModelType) throws {
    for relationship in type.relationships {
      try load(relationship, of: records)
      guard let inverse = relationship.inverse else { continue }
      try load(inverse, of: Array(Set(records.flatMap { $0.members(relationship) })))
    }
    let keys: [Int64] = records.filter { $0.status == .stored }.map(\.key)
    for relationship in stores.relationships(to: type)
    where relationship.inverse == nil && !keys.isEmpty {
      let extent: Extent = extent(of: relationship.owner)
      let query: StoreQuery = StoreQuery(
        entity: try extent.requireTable().entity, filter: .reaching(keys, through: [relationship]))
      let owners: [Record] = try load(query, in: extent).map { Record($0, extent.type) }
      try load(relationship, of: owners)
      journal.pinned += owners
    }
  }

  private func withdraw(_ record: Record) {
    guard record.status == .inserted, record.key <= 0 else {
      reportingFailure("Could not load what deleting a \(record.type.name) affects") {
        try loadBeforeDeleting([record], of: record.type)
      }
      return setDeleted(record, true)
    }
    journal.record(.disappearance(record))
    extent(of: record.type).removePending(record)
    release(record)
  }

  private func revive(_ record: Record) {
    if record.liveGraph === self, record.isDeleted { return setDeleted(record, false) }
    guard record.status == .unmanaged || (record.status == .gone && record.state.graph === self)
    else { return }
    enter(record, keepingKey: true)
    // Deleting the model again breaks these links again, so they need no entries of their own.
    journal.withoutUndo {
      for link in journal.dormant.removeValue(forKey: record) ?? [] { restore(link) }
    }
  }

  /// Puts a member back after the nearest one that preceded it, once both ends exist.
  private func restore(_ link: Journal.DormantLink) {
    let (owner, relationship, member): (Record, RelationshipProperty, Record) =
      (link.owner, link.relationship, link.member)
    if owner.status == .gone || member.status == .gone {
      return journal.keepDormant([member.object], in: relationship, of: owner, order: link.order)
    }
    owner.loadIfNeeded(relationship)
    let links: _Links = owner.links(relationship)
    guard !links.contains(member.object) else { return }
    guard relationship.isToMany else {
      return owner.splice(relationship, links.members.indices, with: [member.object])
    }
    let anchor: AnyObject? = link.order.prefix { $0 !== member.object }.last(where: links.contains)
    let index: Int = links.members.lastIndex { $0 === anchor }.map { $0 + 1 } ?? 0
    owner.splice(relationship, index..<index, with: [member.object])
  }

  private func revertLinks(
    _ relationship: RelationshipProperty, of owner: Record, at index: Int, removed: [AnyObject],
    inserted: [AnyObject]
  ) {
    owner.loadIfNeeded(relationship)
    let destination: _ModelType = relationship.destination
    let current: [AnyObject] = owner.links(relationship).members
    func isPresent(_ model: AnyObject) -> Bool {
      owner.status != .gone && ![.gone, .alias].contains(Record(model, destination).status)
    }
    let end: Int = index + inserted.count
    if end <= current.count, Array(current[index..<end]).hasSameModels(as: inserted),
      removed.allSatisfy(isPresent), relationship.isToMany || current.count == inserted.count
    {
      return owner.splice(relationship, index..<end, with: removed)
    }

    // A save has changed the list since, so go by identity instead of by position.
    let kept: [AnyObject] = relationship.isToMany ? current.excluding(inserted + removed) : []
    let order: [AnyObject] = kept.prefix(index) + removed + kept.dropFirst(index)
    for member in inserted.map({ Record($0, destination) }) {
      for end in [owner, member] {
        journal.dormant[end]?.removeAll {
          ($0.owner, $0.relationship, $0.member) == (owner, relationship, member)
        }
      }
    }
    journal.keepDormant(
      removed.filter { !isPresent($0) }, in: relationship, of: owner, order: order)
    // The entry says what was meant, links to deleted models included, so that redo can undo it.
    journal.record(.links(owner, relationship, at: index, removed: inserted, inserted: removed))
    journal.withoutUndo {
      owner.splice(relationship, current.indices, with: order.filter(isPresent))
    }
  }
}

extension Journal {
  fileprivate func withoutUndo(_ body: () -> Void) {
    undoManager?.disableUndoRegistration()
    defer { undoManager?.enableUndoRegistration() }
    body()
  }
}
