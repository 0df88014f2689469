import QuireStore

// Other contexts' saves reach the models in memory here.
extension ObjectGraph {
  /// Takes in all that has been saved elsewhere, keeping unsaved edits.
  func catchUp() throws {
    scheduler.willUse()
    guard transactions.isEmpty, !isAbandoned else { return }
    // Even with no model in memory: this is also how a store learns that its tables have changed.
    try stores.readForeignChanges()
    guard let news = inbox.take() else { return }
    do {
      try refresh(news)
    } catch {
      inbox.putBack(news)
      throw error
    }
  }

  private func refresh(_ news: [Int: ChangeSet]) throws {
    var missing: [_ModelType: Set<Int64>] = [:]
    var listOwners: [_ModelType: Set<Record>] = [:]
    for table in stores.tables {
      guard let changes = news[table.storeIndex] else { continue }
      let keys: [Int64]? = changes.touchesEverything ? nil : changes.keys[table.entity] ?? []
      if keys?.isEmpty == true { continue }
      let extent: Extent = extent(of: table.type)
      let records: [Record] = (keys.map { Set($0).compactMap(extent.record) } ?? extent.records)
        .filter { $0.status == .stored }
      let found: Set<Int64> = try refreshRows(of: records, in: table, listOwners: &listOwners)
      // An edited one stays, so that its save can say what became of it.
      let gone: [Record] = records.filter {
        !found.contains($0.key) && ($0.isDeleted || !$0.isEdited)
      }
      if !gone.isEmpty { missing[table.type] = Set(gone.map(\.key)) }
      listOwners[table.type, default: []].formUnion(records.filter { found.contains($0.key) })
      listeners.note(rows: keys, of: table.type)
    }
    if !missing.isEmpty { remove(rows: missing) }
    for (type, owners) in listOwners {
      try loadRequiredLinks(of: owners.map(\.object), type: type)
      for relationship in type.relationships where relationship.isToMany {
        try refresh(
          relationship, of: owners.filter { $0.status == .stored && $0.isLoaded(relationship) })
      }
    }
  }

  /// Reads the records' rows again, and returns the keys of those that still have one.
  private func refreshRows(
    of records: [Record], in table: Table, listOwners: inout [_ModelType: Set<Record>]
  )
    throws -> Set<Int64>
  {
    if records.isEmpty { return [] }
    let type: _ModelType = table.type
    let extent: Extent = extent(of: type)
    // Observers run as values change, and must not find the store in the middle of a read.
    let rows: [Int64: [StoreValue]] = try read(table) {
      try $0.values(
        of: type.loadedProperties.map { type.properties[$0] }, in: table, keys: records.map(\.key))
    }
    extent.pendingIndex = PendingIndex()
    for record in records {
      guard let row = rows[record.key] else { continue }
      for attribute in type.attributes where !attribute.isConstant {
        let value: StoreValue? = attribute.isLazy ? nil : row[attribute.column - 1]
        if let index = record.originals.firstIndex(where: { $0.attribute === attribute }) {
          if let value,
            record.originals[index].newer != nil
              || record.originals[index].value?.isIdentical(to: value) == false
          {
            record.originals[index].newer = value
          }
        } else if value?.isNull != true || attribute.codec.isOptional {
          try record.restore(value, to: attribute)
        }
      }
      for relationship in type.relationships where !relationship.isToMany {
        let (old, new): (Int64, Int64) = (
          record[relationship].key, row[relationship.column - 1].integer ?? 0
        )
        guard old != new else { continue }
        try point(relationship, of: record, at: new)
        // The saver may not have known which list the model was leaving.
        if let former = self.extent(of: relationship.destination).record(for: old) {
          listOwners[former.type, default: []].insert(former)
        }
      }
    }
    return Set(rows.keys)
  }

  private func point(_ relationship: RelationshipProperty, of record: Record, at key: Int64) throws
  {
    let isEdited: Bool = record[relationship].links?.saved != nil
    // A required relationship has no nil to read as, so it keeps its target until the next loads.
    let targets: [Record] =
      try relationship.isRequired && !isEdited
      ? records(for: [key], in: extent(of: relationship.destination)) : []
    record[relationship].key = key
    if !targets.isEmpty {
      record.restore(targets.map(\.object), to: relationship)
    } else if !isEdited {
      record.unload(relationship)
    }
  }

  private func refresh(_ relationship: RelationshipProperty, of owners: [Record]) throws {
    if owners.isEmpty { return }
    for (owner, stored) in zip(owners, try storedMembers(relationship, of: owners)) {
      let links: _Links = owner.links(relationship)
      guard let saved = links.saved else {
        owner.restore(stored, to: relationship)
        continue
      }
      if !saved.hasSameModels(as: stored) { links.isContested = true }
      links.saved = stored
      let kept: [AnyObject] = links.members.excluding(saved.excluding(stored))
      owner.restore(kept + stored.excluding(saved + kept), to: relationship)
    }
  }
}

extension StoreReader {
  /// The values of attributes and to-one relationships, by key, for the keys that have rows.
  func values(of properties: [Property], in table: Table, keys: some Sequence<Int64>) throws
    -> [Int64: [StoreValue]]
  {
    try values(of: properties, matching: StoreQuery(entity: table.entity, keys: keys))
  }

  func values(of properties: [Property], matching query: StoreQuery) throws -> [Int64: [StoreValue]]
  {
    var rows: [Int64: [StoreValue]] = [:]
    try fetch(query, properties: properties.map(\.index)) { row in
      rows[try row.key()] = try properties.enumerated().map {
        try row.value(at: $0 + 1, as: $1.valueType)
      }
    }
    return rows
  }
}
