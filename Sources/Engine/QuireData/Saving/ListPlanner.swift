/// Works out which members of to-many relationships get new positions.
struct ListPlanner {
  private let plan: SavePlan
  /// By primary side, the newcomers' links that their survivors have already. These keep their places.
  private let redundantLinks: [RelationshipProperty: Set<Link>]
  private var ownEdits: [SavePlan.ListEdit] = []
  private var newcomerEdits: [SavePlan.ListEdit] = []
  private(set) var hasStrayMembers: Bool = false

  /// A survivor's own members come before those that its newcomers bring.
  var edits: [SavePlan.ListEdit] { ownEdits + newcomerEdits }

  init(_ plan: SavePlan, redundantLinks: [RelationshipProperty: Set<Link>]) {
    self.plan = plan
    self.redundantLinks = redundantLinks
    for batch in plan.pending.batches {
      for relationship in batch.table.relationships where relationship.isToMany {
        planLists(relationship, in: batch)
      }
    }
  }

  private mutating func planLists(
    _ relationship: RelationshipProperty, in batch: PendingModels.Batch
  ) {
    var lists: [(owner: PlanRow, members: [AnyObject], isReordering: Bool)] = []
    for (offset, record) in batch.new.enumerated() where record.has(relationship) {
      if let state = record[relationship].state {
        lists.append((.new(offset), state.distinctMembers, false))
      }
    }
    for record in batch.edited where record.has(relationship) {
      if let state = record[relationship].state {
        let members: [AnyObject] = state.membersToPlace
        lists.append(
          (
            .stored(record.storedKey), members,
            state.isLoaded && members.count > state.pendingLinks.linked.count
          ))
      }
    }

    let (type, destination): (_ModelType, _ModelType) = (batch.type, relationship.destination)
    let deleted: Set<PlanRow> = plan.deletions[destination] ?? []
    let isMerged: Bool = plan.merges.affects(relationship)
    let redundant: Set<Link> = isMerged ? redundantLinks(of: relationship) : []
    var placed: Set<Link> = []
    for (owner, models, isReordering) in lists where !models.isEmpty {
      let survivor: PlanRow = plan.merges.survivor(of: owner, type)
      if plan.deletions[type]?.contains(survivor) == true { continue }
      var members: [PlanRow] = models.compactMap { plan.pending.row(of: Record($0, destination)) }
      if members.count < models.count { hasStrayMembers = true }
      if isMerged {
        members = members.compactMap { member in
          let original: Link = Link(owner: owner, member: member)
          let link: Link = plan.merges.link(original, of: relationship)
          if link != original, redundant.contains(link) { return nil }
          return placed.insert(link).inserted ? link.member : nil
        }
      }
      if !deleted.isEmpty { members.removeAll(where: deleted.contains) }
      let edit: SavePlan.ListEdit = SavePlan.ListEdit(
        relationship: relationship, owner: survivor, members: members, isReordering: isReordering)
      if survivor == owner { ownEdits.append(edit) } else { newcomerEdits.append(edit) }
    }
  }

  private func redundantLinks(of relationship: RelationshipProperty) -> Set<Link> {
    if relationship.isPrimary { return redundantLinks[relationship] ?? [] }
    return Set(relationship.inverse.flatMap { redundantLinks[$0] }?.map(\.reversed) ?? [])
  }
}
