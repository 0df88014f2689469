import QuireStore

/// The links as they will be after a save: those that are stored now, with the save's own changes.
final class PlannedLinks {
  /// One side's facts, indexed.
  private struct Side {
    let linked: Set<Link>
    let unlinked: Set<Link>
    let membersByOwner: [PlanRow: [PlanRow]]
    /// Empty unless a member can have one owner only.
    let takenMembers: Set<PlanRow>
  }

  let stores: StoreCoordinator
  private let changes: LinkChanges
  private let reader: any RowReader
  private var sides: [RelationshipProperty: Side] = [:]

  init(_ changes: LinkChanges, stores: StoreCoordinator, reader: any RowReader) {
    self.changes = changes
    self.stores = stores
    self.reader = reader
  }

  /// Whether a stored link is broken, by name or because a new link displaces it.
  func breaks(_ link: Link, of relationship: RelationshipProperty) -> Bool {
    let side: Side = side(relationship)
    if side.linked.contains(link) { return false }
    return side.unlinked.contains(link) || side.takenMembers.contains(link.member)
      || (!relationship.isToMany && side.membersByOwner[link.owner] != nil)
  }

  /// Whether the save names a link as one to break.
  func unlinks(_ link: Link, of relationship: RelationshipProperty) -> Bool {
    side(relationship).unlinked.contains(link)
  }

  /// Whether the save names a link as one to make.
  func makes(_ link: Link, of relationship: RelationshipProperty) -> Bool {
    side(relationship).linked.contains(link)
  }

  /// Whether the save gives a row a new link.
  func addsLink(to owner: PlanRow, in relationship: RelationshipProperty) -> Bool {
    side(relationship).membersByOwner[owner] != nil
  }

  /// The links that some rows will have, in no order and perhaps with repeats.
  func links(of relationship: RelationshipProperty, owners: [PlanRow]) throws -> [Link] {
    let side: Side = side(relationship)
    let kept: [Link] = try storedLinks(of: relationship, owners: owners).filter {
      !breaks($0, of: relationship)
    }
    return kept
      + owners.flatMap { owner in
        side.membersByOwner[owner]?.map { Link(owner: owner, member: $0) } ?? []
      }
  }

  func storedLinks(of relationship: RelationshipProperty, owners: [PlanRow]) throws -> [Link] {
    try reader.links(
      of: relationship, in: stores.requireTable(of: relationship.owner),
      owners: owners.compactMap(\.storedKey)
    ).map { Link(owner: .stored($0), member: .stored($1)) }
  }

  private func side(_ relationship: RelationshipProperty) -> Side {
    if let side = sides[relationship] { return side }
    let facts: LinkChanges.Facts = changes[relationship]
    var membersByOwner: [PlanRow: [PlanRow]] = [:]
    for link in facts.linked { membersByOwner[link.owner, default: []].append(link.member) }
    let side: Side = Side(
      linked: Set(facts.linked), unlinked: Set(facts.unlinked), membersByOwner: membersByOwner,
      takenMembers: relationship.hasExclusiveMembers ? Set(facts.linked.lazy.map(\.member)) : [])
    sides[relationship] = side
    return side
  }
}
