import QuireStore

/// Gives the members of a plan's list edits their positions.
struct PositionPlanner {
  let links: PlannedLinks
  let writer: any StoreWriter

  func place(in plan: inout SavePlan) throws {
    var places: [ListPositions.Place] = []
    for (offset, edit) in plan.listEdits.enumerated() {
      guard edit.isReordering, edit.members.count > 1, let owner = edit.owner.storedKey else {
        places += repeatElement(.last, count: edit.members.count)
        continue
      }
      let list: [(member: PlanRow, position: Int64?)] = try wholeList(
        after: edit, of: owner, in: plan)
      plan.listEdits[offset].members = list.map(\.member)
      places += ListPositions(stored: list.map(\.position)).places
    }
    let count: Int = places.count { $0 == .last }
    var reserved: ArraySlice<Int64> = count == 0 ? [] : try writer.reservePositions(count)[...]
    plan.positions = places.map { place in
      switch place {
      case .kept: nil
      case .moved(let position): position
      case .last: reserved.popFirst()
      }
    }
  }

  /// The list as it is stored now, with the edit's members moved to its end, and the position that each could keep.
  /// The other members without a position come first anyway, and are left out.
  private func wholeList(after edit: SavePlan.ListEdit, of owner: Int64, in plan: SavePlan) throws
    -> [(member: PlanRow, position: Int64?)]
  {
    let relationship: RelationshipProperty = edit.relationship
    let table: Table = try links.stores.requireTable(of: relationship.owner)
    let list: MemberList = MemberList(
      entity: table.entity, relationship: table.index(of: relationship), owner: owner)
    var others: [Int64: Int64] = [:]
    for case (let member, let position?) in try writer.positions(in: list)
    where !links.breaks(Link(owner: edit.owner, member: .stored(member)), of: relationship)
      && plan.key(of: .stored(member), in: relationship.destination) != nil
    {
      others[member] = position
    }
    let last: [(PlanRow, Int64?)] = edit.members.map { member in
      let position: Int64? = member.storedKey.flatMap { others.removeValue(forKey: $0) }
      return (
        member,
        links.makes(Link(owner: edit.owner, member: member), of: relationship) ? nil : position
      )
    }
    return others.sorted { ($0.value, $0.key) < ($1.value, $1.key) }.map { (.stored($0), $1) }
      + last
  }
}
