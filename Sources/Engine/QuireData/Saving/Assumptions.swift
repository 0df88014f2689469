import QuireStore

/// What a plan takes for granted about the store. It must hold until the commit, which `RowLocks`
/// and unique indexes see to where there are other writers.
struct Assumptions {
  /// The values that the plan gives one unique key are free, once these rows have given theirs up.
  struct FreeKeys {
    let table: Table
    /// Each with columns of the key that the plan goes on to write, unless it deletes the row.
    let occupants: [(key: Int64, properties: [Property])]
  }

  /// The rows that are edited or linked to.
  private(set) var existingRows: [_ModelType: [Int64]] = [:]
  /// What the program read of each property that it has edited, if it asked for that check. A
  /// relationship's value is the list of its members' keys.
  private(set) var unchangedValues: [Property: [(key: Int64, value: StoreValue)]] = [:]
  var freeKeys: [FreeKeys] = []

  init() {}

  /// The plan must have its links and deletions.
  init(of plan: SavePlan, checksConflicts: Bool) {
    for batch in plan.pending.batches where !batch.edited.isEmpty {
      let deleted: Set<PlanRow> = plan.deletions[batch.type] ?? []
      existingRows[batch.type] =
        deleted.isEmpty
        ? batch.editedKeys : batch.editedKeys.filter { !deleted.contains(.stored($0)) }
      guard checksConflicts else { continue }
      for record in batch.edited where !deleted.contains(.stored(record.storedKey)) {
        addValues(readFrom: record)
      }
    }
    // A link with an inverse edits both of its ends, so those are listed already.
    for (relationship, facts) in plan.links.facts where relationship.inverse == nil {
      let targets: [Int64] = facts.linked.compactMap { link in
        let isKept: Bool = plan.deletions[relationship.owner]?.contains(link.owner) != true
        return isKept && link.member.storedKey != nil
          ? plan.key(of: link.member, in: relationship.destination) : nil
      }
      existingRows[relationship.destination, default: []] += Set(targets)
    }
  }

  private mutating func addValues(readFrom record: Record) {
    let outdated: [Property: StoreValue] = record.state.baseline.outdatedReads
    for original in record.state.baseline.originals {
      guard let value = outdated[original.attribute] ?? original.value else { continue }
      unchangedValues[original.attribute, default: []].append((record.storedKey, value))
    }
    // A list that has not been loaded has not been read, so nothing can conflict with it.
    for field in record.type.relationships.map({ record[$0] })
    where field.isEdited && field.isLoaded {
      unchangedValues[field.relationship, default: []].append(
        (record.storedKey, outdated[field.relationship] ?? field.storedKeys))
    }
  }

  /// - Throws: `RowsDeletedElsewhere`, now or from the writer's next read, or a `conflict`.
  func verify(with writer: any StoreWriter, stores: StoreCoordinator) throws {
    for (type, keys) in existingRows where !keys.isEmpty {
      let query: StoreQuery = try StoreQuery(
        entity: stores.requireTable(of: type).entity, keys: keys)
      try writer.queueCount(query) { [self] count in
        if count != keys.count { try requireRows(with: writer, stores: stores) }
      }
    }

    let reader: any RowReader = writer.lockingReader
    for (property, rows) in unchangedValues {
      let stored: [Int64: StoreValue] = try values(
        of: property, in: stores.requireTable(of: property.owner), keys: rows.map(\.key), reader)
      for (key, value) in rows where !(stored[key] ?? .list([])).isIdentical(to: value) {
        if let attribute = property as? AttributeProperty, let found = stored[key],
          attribute.isUnchanged(found, since: value)
        {
          continue
        }
        // A shuffled list never had the stored order.
        if stores.imitation != nil, property is RelationshipProperty,
          stored[key]?.hasSameKeys(as: value) == true
        {
          continue
        }
        throw StoreError(
          .conflict, "\(property) of row \(key) has been changed elsewhere since it was read.",
          remedy: "Roll back, make the change again, and save.")
      }
    }
  }

  private func requireRows(with reader: any RowReader, stores: StoreCoordinator) throws {
    var missing: [_ModelType: Set<Int64>] = [:]
    for (type, keys) in existingRows {
      let found: Set<Int64> = try reader.missingKeys(among: keys, in: stores.requireTable(of: type))
      if !found.isEmpty { missing[type] = found }
    }
    guard missing.isEmpty else { throw RowsDeletedElsewhere(rows: missing) }
  }

  private func values(
    of property: Property, in table: Table, keys: [Int64], _ reader: any RowReader
  ) throws -> [Int64: StoreValue] {
    guard let relationship = property as? RelationshipProperty else {
      return try reader.values(of: [property], in: table, keys: keys).mapValues { $0[0] }
    }
    return Dictionary(
      grouping: try reader.links(of: relationship, in: table, owners: keys), by: \.owner
    ).mapValues { .list($0.map { .integer($0.member) }) }
  }
}

/// Rows that a save needs, and that another context has deleted.
struct RowsDeletedElsewhere: Error {
  let rows: [_ModelType: Set<Int64>]

  /// What the program is told, once the models have left the context.
  var storeError: StoreError {
    let names: [String] = rows.flatMap { type, keys in keys.map { "\(type.name) \($0)" } }.sorted()
    return StoreError(
      .deletedElsewhere,
      "An edited or newly linked model has been deleted elsewhere: \(names.prefix(10).joined(separator: ", ")).",
      remedy: "It has now left this context too. Save again to keep the other changes.")
  }
}
