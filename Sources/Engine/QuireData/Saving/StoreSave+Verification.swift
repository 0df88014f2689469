import QuireStore

// Checks, while no other writer can interfere, that the store still is as the changes assume.
extension StoreSave {
  func verifyRows(with reader: some StoreReader, checksConflicts: Bool) throws {
    var needed: [_ModelType: [Int64]] = [:]
    for batch in batches {
      needed[batch.table.type, default: []] += batch.updatedKeys
      for relationship in batch.table.type.relationships {
        var keys: [Int64] = []
        for record in [batch.inserted, batch.updated].joined() {
          guard let links = record[relationship].links,
            record.status == .inserted || links.saved != nil
          else { continue }
          for model in links.members.excluding(links.saved ?? []) {
            let member: Record = Record(model, relationship.destination)
            if member.status == .stored, member.key != keys.last { keys.append(member.key) }
          }
        }
        needed[relationship.destination, default: []] += keys
      }
    }
    missingRows = [:]
    for (type, keys) in needed where !keys.isEmpty {
      let query: StoreQuery = StoreQuery(
        entity: try graph.extent(of: type).requireTable().entity, keys: keys)
      if try reader.count(query) == keys.count { continue }
      let missing: Set<Int64> = Set(keys).subtracting(try reader.keys(query))
      if !missing.isEmpty { missingRows[type] = missing }
    }
    guard missingRows.isEmpty else {
      let names: [String] = missingRows.flatMap { type, keys in keys.map { "\(type.name) \($0)" } }
        .sorted()
      throw StoreError(
        .deletedElsewhere,
        "An edited or newly linked model has been deleted elsewhere: \(names.prefix(10).joined(separator: ", ")).",
        remedy: "It has now left this context too. Save again to keep the other changes.")
    }
    if checksConflicts { for batch in batches { try checkConflicts(in: batch, reader: reader) } }
  }

  private func checkConflicts(in batch: Batch, reader: some StoreReader) throws {
    var expected: [Property: [(key: Int64, value: StoreValue)]] = [:]
    for record in batch.updated {
      for original in record.originals {
        if let value = original.value {
          expected[original.attribute, default: []].append((record.key, value))
        }
      }
      for relationship in record.type.relationships {
        guard let saved = record[relationship].links?.saved, !relationship.isToMany else {
          continue
        }
        let target: StoreValue? = saved.first.map {
          .integer(Record($0, relationship.destination).key)
        }
        expected[relationship, default: []].append((record.key, target ?? .null))
      }
    }
    for (property, rows) in expected {
      let stored: [Int64: [StoreValue]] = try reader.values(
        of: [property], in: batch.table, keys: rows.map(\.key))
      for (key, value) in rows where stored[key]?[0].isIdentical(to: value) == false {
        throw conflict(in: property, key: key)
      }
    }
    for relationship in batch.table.type.relationships where relationship.isToMany {
      try checkConflicts(in: relationship, of: batch, reader: reader)
    }
  }

  /// A list that has not been loaded has not been read, so nothing can conflict with a change to it.
  private func checkConflicts(
    in relationship: RelationshipProperty, of batch: Batch, reader: some StoreReader
  ) throws {
    let owners: [Record] = batch.updated.filter {
      $0[relationship].links?.saved != nil && $0.isLoaded(relationship)
    }
    if owners.isEmpty { return }
    var stored: [Int64: [Int64]] = [:]
    try reader.fetchMembers(
      of: relationship.index, in: batch.table.entity, owners: owners.map(\.key), properties: []
    ) { stored[try $0.key(at: 1), default: []].append(try $0.key()) }
    for owner in owners {
      let links: _Links = owner.links(relationship)
      let read: [Int64]? = links.saved?.map { Record($0, relationship.destination).key }
      if links.isContested || read != stored[owner.key] ?? [] {
        throw conflict(in: relationship, key: owner.key)
      }
    }
  }

  private func conflict(in property: Property, key: Int64) -> StoreError {
    StoreError(
      .conflict, "\(property) of row \(key) has been changed elsewhere since it was read.",
      remedy: "Roll back, make the change again, and save.")
  }
}
