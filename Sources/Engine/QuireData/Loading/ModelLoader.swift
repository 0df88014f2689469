import QuireStore

/// Loads models with their required links, and their lazy properties when they are read.
struct ModelLoader: LazyLoader {
  /// Bounds the work that is done on a guess.
  private static let mostMembersAhead: Int = 50_000

  let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  private var stores: StoreCoordinator { tracker.stores }
  private var rows: RowDecoder { RowDecoder(tracker: tracker) }

  // MARK: Models

  /// The models for a query's rows. One that is in memory already comes back as it is.
  func load<Model: AnyObject>(
    _ query: StoreQuery, in table: Table, as _: Model.Type = AnyObject.self
  ) throws -> [Model] {
    let models: [Model] = try rows.models(for: query, in: table)
    try loadRequiredLinks(of: models, type: table.type)
    return models
  }

  /// The models for those of the keys that have rows, in the keys' order.
  func records(for keys: [Int64], of type: _ModelType) throws -> [Record] {
    let registry: EntityRegistry = tracker.registry(of: type)
    let known: [Record?] = keys.map { registry.record(for: .stored($0)) }
    let missing: [Int64] = zip(keys, known).filter { $1 == nil }.map(\.0)
    if missing.isEmpty { return known.compactMap(\.self) }
    let table: Table = try stores.requireTable(of: type)
    let loaded: [AnyObject] = try load(StoreQuery(entity: table.entity, keys: missing), in: table)
    return withExtendedLifetime((known, loaded)) {
      keys.compactMap { registry.record(for: .stored($0)) }
    }
  }

  /// The model that is in memory for an identifier, without asking the store.
  func registeredRecord(for identifier: PersistentIdentifier) -> Record? {
    locate(identifier).flatMap { tracker.registry(of: $0.type).record(for: $0.key) }
  }

  func record(for identifier: PersistentIdentifier) throws -> Record? {
    guard let (type, key) = locate(identifier) else { return nil }
    guard let stored = key.stored else { return tracker.registry(of: type).record(for: key) }
    return try records(for: [stored], of: type).first
  }

  func locate(_ identifier: PersistentIdentifier) -> (type: _ModelType, key: RowKey)? {
    guard let type = stores.type(named: identifier.entityName) else { return nil }
    let key: RowKey = identifier.id.key
    guard identifier.isTemporary else {
      return identifier.storeIdentifier == stores.table(of: type)?.storeIdentifier
        ? (type, key) : nil
    }
    return key.isTemporary ? (type, stores.permanentKeys[key] ?? key) : nil
  }

  /// Remembers models that the program gets together, for `loadAhead`.
  func noteResult(_ models: [some AnyObject], of type: _ModelType) {
    guard models.count > 2, !stores.relationships(from: type).isEmpty else { return }
    tracker.registry(of: type).recentResults.add(
      models.map { Record($0, viewedAs: type).key.rawValue })
  }

  // MARK: Lazy properties

  func load(_ field: AttributeField) throws {
    let table: Table = try stores.requireTable(of: field.record.type)
    let attribute: AttributeProperty = field.attribute
    let query: StoreQuery = StoreQuery(entity: table.entity, keys: [field.record.storedKey])
    try tracker.session.read(table) { reader in
      try reader.fetch(query, properties: [table.index(of: attribute)]) {
        try field.show($0.value(at: 1, as: attribute.valueType))
      }
    }
  }

  func load(_ relationship: RelationshipProperty, of records: [Record]) throws {
    try load(relationship, of: records, limit: nil)
  }

  private func load(_ relationship: RelationshipProperty, of records: [Record], limit: Int?) throws
  {
    let owners: [Record] = records.filter { !$0[relationship].isLoaded }
    if owners.isEmpty { return }
    for (owner, stored) in zip(owners, try storedMembers(relationship, of: owners, limit: limit)) {
      let field: RelationshipField = owner[relationship]
      if field.isLoaded || (relationship.isRequired && stored.isEmpty) { continue }
      field.finishLoading(stored: stored, in: tracker)
    }
  }

  func loadAhead(of field: RelationshipField) {
    let relationship: RelationshipProperty = field.relationship
    // What a transaction has read, and a list that is loaded, can both come into conflict.
    guard !tracker.isAbandoned, !tracker.session.isWriting, stores.imitation == nil,
      relationship.isToMany
        ? !tracker.checksConflicts
        : tracker.registry(of: relationship.destination).object(for: field.targetKey) == nil
    else { return }
    let registry: EntityRegistry = tracker.registry(of: relationship.owner)
    let owners: [Record] = Set(
      registry.recentResults.neighbours(of: field.owner.storedKey, reading: relationship)
    )
    .sorted().compactMap(registry.storedRecord)
    .filter { $0.has(relationship) && $0[relationship].state == nil && !$0[relationship].isLoaded }
    // A neighbour's fault is for whoever reads that one to hear of.
    if owners.count > 1 { try? load(relationship, of: owners, limit: Self.mostMembersAhead) }
  }

  func loadOneSidedLinks(to records: [Record]) throws -> [Record] {
    let keys: [Int64] = records.filter { $0.status == .stored }.map(\.storedKey)
    guard let type = records.first?.type, !keys.isEmpty else { return [] }
    return try stores.relationships(to: type).filter { $0.inverse == nil }.flatMap { relationship in
      let table: Table = try stores.requireTable(of: relationship.owner)
      let query: StoreQuery = StoreQuery(
        entity: table.entity,
        filter: table.rows(ofKind: relationship.declaringType)
          && stores.reaching(keys, through: [relationship]))
      let owners: [Record] = try load(query, in: table).map { Record($0, table.type) }
        .filter { $0.has(relationship) }
      try load(relationship, of: owners)
      return owners
    }
  }

  /// What the store has in a relationship, for each owner. A to-one relationship goes by the key
  /// that was read with its owner's row.
  ///
  /// With a `limit`, the owners must be in the order of their keys, and the result ends before the one whose
  /// list would bring the members to that many.
  func storedMembers(_ relationship: RelationshipProperty, of owners: [Record], limit: Int? = nil)
    throws
    -> [[AnyObject]]
  {
    let (members, new): ([[AnyObject]], [AnyObject]) =
      try relationship.isToMany
      ? loadLists(relationship, of: owners, limit: limit) : loadTargets(relationship, of: owners)
    try checkClasses(of: members, in: relationship)
    try loadRequiredLinks(of: new, type: relationship.destination)
    // Members whose only relationship leads back to their owner have nothing to load ahead.
    let back: RelationshipProperty? = relationship.inverse.flatMap { $0.isToMany ? nil : $0 }
    if stores.relationships(from: relationship.destination).contains(where: { $0 !== back }) {
      noteResult(new, of: relationship.destination)
    }
    guard relationship.isToMany, let imitation = stores.imitation else { return members }
    return members.map { imitation.shuffled($0, of: relationship.destination) }
  }

  /// A build for which the relationship leads to a wider class may have stored any model there.
  private func checkClasses(of members: [[AnyObject]], in relationship: RelationshipProperty) throws
  {
    let wanted: _ModelType = relationship.memberType
    guard wanted.superclass != nil,
      let stray = members.joined().lazy.map({ Record($0, wanted) })
        .first(where: { !$0.type.isKind(of: wanted) })
    else { return }
    throw StoreError(
      .corrupt,
      "\(relationship) leads to \(stray.type.name) \(stray.storedKey), which is not a \(wanted.name).",
      remedy: "Remove the link with the build that made it, or widen the relationship's type.")
  }

  /// A getter cannot throw, and a required relationship has no nil to return, so its target is
  /// loaded with the model.
  private func loadRequiredLinks(of models: [some AnyObject], type: _ModelType) throws {
    guard stores.relationships(from: type).contains(where: \.isRequired) else { return }
    var waves: [(type: _ModelType, models: [AnyObject])] = [(type, models)]
    while let (type, models) = waves.popLast() {
      let records: [Record] = models.map { Record($0, type) }.filter { $0.status == .stored }
      for relationship in stores.relationships(from: type) where relationship.isRequired {
        let owners: [Record] = records.filter {
          $0.has(relationship) && $0[relationship].state == nil
        }
        if owners.isEmpty { continue }
        let (targets, new): ([[AnyObject]], [AnyObject]) = try loadTargets(relationship, of: owners)
        try checkClasses(of: targets, in: relationship)
        waves.append((relationship.destination, new))
        for (owner, stored) in zip(owners, targets) {
          guard !stored.isEmpty else {
            throw StoreError(
              .corrupt,
              "\(relationship) is required, and row \(owner.storedKey) has no related model.",
              remedy: "Make the relationship optional, or repair the row.")
          }
          owner[relationship].finishLoading(stored: stored, in: tracker)
        }
      }
    }
  }

  /// Each owner's members, and those of them that may lack their required links.
  private func loadLists(_ relationship: RelationshipProperty, of owners: [Record], limit: Int?)
    throws
    -> (members: [[AnyObject]], new: [AnyObject])
  {
    let table: Table = try stores.requireTable(of: relationship.owner)
    let destination: EntityRegistry = tracker.registry(of: relationship.destination)
    let membersTable: Table = try stores.requireTable(of: destination.type)
    let (columns, subclassRow): ([Int], SubclassRow?) =
      (membersTable.hierarchy.loadedProperties, SubclassRow(in: membersTable))
    let keys: [Int64] = owners.map(\.storedKey)
    var members: [AnyObject] = []
    var ranges: [Int64: Range<Int>] = [:]
    var current: (owner: Int64, start: Int) = (0, 0)
    defer { tracker.session.retainWhileWriting(members) }
    try tracker.session.read(table) { reader in
      try reader.fetchMembers(
        of: table.index(of: relationship), in: table.entity, owners: keys, properties: columns,
        limit: limit
      ) { row in
        let owner: Int64 = try row.key(at: columns.count + 1)
        if owner != current.owner {
          ranges[current.owner] = current.start..<members.count
          current = (owner, members.count)
        }
        members.append(try rows.model(for: row, through: subclassRow, in: destination))
      }
    }
    ranges[current.owner] = current.start..<members.count
    let whole: [Int64] = members.count == limit ? keys.filter { $0 < current.owner } : keys
    return (whole.map { Array(members[ranges[$0] ?? 0..<0]) }, members)
  }

  /// Each owner's target if it has one, and the targets that were not in memory.
  private func loadTargets(_ relationship: RelationshipProperty, of owners: [Record]) throws
    -> (members: [[AnyObject]], new: [AnyObject])
  {
    let destination: EntityRegistry = tracker.registry(of: relationship.destination)
    let keys: [RowKey] = owners.map { $0[relationship].targetKey }
    let known: [AnyObject?] = keys.map(destination.object)
    let missing: Set<Int64> = Set(zip(keys, known).compactMap { $1 == nil ? $0.stored : nil })
    var new: [AnyObject] = []
    if !missing.isEmpty {
      let table: Table = try stores.requireTable(of: destination.type)
      new = try rows.models(for: StoreQuery(entity: table.entity, keys: missing), in: table)
    }
    let targets: [AnyObject?] = zip(keys, known).map { $1 ?? destination.object(for: $0) }
    return (targets.map { $0.map { [$0] } ?? [] }, new)
  }
}
