import QuireStore

/// Sets both sides of each link of a plan, against what is stored now.
///
/// A to-one side is a column, which `PlanWriter` writes with the rest of its row. A list whose
/// inverse is to-one is that same column, with a position. Any other list is a table of its own.
struct LinkWriter {
  /// The new values of one to-one relationship's column.
  struct Column {
    /// For each new model, its target's key and its position in that target's list.
    var new: [(target: Int64?, position: Int64?)] = []
    var stored: [Int64: StoreValue] = [:]
  }

  private let plan: SavePlan
  private let stores: StoreCoordinator
  private let writer: any StoreWriter
  private(set) var columns: [RelationshipProperty: Column] = [:]
  /// For each side, the rows that lose a link there which the context did not know of.
  private(set) var displaced: [RelationshipProperty: Set<Int64>] = [:]

  /// Reads the links that may be displaced, so nothing of the plan may have been written yet.
  init(_ plan: SavePlan, stores: StoreCoordinator, writer: any StoreWriter) throws {
    self.plan = plan
    self.stores = stores
    self.writer = writer
    let links: PlannedLinks = PlannedLinks(plan.links, stores: stores, reader: writer.lockingReader)
    for relationship in sides where !relationship.isToMany {
      columns[relationship] = try column(of: relationship, links: links)
    }
    positionNewRows()
  }

  /// The same rows by table.
  var displacedRows: [_ModelType: Set<Int64>] {
    Dictionary(displaced.map { ($0.owner, $1) }) { $0.union($1) }
  }

  /// Every side of which the plan changes a link.
  private var sides: Set<RelationshipProperty> {
    Set(plan.links.facts.keys).union(plan.links.facts.keys.compactMap(\.inverse))
  }

  // MARK: Columns

  private mutating func column(of relationship: RelationshipProperty, links: PlannedLinks) throws
    -> Column
  {
    let (type, destination): (_ModelType, _ModelType) = (
      relationship.owner, relationship.destination
    )
    let facts: LinkChanges.Facts = plan.links[relationship]
    var column: Column = Column()
    for (owner, member) in try storedLinks(of: relationship, touchedBy: facts) {
      let link: Link = Link(owner: .stored(owner), member: .stored(member))
      guard links.breaks(link, of: relationship) else { continue }
      column.stored[owner] = .null
      if links.unlinks(link, of: relationship) { continue }
      displaced[relationship, default: []].insert(owner)
      if let inverse = relationship.inverse { displaced[inverse, default: []].insert(member) }
    }
    column.new = Array(repeating: (nil, nil), count: plan.newKeys[type]?.count ?? 0)
    for link in facts.linked {
      let target: Int64? = plan.key(of: link.member, in: destination)
      switch link.owner {
      case .new(let offset): column.new[offset].target = target
      case .stored(let key): column.stored[key] = target.map(StoreValue.integer) ?? .null
      }
    }
    return column
  }

  private func storedLinks(
    of relationship: RelationshipProperty, touchedBy facts: LinkChanges.Facts
  )
    throws -> [(owner: Int64, member: Int64)]
  {
    let table: Table = try stores.requireTable(of: relationship.owner)
    let owners: Set<Int64> = Set(
      [facts.linked, facts.unlinked].joined().compactMap(\.owner.storedKey))
    let links: [(owner: Int64, member: Int64)] = try writer.lockingReader.links(
      of: relationship, in: table, owners: owners.sorted())
    guard relationship.hasExclusiveMembers,
      case let taken = facts.linked.compactMap(\.member.storedKey), !taken.isEmpty
    else { return links }
    // By the column itself and not by its inverse, in case the two disagree.
    let rivals: Condition = stores.reaching(taken, through: [relationship])
    return links + (try writer.lockingReader.links(of: relationship, in: table, where: rivals))
  }

  /// A new row is inserted with its position, which spares it an update.
  private mutating func positionNewRows() {
    var start: Int = 0
    for edit in plan.listEdits {
      defer { start += edit.members.count }
      guard let inverse = edit.relationship.inverse,
        var column = columns.removeValue(forKey: inverse)
      else { continue }
      let owner: Int64? = plan.key(of: edit.owner, in: edit.relationship.owner)
      for (rank, member) in edit.members.enumerated() {
        guard case .new(let offset) = member, column.new[offset].target == owner else { continue }
        column.new[offset].position = plan.positions[start + rank]
      }
      columns[inverse] = column
    }
  }

  // MARK: Lists

  /// Call once the rows have been written.
  func writeLists() throws {
    var additions: [RelationshipProperty: Set<Link>] = [:]
    for relationship in sides where relationship.isToMany && !relationship.hasExclusiveMembers {
      let facts: LinkChanges.Facts = plan.links[relationship]
      for link in facts.unlinked {
        guard let (member, list) = try locate(link, in: relationship) else { continue }
        try writer.remove(member, from: list)
      }
      additions[relationship] = Set(facts.linked)
    }

    var rank: Int = 0
    for edit in plan.listEdits {
      let isColumn: Bool = edit.relationship.hasExclusiveMembers
      for row in edit.members {
        defer { rank += 1 }
        guard let position = plan.positions[rank], !isColumn || row.storedKey != nil else {
          continue
        }
        let link: Link = Link(owner: edit.owner, member: row)
        guard let (member, list) = try locate(link, in: edit.relationship) else { continue }
        // A member that is only moved may have been removed elsewhere, and must not come back.
        if additions[edit.relationship]?.remove(link) != nil {
          try writer.add(member, at: position, to: list)
        } else {
          try writer.move(member, to: position, in: list)
        }
      }
    }

    // The links that only the other side's list has placed.
    for (relationship, links) in additions where !links.isEmpty {
      for (link, position) in try zip(links, writer.reservePositions(links.count)) {
        guard let (member, list) = try locate(link, in: relationship) else { continue }
        try writer.add(member, at: position, to: list)
      }
    }
  }

  /// Nil if either end is deleted, which removes the link anyway.
  private func locate(_ link: Link, in relationship: RelationshipProperty) throws
    -> (member: Int64, list: MemberList)?
  {
    guard let owner = plan.key(of: link.owner, in: relationship.owner),
      let member = plan.key(of: link.member, in: relationship.destination)
    else { return nil }
    let table: Table = try stores.requireTable(of: relationship.owner)
    return (
      member,
      MemberList(entity: table.entity, relationship: table.index(of: relationship), owner: owner)
    )
  }
}
