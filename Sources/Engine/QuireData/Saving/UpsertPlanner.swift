import QuireStore

/// Finds the clashes of unique keys. A new model whose key is taken is merged into the row that
/// has it, and an edit that takes another row's key is refused.
struct UpsertPlanner {
  private enum Part: Hashable {
    case value(StoreValue)
    /// The offset of a related model that has no row yet.
    case new(Int)
  }

  private typealias Key = [Part]

  private let plan: SavePlan
  private let stores: StoreCoordinator
  private let writer: any StoreWriter
  private let reader: any RowReader
  private(set) var merges: Merges = Merges()
  private(set) var freeKeys: [Assumptions.FreeKeys] = []
  private var mergeCount: Int = 0

  /// The plan must have its links and deletions.
  init(_ plan: SavePlan, stores: StoreCoordinator, writer: any StoreWriter) throws {
    self.plan = plan
    self.stores = stores
    (self.writer, reader) = (writer, writer.lockingReader)
    let batches: [PendingModels.Batch] = plan.pending.batches
    for batch in batches where !batch.revived.isEmpty { try mergeRowsThatAreBack(in: batch) }

    guard batches.contains(where: { !$0.table.uniqueKeys.isEmpty }) else { return }

    // A merge can change keys that have been checked: its survivor's others, and those that are
    // made of links to it.
    let mayChangeKeys: Bool = batches.map(\.table.uniqueKeys).contains { keys in
      keys.count > 1 || keys.flatMap(\.properties).contains { $0 is RelationshipProperty }
    }
    var formerCount: Int
    repeat {
      (formerCount, freeKeys) = (mergeCount, [])
      for batch in batches {
        for key in batch.table.uniqueKeys { try resolve(key, in: batch) }
      }
    } while mayChangeKeys && mergeCount > formerCount
  }

  /// Two contexts can both undo the deletion of one row.
  private mutating func mergeRowsThatAreBack(in batch: PendingModels.Batch) throws {
    let missing: Set<Int64> = try reader.missingKeys(
      among: batch.revived.map(\.key), in: batch.table)
    for (offset, key) in batch.revived
    where !missing.contains(key) && !isDeleted(.new(offset), of: batch.type) {
      merges.merge(offset, into: .stored(key), of: batch.type)
    }
  }

  private mutating func resolve(_ unique: Table.UniqueKey, in batch: PendingModels.Batch) throws {
    let (type, table, properties): (_ModelType, Table, [Property]) = (
      batch.type, batch.table, unique.properties
    )
    let hasLinks: Bool = properties.contains { $0 is RelationshipProperty }
    let links: PlannedLinks = PlannedLinks(
      hasLinks ? plan.links.merging(merges, in: plan.pending) : LinkChanges(), stores: stores,
      reader: reader)
    let claims: [(row: PlanRow, key: Key)] = try claims(to: unique, in: batch, links: links)
    if claims.isEmpty { return }

    var holders: [Key: PlanRow] = Dictionary(minimumCapacity: claims.count)
    var occupants: [(key: Int64, properties: [Property])] = []
    let storedClaims: [PlanRow: Key] = Dictionary(
      uniqueKeysWithValues: claims.filter { $0.row.storedKey != nil })
    let wanted: Set<Key> = Set(claims.lazy.map(\.key))
    let stored: [Int64: [StoreValue]] = try rows(having: wanted, of: unique, in: table)
    for (rowKey, values) in stored {
      let (row, key): (PlanRow, Key) = (.stored(rowKey), values.map(Part.value))
      guard wanted.contains(key), storedClaims[row] != key else { continue }
      let rewritten: [Property] = zip(properties, values)
        .filter { rewrites($0, of: row, in: type, from: $1, links: links) }.map(\.0)
      if rewritten.isEmpty { holders[key] = row } else { occupants.append((rowKey, rewritten)) }
    }
    freeKeys.append(Assumptions.FreeKeys(table: batch.table, occupants: occupants))

    let classNumbers: [Int64: Int] = try reader.classNumbers(of: Array(stored.keys), in: table)
    for (row, key) in claims {
      guard let holder = holders[key] else {
        holders[key] = row
        continue
      }
      guard case .new(let offset) = row else { throw duplicate(properties, of: unique.type) }
      let held: _ModelType =
        switch holder {
        case .stored(let key): table.hierarchy.classes[classNumbers[key] ?? 0]
        case .new(let offset): batch.new[offset].type
        }
      guard batch.new[offset].type === held else {
        throw clash(of: batch.new[offset].type, with: held, in: properties)
      }
      merges.merge(offset, into: holder, of: type)
      mergeCount += 1
    }
  }

  /// The rows that the save gives a key, the stored ones first. A key with a nil part is left out,
  /// since nil clashes with nothing.
  private func claims(
    to unique: Table.UniqueKey, in batch: PendingModels.Batch, links: PlannedLinks
  )
    throws -> [(row: PlanRow, key: Key)]
  {
    let (type, properties): (_ModelType, [Property]) = (batch.type, unique.properties)
    var rows: [(row: PlanRow, source: Record)] = []
    for record in batch.edited
    where record.type.isKind(of: unique.type) && properties.contains(where: record.isEdited) {
      let row: PlanRow = .stored(record.storedKey)
      if merges.source(of: row, type) == nil { rows.append((row, record)) }
    }
    for (row, offsets) in merges.newcomers[type] ?? [:] where row.storedKey != nil {
      rows.append((row, batch.new[offsets[offsets.count - 1]]))
    }
    for offset in batch.new.indices where !merges.isNewcomer(.new(offset), of: type) {
      rows.append((.new(offset), batch.new[merges.source(of: .new(offset), type) ?? offset]))
    }
    rows.removeAll { isDeleted($0.row, of: type) || !$0.source.type.isKind(of: unique.type) }

    var targets: [Property: [PlanRow: PlanRow]] = [:]
    for case let relationship as RelationshipProperty in properties {
      for link in try links.links(of: relationship, owners: rows.map(\.row))
      where !isDeleted(link.member, of: relationship.destination) {
        targets[relationship, default: [:]][link.owner] = link.member
      }
    }
    return try rows.compactMap { row, source in
      let key: Key = try properties.map { property in
        if let attribute = property as? AttributeProperty {
          return .value(try source[attribute].requireValue())
        }
        return switch targets[property]?[row] {
        case .stored(let key): .value(.integer(key))
        case .new(let offset): .new(offset)
        case nil: .value(.null)
        }
      }
      return key.contains(.value(.null)) ? nil : (row, key)
    }
  }

  /// Whether the save writes one column of a stored row, or deletes the row.
  private func rewrites(
    _ property: Property, of row: PlanRow, in type: _ModelType, from value: StoreValue,
    links: PlannedLinks
  ) -> Bool {
    if isDeleted(row, of: type) { return true }
    if let relationship = property as? RelationshipProperty, let target = value.integer {
      return links.breaks(Link(owner: row, member: .stored(target)), of: relationship)
    }
    return merges.source(of: row, type) != nil
      || plan.pending.record(for: row, of: type)?.isEdited(property) == true
  }

  private func isDeleted(_ row: PlanRow, of type: _ModelType) -> Bool {
    !plan.deletions.isEmpty && plan.deletions[type]?.contains(row) == true
  }

  /// At least the rows that have one of the keys, with their values. It locks no others.
  private func rows(having keys: Set<Key>, of unique: Table.UniqueKey, in table: Table) throws
    -> [Int64: [StoreValue]]
  {
    let properties: [Property] = unique.properties
    var filter: Condition = table.rows(ofKind: unique.type) && lookup(keys, properties, in: table)
    if writer.locks != nil, properties.count > 1, keys.count > 1 {
      let holders: [Int64] = try writer.values(of: properties, in: table, where: filter)
        .filter { keys.contains($0.value.map(Part.value)) }.map(\.key)
      if holders.isEmpty { return [:] }
      filter = .key(.root, isIn: holders)
    }
    return try reader.values(of: properties, in: table, where: filter)
  }

  /// Selects at least the rows that have one of the keys.
  private func lookup(_ keys: Set<Key>, _ properties: [Property], in table: Table) -> Condition {
    let tests: [Condition] = properties.enumerated().map { offset, property in
      let values: [StoreValue] = keys.compactMap {
        if case .value(let value) = $0[offset] { value } else { nil }
      }
      // Two lists would have the store try every pair.
      if offset > 0, Set(values).count > 16 { return .constant(true) }
      return .isIn(.attribute(.root, table.index(of: property)), values, property.valueType)
    }
    return tests.reduce(.constant(true)) { $0 && $1 }
  }

  private func clash(of newcomer: _ModelType, with holder: _ModelType, in properties: [Property])
    -> StoreError
  {
    let names: String = properties.map(\.description).joined(separator: " and ")
    return StoreError(
      .duplicateKey,
      "A new \(newcomer.name) has the \(names) of a \(holder.name), and a row cannot change its class.",
      remedy: "Delete the \(holder.name) in the same save, or choose another value.")
  }

  private func duplicate(_ properties: [Property], of type: _ModelType) -> StoreError {
    let names: String = properties.map(\.description).joined(separator: " and ")
    return StoreError(
      .duplicateKey, "An edit gives \(names) a value that another \(type.name) has.",
      remedy: "Choose another value, or delete the other model.")
  }
}
