import QuireStore

extension SchemaChange {
  private struct Link: Hashable {
    let owner: Int64
    let member: Int64

    var flipped: Link { Link(owner: member, member: owner) }
  }

  /// Gives each relationship its storage. Where that, or its inverse, is not what it was, the links
  /// are read from the old places and written to the new ones.
  func fitRelationships() throws {
    var reshaped: [Int] = []
    var newlyRequired: [Int] = []
    for (entity, ids) in zip(schema.entities, propertyIDs) {
      for case (let property, let id?) in zip(entity.properties, ids) {
        guard let relationship = property.relationship else { continue }
        let old: Catalog.Relationship? = self[property: id].relationship
        let new: Catalog.Relationship = try provideStorage(
          for: id, relationship, property.isOptional)
        if (old?.storage, old?.inverse) != (new.storage, new.inverse) || lateSources[id] != nil {
          reshaped += [id, new.inverse].compactMap(\.self)
        }
        let gaining: Set<String> = subclassChange.classesGaining(
          self[property: id], in: table(of: id))
        if new.isRequired, old?.isRequired != true || !gaining.isEmpty { newlyRequired.append(id) }
      }
    }
    // A side that returns alone takes over from its former inverse, which now goes unwritten in its turn.
    for id in reshaped {
      guard let other = successor(of: id), !propertyIDs.joined().contains(other),
        self[property: other].relationship?.inverse == nil
      else { continue }
      self[property: other].relationship?.inverse = id
    }
    guard let editor else { return }

    // To-one sides go first: a to-many side may only give positions to the rows that they set.
    let ids: [Int] = Set(reshaped).sorted { (isToOne($0) ? 0 : 1, $0) < (isToOne($1) ? 0 : 1, $1) }
    let links: [[Link]] = try ids.map { try mergedLinks(of: $0, editor) }
    for (id, links) in zip(ids, links) { try write(links, to: id, editor) }

    for id in newlyRequired
    where try editor.hasRows(
      in: table(of: id).name, among: rows(having: id),
      withNull: self[property: id].relationship?.column)
    {
      throw refusal(
        id, "is required, and some stored rows have no related model for it.",
        remedy: "Make it optional, and fill it in before a later version requires it.")
    }
  }

  private func provideStorage(for id: Int, _ wanted: StoreSchema.Relationship, _ isOptional: Bool)
    throws -> Catalog.Relationship
  {
    let destination: StoreSchema.Entity = schema.entities[wanted.destination]
    let target: String =
      catalog.tableIndex(of: destination.name).map { catalog.tables[$0].name } ?? ""
    let (table, name): (String, String) = (table(of: id).name, self[property: id].name)
    var stored: Catalog.Relationship =
      self[property: id].relationship ?? .init(destination: destination.name, storage: .column)
    stored.storage = .init(wanted, in: schema)
    stored.inverse = wanted.inverse.flatMap { propertyIDs[wanted.destination][$0] }
    stored.isRequired = !isOptional && !wanted.isToMany

    if stored.storage == .column, stored.column == nil {
      let column: String = freeColumn(name, beside: id)
      try editor?.addReference(column, to: table, destination: target)
      stored.column = column
    }
    if stored.storage == .column, stored.positionColumn == nil,
      wanted.inverse.flatMap({ destination.properties[$0].relationship })?.isToMany == true
    {
      let column: String = freeColumn(name + "_position", beside: id)
      try editor?.addColumn(column, type: .integer, to: table)
      stored.positionColumn = column
    }
    if stored.storage == .linkTable, stored.linkTable == nil {
      let links: String = try freeName("\(table)_\(name)", for: id)
      try editor?.createLinkTable(
        links, owner: table, member: target, index: freeName(links + "_member_index"))
      stored.linkTable = links
    }
    self[property: id].relationship = stored
    return stored
  }

  private func isToOne(_ id: Int) -> Bool { self[property: id].relationship?.storage == .column }

  /// The links of both sides. A side that went unwritten while the other lived on is out of date.
  private func mergedLinks(of id: Int, _ editor: TableEditor) throws -> [Link] {
    guard let inverse = self[property: id].relationship?.inverse else {
      return try links(of: id, editor)
    }
    let ownKnows: Bool = before.property(id)?.relationship?.inverse == inverse
    let otherKnows: Bool = before.property(inverse)?.relationship?.inverse == id
    let own: [Link] = try links(of: id, editor)
    let other: [Link] = try links(of: inverse, editor).map(\.flipped)
    let current: Set<Link> = Set(
      ownKnows == otherKnows ? own + other : ownKnows ? other : own)
    var seen: Set<Link> = []
    return (own + other).filter { current.contains($0) && seen.insert($0).inserted }
  }

  /// The former inverse that has gone on without a side, unless the two are being paired again.
  private func successor(of id: Int) -> Int? {
    guard before.storageInUse(by: id) == nil,
      let other = before.property(id)?.relationship?.inverse,
      other != self[property: id].relationship?.inverse, catalog.property(other) != nil
    else { return nil }
    return other
  }

  /// One side's links, with those that a rename left behind and that nothing has replaced since.
  private func links(of id: Int, _ editor: TableEditor) throws -> [Link] {
    let links: [Link] =
      try successor(of: id).map { try formerLinks(of: $0, editor).map(\.flipped) }
      ?? formerLinks(of: id, editor)
    // An inverse that kept its name has carried the links over already.
    guard let source = lateSources[id], before.storageInUse(by: source) != nil else { return links }
    let owners: Set<Int64> = isToOne(id) ? Set(links.map(\.owner)) : []
    let isExclusive: Bool = self[property: id].relationship?.inverse.map(isToOne) == true
    let members: Set<Int64> = isExclusive ? Set(links.map(\.member)) : []
    let present: Set<Link> = Set(links)
    return try formerLinks(of: source, editor).filter {
      !owners.contains($0.owner) && !members.contains($0.member) && !present.contains($0)
    } + links
  }

  /// Reads links from where the relationship kept them before this change, under today's names.
  private func formerLinks(of id: Int, _ editor: TableEditor) throws -> [Link] {
    guard let old = before.property(id)?.relationship, var place = self[property: id].relationship
    else { return [] }
    (place.storage, place.inverse) = (old.storage, old.inverse)
    let sql: String
    if place.storage == .column, let column = place.column?.quoted {
      sql = """
        SELECT \(Catalog.keyColumn), \(column) FROM \(table(of: id).name.quoted) \
        WHERE \(column) IS NOT NULL ORDER BY 1
        """
    } else if let members = Layout.MemberTable(place, in: catalog) {
      sql = """
        SELECT \(members.owner), \(members.member) FROM \(members.name) \
        WHERE \(members.owner) IS NOT NULL ORDER BY 1, \(members.position) NULLS FIRST, 2
        """
    } else {
      return []
    }
    var links: [Link] = []
    try editor.connection.query(sql, []) {
      links.append(Link(owner: try $0.key(at: 0), member: try $0.key(at: 1)))
    }
    return links
  }

  private func write(_ links: [Link], to id: Int, _ editor: TableEditor) throws {
    guard let relationship = self[property: id].relationship else { return }
    let connection: any SQLConnection = editor.connection
    if relationship.storage == .column, let column = relationship.column?.quoted {
      guard Set(links.map(\.owner)).count == links.count else {
        throw refusal(
          id, "holds one model, and some stored rows are related to several.",
          remedy: "Make it an array, or remove the extra links in a custom migration stage.")
      }
      let table: String = table(of: id).name.quoted
      let update: String = editor.dialect.update(table, setting: [column])
      try connection.execute("UPDATE \(table) SET \(column) = NULL")
      for link in links {
        try connection.execute(update, [.integer(link.owner), .integer(link.member)])
      }
    } else if let members = Layout.MemberTable(relationship, in: catalog) {
      if members.isLinkTable { try connection.execute("DELETE FROM \(members.name)") }
      guard !links.isEmpty else { return }
      let placement: String =
        members.isLinkTable ? members.addition(editor.dialect) : members.move(editor.dialect)
      for (position, link) in try zip(editor.reservePositions(links.count), links) {
        try connection.execute(
          placement, [link.owner, link.member, position].map(StoreValue.integer))
      }
    }
  }
}
