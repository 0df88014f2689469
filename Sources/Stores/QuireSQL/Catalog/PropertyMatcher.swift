import QuireStore

/// Finds the stored property that holds the values of each property of one model.
///
/// A build that the store has seen gets what it had. Any other follows the declarations before it.
struct PropertyMatcher {
  typealias Declaration = Lineage.Declaration

  enum Role {
    /// A build that opens the store.
    case program
    /// The version that a step of a plan leaves.
    case source
    /// The version that it reaches.
    case destination
  }

  struct Match {
    /// Nil for a new or ephemeral property.
    var id: Int?
    var isRename: Bool = false
    /// Whether it has moved up or down its class's hierarchy, which is a rename too.
    var isMove: Bool = false
    /// The property that `originalName` names, where the new name has a column of its own already.
    var namesake: Namesake?
    /// False in a store of format 1, which has been read without the namesake all along.
    var isRecorded: Bool = true

    /// Whether the property can be read without a migration.
    var isSettled: Bool {
      switch namesake {
      case nil, .ignored: !isMove
      case .late: !isRecorded
      case .rival: false
      }
    }
  }

  enum Namesake: Equatable {
    /// It was renamed without `originalName`, so its values belong here too.
    case late(Int)
    /// Either may hold the values.
    case rival(Int)
    /// Either may, and format 1 has been reading the new name's.
    case ignored(Int)
  }

  /// One for each property of the entity.
  private(set) var matches: [Match]
  let declarations: [Declaration]
  /// The offset of this build's declaration, if it has one.
  let own: Int?
  /// How many declarations came before this build.
  let predecessors: Int
  /// Whether no newer build is known.
  let isLatest: Bool

  private let role: Role
  private let entity: StoreSchema.Entity
  private let schema: StoreSchema
  private let catalog: Catalog
  private let stored: [Int: Catalog.Property]
  /// Each name's latest meaning among the predecessors.
  private var names: [String: Declaration.Entry] = [:]

  /// - Parameters:
  ///   - entity: The model to match.
  ///   - schema: The schema that has it.
  ///   - table: The model's table.
  ///   - catalog: The catalog that has that.
  ///   - role: What the schema is to the store.
  ///   - pinned: What a running build was given, for when the store has no record of it.
  init(
    _ entity: StoreSchema.Entity, of schema: StoreSchema, table: Catalog.Table, in catalog: Catalog,
    role: Role = .program, pinned: Declaration? = nil
  ) {
    (self.entity, self.schema, self.catalog, self.role) = (entity, schema, catalog, role)
    stored = Dictionary(uniqueKeysWithValues: table.properties.map { ($0.id, $0) })
    declarations = catalog.declarations(of: table)
    matches = entity.properties.map { _ in Match() }

    let isLower: Bool =
      role == .program && catalog.isNewer(than: schema)
    // A schema that states no version may as well be a helper's, with today's models.
    let isOlder: Bool = isLower && schema.statesVersion
    var own: Int? = catalog.lineage.offset(of: schema, among: declarations)
    if own == nil, isOlder || role == .source {
      own = declarations.lastIndex { [stored] in $0.spells(entity, of: schema, stored: stored) }
    }
    let earlier: Declaration? = own.map { [declarations] in declarations[$0] }
    // A step's destination follows its source, whatever it made of the store without the plan.
    if role == .destination, !schema.version.lexicographicallyPrecedes(catalog.version) {
      own = nil
    }
    self.own = own
    let firstNewer: Int? = declarations.firstIndex {
      catalog.lineage.versions(of: $0).first.map(schema.version.lexicographicallyPrecedes) ?? false
    }
    predecessors = (isOlder && own == nil ? firstNewer : nil) ?? declarations.count
    isLatest = !isLower && (role != .program || own == nil || own == declarations.count - 1)

    var lastNames: [Int: String] = [:]
    for entry in declarations[..<predecessors].flatMap(\.entries) where stored[entry.id] != nil {
      if let last = lastNames.updateValue(entry.name, forKey: entry.id), names[last]?.id == entry.id
      {
        names[last] = nil
      }
      names[entry.name] = entry
    }
    if let known = own.map({ declarations[$0] }) ?? pinned {
      claim { property in known.entries.first { $0.name == property.name }?.id }
      // A stage has dropped the others. If one's name has changed type, that must be refused.
      claim { [names] in names[$0.name]?.id }
    } else {
      claimRenames()
      claimNames()
      claimMoves(in: table)
      claim { [self] property in
        earlier?.entries.first { $0.name == property.name && fits($0.id, property) }?.id
      }
      for later in declarations[predecessors...] { claimAncestors(in: later) }
      claimFormerNames()
    }
  }

  /// The properties that the last build had, and this one does not.
  var vanished: [Catalog.Property] {
    (previous?.entries ?? []).map(\.id).filter { !isClaimed($0) }.compactMap { stored[$0] }
  }

  /// The properties of each class as the last build to mention it had them, newest first. A build may
  /// leave out a subclass without meaning to remove it.
  var liveIDs: [Int] {
    var mentioned: Set<String?> = []
    return declarations[..<predecessors].reversed().flatMap { declaration in
      defer { mentioned.formUnion([nil] + declaration.entries.map(\.subclass)) }
      return declaration.entries.filter { !mentioned.contains($0.subclass) }.map(\.id)
    }
  }

  /// The stored property that last held a property's values for the rows of one class.
  ///
  /// - Parameters:
  ///   - property: The property as this build declares it.
  ///   - id: The stored property that holds its values from now on.
  ///   - ancestry: The class and those that it inherits from.
  func lastHolder(of property: StoreSchema.Property, storedAs id: Int, in ancestry: [String])
    -> Int?
  {
    func reaches(_ subclass: String?) -> Bool { subclass.map(ancestry.contains) ?? true }
    let (name, originalName): (String, String?) = property.bareNames
    let isNameGivenAway: Bool = entity.properties.contains {
      $0.name != property.name && reaches($0.subclass) && $0.bareNames.original == name
    }
    for declaration in declarations[..<predecessors].reversed() {
      let entries: [Declaration.Entry] = declaration.entries.filter { reaches($0.subclass) }
      let holder: Declaration.Entry? =
        entries.first { $0.id == id } ?? entries.first { $0.bareName == originalName }
        ?? entries.first { $0.bareName == name && !isNameGivenAway }
      if let holder { return holder.id }
    }
    return nil
  }

  /// The removed property whose name has come back with another type.
  func retiredNamesake(of offset: Int) -> Catalog.Property? {
    names[entity.properties[offset].name].flatMap { isClaimed($0.id) ? nil : stored[$0.id] }
  }

  // MARK: Claims

  private var previous: Declaration? { declarations[..<predecessors].last }

  private func isInUse(_ id: Int) -> Bool { previous?.declares(id) == true }

  private func isClaimed(_ id: Int) -> Bool {
    matches.contains { $0.id == id || $0.namesake == .late(id) }
  }

  private func fits(_ id: Int, _ property: StoreSchema.Property) -> Bool {
    // An import could not tell which blobs hold JSON.
    if case .attribute(.json) = property.kind, catalog.lineage.imported.contains(id) { return true }
    return stored[id]?.holds(property, of: schema) == true
  }

  private var unmatched: [(offset: Int, element: StoreSchema.Property)] {
    entity.properties.enumerated().filter { matches[$0.offset].id == nil && $0.element.isStored }
  }

  private mutating func claim(_ find: (StoreSchema.Property) -> Int?) {
    for (offset, property) in unmatched {
      guard let id = find(property), stored[id] != nil, !isClaimed(id) else { continue }
      matches[offset].id = id
    }
  }

  /// Renames go first, so that another property may take over the old name. One rename can make
  /// another plain, by taking away the property that had its new name.
  private mutating func claimRenames() {
    var count: Int
    repeat {
      count = unmatched.count
      for (offset, property) in unmatched {
        guard let source = source(of: property), isRenamed(source, to: property) else { continue }
        matches[offset] = Match(id: source, isRename: true)
      }
    } while unmatched.count < count

    for (offset, property) in unmatched {
      guard let source = source(of: property), let holder = names[property.name],
        isCatchingUp(source, to: property)
          || (holder.originalName != property.originalName && !wasRenamed(holder.id, as: property))
      else { continue }
      matches[offset].namesake = namesake(source, of: property, beside: holder.id)
      matches[offset].isRecorded = previous?.isRecorded == true
    }
  }

  /// What the property's `originalName` means, unless that is taken.
  private func source(of property: StoreSchema.Property) -> Int? {
    guard let name = property.originalName, name != property.name, let id = names[name]?.id
    else { return nil }
    return isClaimed(id) ? nil : id
  }

  private func isRenamed(_ source: Int, to property: StoreSchema.Property) -> Bool {
    guard let holder = names[property.name], !isClaimed(holder.id) else { return true }
    if isCatchingUp(source, to: property) { return false }
    // Programs keep `originalName` long after the rename.
    if holder.originalName == property.originalName {
      return !isInUse(holder.id) && isInUse(source) && !isKept(property.originalName)
    }
    return previous?.isRecorded == true && (isInUse(source) || !isInUse(holder.id))
  }

  /// Whether a plan is making a rename whose new name a program without the plan has already added.
  private func isCatchingUp(_ source: Int, to property: StoreSchema.Property) -> Bool {
    guard role == .destination, let holder = names[property.name]?.id else { return false }
    return !isClaimed(holder) && !isInUse(holder) && isSuccessor(holder, of: source, as: property)
  }

  /// Whether one property appeared only once another of its type had gone.
  private func isSuccessor(_ holder: Int, of source: Int, as property: StoreSchema.Property) -> Bool
  {
    source < holder && fits(source, property) && fits(holder, property)
      && !declarations.contains { $0.isRecorded && $0.declares(source) && $0.declares(holder) }
  }

  private func namesake(_ source: Int, of property: StoreSchema.Property, beside holder: Int)
    -> Namesake?
  {
    let isLate: Bool = isSuccessor(holder, of: source, as: property)
    if previous?.isRecorded == true { return isLate ? .late(source) : .rival(source) }
    // Format 1 did not note which properties were in use, or which renames had been carried out.
    if !isSwapped(property) {
      if unmatched.contains(where: { $0.element.name == property.originalName }) { return nil }
      if isLate { return .late(source) }
    }
    let isSameBuild: Bool =
      schema.fingerprint == catalog.fingerprint && schema.version == catalog.version
    return isSameBuild ? .ignored(source) : .rival(source)
  }

  /// Whether the original names, followed from one property to the next, lead back to this one.
  private func isSwapped(_ property: StoreSchema.Property) -> Bool {
    sequence(first: property) { link in entity.properties.first { $0.name == link.originalName } }
      .prefix(entity.properties.count).contains { $0.originalName == property.name }
  }

  /// Whether the model still has a property of this name that comes from no other.
  private func isKept(_ name: String?) -> Bool {
    entity.properties.contains { $0.name == name && $0.originalName == nil && $0.isStored }
  }

  private func wasRenamed(_ id: Int, as property: StoreSchema.Property) -> Bool {
    stored[id]?.formerNames.contains { $0 == property.originalName } == true
  }

  /// A removed property comes back with its name, unless that now has another type.
  private mutating func claimNames() {
    claim { [self] property in
      guard let entry = names[property.name] else { return nil }
      let isSameType: Bool =
        fits(entry.id, property) && [nil, property.typeName].contains(entry.typeName)
      return isInUse(entry.id) || isSameType ? entry.id : nil
    }
  }

  /// A property keeps its values when it moves to a subclass or a superclass.
  private mutating func claimMoves(in table: Catalog.Table) {
    guard table.hierarchy != nil else { return }
    let live: [Catalog.Property] = liveIDs.compactMap { stored[$0] }
    for (offset, property) in unmatched {
      let (name, originalName): (String, String?) = property.bareNames
      let isNameGivenAway: Bool = entity.properties.contains {
        $0.name != property.name && $0.bareNames.original == name
          && !table.classes(under: $0.subclass).isDisjoint(
            with: table.classes(under: property.subclass))
      }
      let names: [String?] = [isNameGivenAway ? nil : name, originalName]
      let classes: Set<String> = table.classes(under: property.subclass)
      let source: Catalog.Property? = live.first {
        !isClaimed($0.id) && $0.subclass != property.subclass && names.contains($0.bareName)
          && !table.classes(under: $0.subclass).isDisjoint(with: classes)
      }
      if let source { matches[offset] = Match(id: source.id, isRename: true, isMove: true) }
    }
  }

  /// For an older build that the store has not seen: what a newer one has made of its properties.
  private mutating func claimAncestors(in later: Declaration) {
    func find(_ test: (Declaration.Entry) -> Bool) -> Int? { later.entries.first(where: test)?.id }
    claim { property in
      find { $0.name == property.name && $0.originalName == property.originalName }
        .flatMap { property.originalName == nil ? nil : $0 }
    }
    claim { property in find { $0.originalName == property.name } }
    claim { property in find { $0.name == property.name } }
  }

  /// A property that is in use also answers to its other names, unless this build is surely newer.
  private mutating func claimFormerNames() {
    let isNewer: Bool =
      schema.statesVersion && catalog.version.lexicographicallyPrecedes(schema.version)
    let live: [Catalog.Property] = names.values.map(\.id).sorted().compactMap { stored[$0] }
    claim { [self] property in
      live.last {
        $0.name == property.name && $0.id != names[$0.name]?.id && fits($0.id, property)
      }?.id
    }
    claim { [self] property in
      live.last { !isNewer && isInUse($0.id) && $0.formerNames.contains(property.name) }?.id
    }
    // The store may be younger than the rename.
    claim { [previous] property in
      previous?.entries.first { !isNewer && $0.originalName == property.name }?.id
    }
    let waiting: [Int] = unmatched.map(\.offset)
    claim { [self] property in live.last { wasRenamed($0.id, as: property) }?.id }
    for offset in waiting { matches[offset].isRename = matches[offset].id != nil }
  }
}

extension Lineage {
  /// Where a build's own declaration is. One that states no version may be any build of its models.
  fileprivate func offset(of schema: StoreSchema, among declarations: [Declaration]) -> Int? {
    let build: Build = Build(schema)
    func last(_ test: (Build) -> Bool) -> Int? {
      declarations.lastIndex { $0.builds.contains { test(builds[$0]) } }
    }
    return last { $0 == build } ?? last { !schema.statesVersion && $0.signature == build.signature }
  }
}

extension Lineage.Declaration {
  /// Whether this has just the entity's properties, with their original names and their types.
  fileprivate func spells(
    _ entity: StoreSchema.Entity, of schema: StoreSchema, stored: [Int: Catalog.Property]
  ) -> Bool {
    let properties: [StoreSchema.Property] = entity.properties.filter(\.isStored)
    return isRecorded && entries.count == properties.count
      && properties.allSatisfy { property in
        entries.contains {
          $0.name == property.name && $0.originalName == property.originalName
            && stored[$0.id]?.holds(property, of: schema) == true
        }
      }
  }
}
