import QuireStore

// Rows become models here, and nowhere else.
extension ObjectGraph {
  /// The models for a query's rows. One that is in memory already comes back as it is.
  func load<Model: AnyObject>(
    _ query: StoreQuery, in extent: Extent, as _: Model.Type = AnyObject.self
  ) throws -> [Model] {
    let models: [Model] = try loadRows(query, in: extent)
    try loadRequiredLinks(of: models, type: extent.type)
    return models
  }

  /// The models for those of the keys that have rows, in the keys' order.
  func records(for keys: [Int64], in extent: Extent) throws -> [Record] {
    let known: [Record?] = keys.map(extent.record)
    let missing: [Int64] = zip(keys, known).filter { $1 == nil }.map(\.0)
    if missing.isEmpty { return known.compactMap(\.self) }
    let query: StoreQuery = StoreQuery(entity: try extent.requireTable().entity, keys: missing)
    return try withExtendedLifetime((known, load(query, in: extent))) {
      keys.compactMap(extent.record)
    }
  }

  /// The model that is in memory for an identifier, without asking the store.
  func registeredRecord(for identifier: PersistentIdentifier) -> Record? {
    locate(identifier).flatMap { $0.extent.record(for: $0.key) }
  }

  func record(for identifier: PersistentIdentifier) throws -> Record? {
    guard let (extent, key) = locate(identifier) else { return nil }
    return try key < 0 ? extent.record(for: key) : records(for: [key], in: extent).first
  }

  private func locate(_ identifier: PersistentIdentifier) -> (extent: Extent, key: Int64)? {
    guard let table = stores.table(named: identifier.entityName) else { return nil }
    let key: Int64 = identifier.id.key
    guard identifier.isTemporary else {
      return identifier.storeIdentifier == table.origin.store ? (extent(of: table.type), key) : nil
    }
    return key < 0 ? (extent(of: table.type), stores.permanentKey(for: key) ?? key) : nil
  }

  /// Loads a lazy attribute.
  func load(_ attribute: AttributeProperty, of record: Record) throws {
    let table: Table = try extent(of: record.type).requireTable()
    try read(table) { reader in
      try reader.fetch(
        StoreQuery(entity: table.entity, keys: [record.key]), properties: [attribute.index]
      ) {
        try attribute.decode(
          $0.value(at: 1, as: attribute.valueType), into: record.field(attribute))
      }
    }
  }

  /// Loads a relationship of any number of models, in at most one statement.
  func load(_ relationship: RelationshipProperty, of records: [Record]) throws {
    let owners: [Record] = records.filter { !$0.isLoaded(relationship) }
    if owners.isEmpty { return }
    guard relationship.isToMany else {
      return try loadRequiredLinks(
        of: loadTargets(relationship, of: owners), type: relationship.destination)
    }
    for (owner, stored) in zip(owners, try storedMembers(relationship, of: owners)) {
      guard let links = owner[relationship].links, !links.isLoaded else {
        owner[relationship].links = owner[relationship].links ?? _Links(stored)
        continue
      }
      links.replace(0..<0, with: stored.excluding(links.removed + links.members))
      (links.saved, links.removed, links.isLoaded) = (links.saved == nil ? nil : stored, [], true)
    }
  }

  /// What the store has in a to-many relationship, for each owner.
  func storedMembers(_ relationship: RelationshipProperty, of owners: [Record]) throws
    -> [[AnyObject]]
  {
    let table: Table = try extent(of: relationship.owner).requireTable()
    let destination: Extent = extent(of: relationship.destination)
    let columns: [Int] = destination.type.loadedProperties
    var members: [AnyObject] = []
    var ranges: [Int64: Range<Int>] = [:]
    var current: (owner: Int64, start: Int) = (0, 0)
    try read(table) { reader in
      try reader.fetchMembers(
        of: relationship.index, in: table.entity, owners: owners.map(\.key), properties: columns
      ) { row in
        let owner: Int64 = try row.key(at: columns.count + 1)
        if owner != current.owner {
          ranges[current.owner] = current.start..<members.count
          current = (owner, members.count)
        }
        members.append(try model(for: row, in: destination))
      }
    }
    ranges[current.owner] = current.start..<members.count
    try loadRequiredLinks(of: members, type: destination.type)
    return owners.map { Array(members[ranges[$0.key] ?? 0..<0]) }
  }

  /// A getter cannot throw, and a required relationship has no nil to return, so its target is
  /// loaded with the model.
  func loadRequiredLinks(of models: [some AnyObject], type: _ModelType) throws {
    guard type.relationships.contains(where: \.isRequired) else { return }
    var waves: [(type: _ModelType, models: [AnyObject])] = [(type, models)]
    while let (type, models) = waves.popLast() {
      let records: [Record] = models.map { Record($0, type) }.filter { $0.status == .stored }
      for relationship in type.relationships where relationship.isRequired {
        let owners: [Record] = records.filter { $0[relationship].links == nil }
        if owners.isEmpty { continue }
        waves.append((relationship.destination, try loadTargets(relationship, of: owners)))
        guard let orphan = owners.first(where: { $0.members(relationship).isEmpty }) else {
          continue
        }
        throw StoreError(
          .corrupt, "\(relationship) is required, and row \(orphan.key) has no related model.",
          remedy: "Make the relationship optional, or repair the row.")
      }
    }
  }

  /// Loads a to-one relationship, and returns the targets that were not in memory.
  private func loadTargets(_ relationship: RelationshipProperty, of owners: [Record]) throws
    -> [AnyObject]
  {
    let destination: Extent = extent(of: relationship.destination)
    var missing: Set<Int64> = []
    let known: [AnyObject] = owners.compactMap { owner in
      let key: Int64 = owner[relationship].key
      let target: AnyObject? = destination.loaded.object(for: key)
      if target == nil, key != 0 { missing.insert(key) }
      return target
    }
    let loaded: [AnyObject] =
      missing.isEmpty
      ? []
      : try loadRows(
        StoreQuery(entity: destination.requireTable().entity, keys: missing), in: destination)
    for owner in owners {
      let target: AnyObject? = destination.loaded.object(for: owner[relationship].key)
      if target != nil || !relationship.isRequired {
        owner[relationship].links = _Links(target.map { [$0] } ?? [])
      }
    }
    return withExtendedLifetime(known) { loaded }
  }

  private func loadRows<Model: AnyObject>(_ query: StoreQuery, in extent: Extent) throws -> [Model]
  {
    var retained: [Unmanaged<AnyObject>] = []
    do {
      try read(extent.requireTable()) { reader in
        try reader.fetch(query, properties: extent.type.loadedProperties) {
          retained.append(.passRetained(try model(for: $0, in: extent)))
        }
      }
    } catch {
      for model in retained { model.release() }
      throw error
    }
    // The initialiser below would write to the storage that all empty arrays share.
    if retained.isEmpty { return [] }
    // Moving the references spares a retain and a release of each, long after it has left the cache.
    return Array(unsafeUninitializedCapacity: retained.count) { models, count in
      retained.withUnsafeBytes(UnsafeMutableRawBufferPointer(models).copyMemory)
      count = retained.count
    }
  }

  @inline(__always)
  private func model(for row: any StoreRow, in extent: Extent) throws -> AnyObject {
    let key: Int64 = try row.key()
    if let known = extent.loaded.object(for: key) { return known }
    let record: Record = try makeRecord(from: row, key: key, in: extent)
    extent.loaded.insert(record.object, for: key)
    return record.object
  }

  @inline(__always)
  func makeRecord(from row: any StoreRow, key: Int64, in extent: Extent) throws -> Record {
    let type: _ModelType = extent.type
    let record: Record = try type.instantiate(from: row)
    if type.needsResetting { try record.resetDefaults() }
    for field in type.attributeFields {
      let address: UnsafeMutableRawPointer = record.address(at: field.offset)
      if try field.scalar?.write(row.value(at: field.column, as: field.type), to: address) == true {
        continue
      }
      if !field.attribute.isConstant, !field.attribute.isLazy {
        try field.attribute.load(from: row, into: address)
      }
    }
    for field in type.referenceFields {
      record.address(at: field.offset).assumingMemoryBound(to: LinkSlot.self).pointee.key =
        try row.key(at: field.column)
    }
    (record.state.graph, record.state.key, record.state.status) = (self, key, .stored)
    extent.seat(record)
    return record
  }
}

extension Record {
  /// Loading skips defaults, which an ephemeral attribute needs, except in a class with constants,
  /// where they would hide what is not loaded yet.
  fileprivate func resetDefaults() throws {
    for attribute in type.attributes where attribute.isLazy {
      attribute.codec.clearField(field(attribute))
    }
    for attribute in type.ephemerals { try attribute.assignDefault(to: field(attribute)) }
    for relationship in type.relationships { self[relationship].links = nil }
  }
}
