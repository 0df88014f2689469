/// A link, as one side of a relationship has it.
struct Link: Hashable {
  let owner: PlanRow
  let member: PlanRow

  /// The same link, as the inverse has it.
  var reversed: Link { Link(owner: member, member: owner) }
}

/// The links that a save makes and breaks. Each is one fact, held once for both of its sides.
struct LinkChanges {
  struct Facts {
    var linked: [Link] = []
    /// A link that is in both lists is made.
    var unlinked: [Link] = []

    var isEmpty: Bool { linked.isEmpty && unlinked.isEmpty }
  }

  /// By primary side.
  private(set) var facts: [RelationshipProperty: Facts] = [:]
  /// Whether a relationship in memory refers to a model that has left the context.
  private(set) var hasStrayMembers: Bool = false

  init() {}

  init(in pending: PendingModels) {
    for batch in pending.batches {
      for relationship in batch.table.relationships where relationship.isPrimary {
        let destination: _ModelType = relationship.destination
        var found: Facts = Facts()
        func add(_ members: [AnyObject], of owner: PlanRow, to links: inout [Link]) {
          for model in members {
            if let member = pending.row(of: Record(model, destination)) {
              links.append(Link(owner: owner, member: member))
            } else {
              hasStrayMembers = true
            }
          }
        }
        for (offset, record) in batch.new.enumerated() where record.has(relationship) {
          add(
            record[relationship].state?.distinctMembers ?? [], of: .new(offset), to: &found.linked)
        }
        for record in batch.edited where record.has(relationship) {
          guard let (linked, unlinked) = record[relationship].state?.pendingLinks else { continue }
          add(linked, of: .stored(record.storedKey), to: &found.linked)
          add(unlinked, of: .stored(record.storedKey), to: &found.unlinked)
        }
        if !found.isEmpty { facts[relationship] = found }
      }
    }
  }

  /// One for each list that a new link enters. Moves and upserts make it more or fewer.
  var expectedPositionCount: Int {
    facts.reduce(0) { count, entry in
      count + entry.value.linked.count
        * [entry.key, entry.key.inverse].count { $0?.isToMany == true }
    }
  }

  /// The facts as one side has them.
  subscript(relationship: RelationshipProperty) -> Facts {
    if relationship.isPrimary { return facts[relationship] ?? Facts() }
    guard let primary = relationship.inverse.flatMap({ facts[$0] }) else { return Facts() }
    return Facts(linked: primary.linked.map(\.reversed), unlinked: primary.unlinked.map(\.reversed))
  }

  /// Moves each newcomer's links to its survivor. Where that would give a to-one side two links,
  /// the last newcomer's wins.
  func merging(_ merges: Merges, in pending: PendingModels) -> LinkChanges {
    var merged: LinkChanges = self
    for (relationship, original) in facts where merges.affects(relationship) {
      let destination: _ModelType = relationship.destination
      func rank(_ row: PlanRow, _ type: _ModelType) -> UInt32 {
        merges.isNewcomer(row, of: type)
          ? pending.record(for: row, of: type)?.state.lifecycle.ordinal ?? 0 : 0
      }
      let isOneToOne: Bool = relationship.hasExclusiveMembers
      let ranked: [(rank: UInt32, link: Link)] = original.linked.map { link in
        let memberRank: UInt32 = isOneToOne ? rank(link.member, destination) : 0
        return (
          max(rank(link.owner, relationship.owner), memberRank), merges.link(link, of: relationship)
        )
      }
      var taken: (links: Set<Link>, owners: Set<PlanRow>, members: Set<PlanRow>) = ([], [], [])
      merged.facts[relationship]?.linked = ranked.sorted { $0.rank > $1.rank }.map(\.link).filter {
        if relationship.isToMany { return taken.links.insert($0).inserted }
        if isOneToOne, taken.members.contains($0.member) { return false }
        guard taken.owners.insert($0.owner).inserted else { return false }
        if isOneToOne { taken.members.insert($0.member) }
        return true
      }
    }
    return merged
  }

  /// Drops links of a primary side that the store has already.
  mutating func dropLinks(_ links: Set<Link>, of relationship: RelationshipProperty) {
    facts[relationship]?.linked.removeAll(where: links.contains)
  }
}
