import QuireStore

// Which stored property each declared one is, and the record of that.
extension SchemaChange {
  /// Finds or makes the catalog's entry for each property, and carries out renames.
  func claimProperties(of entity: StoreSchema.Entity, as matcher: PropertyMatcher) throws -> [Int?]
  {
    guard let index = catalog.tableIndex(of: entity.name) else { return [] }
    catalog.lineage.declarations[entity.name] = matcher.declarations
    return try zip(entity.properties, matcher.matches).map { property, match in
      guard property.isStored else { return nil }
      if let id = match.id {
        try settle(match.namesake, of: id, as: property)
        // A plan that migrates downwards renames back.
        if (match.isRename && matcher.isLatest) || role != .program {
          try rename(id, to: property.name)
          self[property: id].subclass = property.subclass
        }
        if try keepsType(id, as: property, mayWiden: matcher.isLatest || matcher.own == nil) {
          return id
        }
      }
      catalog.lastPropertyID += 1
      catalog.tables[index].properties.append(
        .init(id: catalog.lastPropertyID, name: property.name, subclass: property.subclass))
      return catalog.lastPropertyID
    }
  }

  /// Notes what this build calls the entity's properties.
  func record(_ entity: StoreSchema.Entity, ids: [Int?], as matcher: PropertyMatcher) {
    var declarations: [Lineage.Declaration] = catalog.lineage.declarations[entity.name] ?? []
    defer { catalog.lineage.declarations[entity.name] = declarations }
    var new: Lineage.Declaration = Lineage.Declaration(entity, of: schema, ids: ids)
    if role == .program, let own = matcher.own, declarations[own].entries == new.entries { return }

    let build: Int = catalog.lineage.number(of: Lineage.Build(schema))
    var place: Int = matcher.predecessors
    if role == .program, let own = matcher.own {
      place = own + 1
    } else if schema.statesVersion, !matcher.isLatest {
      place = max(0, min(place, declarations.count - 1))
    }
    // A build has one declaration. A plan's step moves it to the end, where the next will follow it,
    // and takes along the programs that have the same models under another number.
    let all: [Lineage.Build] = catalog.lineage.builds
    let moving: [Int] =
      [build]
      + declarations.flatMap(\.builds).filter {
        $0 != build && role != .program && all[$0].signature == schema.signature
      }
    for old in declarations.indices.reversed() where declarations[old].isRecorded {
      declarations[old].builds.removeAll(where: moving.contains)
      if declarations[old].isRecorded { continue }
      declarations.remove(at: old)
      if old < place { place -= 1 }
    }
    if place > 0, declarations[place - 1].isRecorded, declarations[place - 1].entries == new.entries
    {
      declarations[place - 1].builds += moving
    } else {
      new.builds = moving
      declarations.insert(new, at: place)
    }
  }

  /// Deals with an `originalName` that names one stored property while the new name names another.
  private func settle(
    _ namesake: PropertyMatcher.Namesake?, of id: Int, as property: StoreSchema.Property
  ) throws {
    guard let namesake, let editor, try editor.hasRows(in: table(of: id).name) else { return }
    let problem: String =
      "has the originalName \(property.originalName ?? ""), and the store has values under both names."
    let remedy: String =
      "To keep those under its present name, remove the originalName. To take the others, "
      + "rename it in a stage of a migration plan, from a version that has both."
    switch namesake {
    case .rival:
      throw refusal(id, problem, remedy: remedy)
    case .ignored:
      notices.append("\(name(of: id)) \(problem) \(remedy)")
    case .late(let source):
      if property.relationship == nil { try fill(id, from: source, as: property, editor) }
      lateSources[id] = source
      self[property: id].formerNames.append(self[property: source].name)
      catalog.lineage.redirect(source, to: id, in: table(of: id).entity)
    }
  }

  /// False if the property changes type and cannot keep its values, in which case it is dropped.
  private func keepsType(_ id: Int, as property: StoreSchema.Property, mayWiden: Bool) throws
    -> Bool
  {
    let stored: Catalog.Property = self[property: id]
    if catalog.lineage.imported.contains(id) {
      catalog.lineage.imported.removeAll { $0 == id }
      if case .attribute(.json) = property.kind {
        try adopt(id, as: property)
        return true
      }
    }
    if stored.holds(property, of: schema) { return true }
    if let old = stored.attribute?.type, case .attribute(let new) = property.kind,
      old.isConvertible(to: new), role != .program || (mayWiden && old.isInteger), !isCustomStage
    {
      try convert(id, to: new, as: property)
      return true
    }
    guard
      try isCustomStage || editor?.hasRows(in: table(of: id).name, among: rows(having: id)) == false
    else {
      throw refusal(
        id,
        "is stored as \(stored.attribute?.type.rawValue ?? "a relationship") and has changed type.",
        remedy: "Give the property a new name, or convert it in a custom migration stage.")
    }
    try drop([id])
    return false
  }

  private func rename(_ id: Int, to name: String) throws {
    let old: Catalog.Property = self[property: id]
    if old.name == name { return }
    self[property: id].formerNames = (old.formerNames + [old.name]).filter { $0 != name }
    self[property: id].name = name
    try renameColumn(of: id, to: name)
  }
}
