import QuireStore

/// One reading of the rows that have changed. Repeating it does no harm, so one that fails half way
/// can be run again.
struct RefreshPass {
  private let tracker: ChangeTracker
  /// The models whose loaded relationships must be read again.
  private var owners: [_ModelType: Set<Record>] = [:]
  private var deletedRows: [_ModelType: Set<Int64>] = [:]
  /// An edited model stays without its row, so that its save can say what became of it.
  private var editedWithoutRow: [_ModelType: Set<Int64>] = [:]
  /// The types of which a new instance has taken a row.
  private var replacedTypes: Set<_ModelType> = []

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  mutating func run(externalChanges: [Int: ChangeSet], staleLinks: [_ModelType: Set<Int64>]) throws
  {
    do {
      defer {
        for type in replacedTypes { tracker.registry(of: type).prunePending() }
        LinkRepair(tracker).repairLinks(to: replacedTypes)
      }
      for table in tracker.stores.tables {
        if let changes = externalChanges[table.storeIndex] { try refresh(changes, in: table) }
        if let keys = staleLinks[table.type] {
          let registry: EntityRegistry = tracker.registry(of: table.type)
          try refresh(keys.compactMap(registry.storedRecord), in: table, withAttributes: false)
          // A live query may have let go of a model while one of its links was hidden.
          let released: [Int64] = keys.filter { registry.storedRecord(for: $0) == nil }
          if !released.isEmpty { tracker.send(.rows(released, of: table.type)) }
        }
      }
    }
    // A deletion is announced with the rows that lose a link by it, and those have just been read.
    let isListed: Bool =
      staleLinks.isEmpty && !externalChanges.values.contains(where: \.touchesEverything)
    Removal(tracker).remove(
      rows: deletedRows, isExternal: true,
      linkedOwners: isListed ? owners.values.joined().map(\.resolved) : nil)
    for (type, keys) in editedWithoutRow { addOwners(linkedTo: keys, of: type) }
    for table in tracker.stores.tables {
      let records: [Record] = owners[table.type]?.map(\.resolved) ?? []
      for relationship in table.relationships {
        try refresh(
          relationship, of: records.filter { $0.status == .stored && $0.has(relationship) })
      }
    }
    removeThoseNoLongerEdited()
  }

  /// Edits can come to nothing, now or after an undo, so the others are looked at again next time.
  private func removeThoseNoLongerEdited() {
    var rows: [_ModelType: Set<Int64>] = [:]
    for (type, keys) in editedWithoutRow {
      for key in keys {
        if tracker.registry(of: type).storedRecord(for: key)?.isEdited == true {
          tracker.markLinksStale(of: key, in: type)
        } else {
          rows[type, default: []].insert(key)
        }
      }
    }
    Removal(tracker).remove(rows: rows, isExternal: true)
  }

  private mutating func refresh(_ changes: ChangeSet, in table: Table) throws {
    let keys: [Int64]? = changes.touchesEverything ? nil : changes.keys[table.entity] ?? []
    if keys?.isEmpty == true { return }
    let registry: EntityRegistry = tracker.registry(of: table.type)
    let records: [Record] =
      keys.map { Array(Set($0.compactMap(registry.storedRecord))) }
      ?? registry.records.filter { $0.status == .stored }
    try refresh(records, in: table, withAttributes: true)
    tracker.send(.rows(keys, of: table.type, changing: table.properties(changedBy: changes)))
  }

  private mutating func refresh(_ records: [Record], in table: Table, withAttributes: Bool) throws {
    for type in table.hierarchy.classes {
      try refresh(
        records.filter { $0.type === type }, of: type, in: table, withAttributes: withAttributes)
    }
  }

  private mutating func refresh(
    _ records: [Record], of type: _ModelType, in table: Table, withAttributes: Bool
  ) throws {
    if records.isEmpty { return }
    let properties: [Property] =
      withAttributes ? type.loadedProperties.map { type.properties[$0] } : type.toOnes
    let rows: [Int64: [StoreValue]] = try tracker.session.read(table) {
      try $0.values(of: properties, in: table, keys: records.map(\.storedKey))
    }
    for var record in records {
      let row: [StoreValue]? = rows[record.storedKey]
      if row == nil {
        guard record.isEdited, !record.isDeleted else {
          deletedRows[table.type, default: []].insert(record.storedKey)
          continue
        }
        editedWithoutRow[table.type, default: []].insert(record.storedKey)
      }
      if let row, withAttributes { record = try refreshAttributes(of: record, from: row) }
      for (offset, relationship) in type.toOnes.enumerated() {
        let column: Int = withAttributes ? relationship.column - 1 : offset
        point(record[relationship], at: .stored(row?[column].integer))
      }
      if !type.relationships.isEmpty { owners[table.type, default: []].insert(record) }
    }
  }

  /// Returns the instance that has the row afterwards.
  private mutating func refreshAttributes(of record: Record, from row: [StoreValue]) throws
    -> Record
  {
    for attribute in record.type.attributes {
      try record[attribute].refresh(from: attribute.isLazy ? nil : row[attribute.column - 1])
    }
    guard let successor = try successor(of: record, from: row) else { return record }
    Succession(tracker).replace(record, with: successor)
    replacedTypes.insert(record.type)
    return successor
  }

  /// Nil unless a constant has changed.
  private func successor(of record: Record, from row: [StoreValue]) throws -> Record? {
    var changed: [AttributeProperty: StoreValue] = [:]
    for constant in record.type.constants where !record.isEdited(constant) {
      let stored: StoreValue = row[constant.column - 1]
      if stored.isNull, !constant.codec.isOptional { continue }
      if try record[constant].requireValue().isIdentical(to: stored) { continue }
      do {
        changed[constant] = try constant.normalized(stored)
      } catch {
        record[constant].noteUnreadable(stored, UnreadableValue(attribute: constant, cause: error))
      }
    }
    if changed.isEmpty { return nil }
    // Another build may have encoded the same value in other bytes.
    let successor: Record = try record.successor(constants: changed)
    return try successor.hasSameConstants(as: record) ? nil : successor
  }

  private mutating func point(_ field: RelationshipField, at key: RowKey) {
    let former: RowKey = field.targetKey
    if former == key { return }
    tracker.hidingView?.links.load(field)
    field.setTargetKey(key)
    // An older build does not announce the model that a link leaves.
    guard field.relationship.inverse?.isToMany == true, let stored = former.stored,
      let left = tracker.registry(of: field.relationship.destination).storedRecord(for: stored)
    else { return }
    owners[left.type.root, default: []].insert(left)
  }

  /// A deletion breaks the links to a row without announcing their owners.
  private mutating func addOwners(linkedTo keys: Set<Int64>, of type: _ModelType) {
    func isAmongThem(_ key: RowKey) -> Bool { key.stored.map(keys.contains) ?? false }
    for relationship in tracker.stores.relationships(to: type) {
      for owner in tracker.registry(of: relationship.owner).records
      where owner.status == .stored && owner.has(relationship) {
        let field: RelationshipField = owner[relationship]
        if isAmongThem(field.targetKey) { field.setTargetKey(.none) }
        if field.state?.refers(to: { isAmongThem(Record($0, type).key) }) == true {
          owners[relationship.owner, default: []].insert(owner)
        }
      }
    }
  }

  private func refresh(_ relationship: RelationshipProperty, of records: [Record]) throws {
    let owners: [Record] = records.filter { mayDiffer($0[relationship]) }
    if owners.isEmpty { return }
    let members: [[AnyObject]]
    do {
      members = try ModelLoader(tracker).storedMembers(relationship, of: owners)
    } catch let error as StoreError where error.code == .corrupt {
      guard owners.count > 1 else { return giveUp(on: owners[0][relationship], error) }
      for owner in owners { try refresh(relationship, of: [owner]) }
      return
    }
    for (owner, stored) in zip(owners, members) {
      owner[relationship].refresh(stored: stored, in: tracker)
    }
  }

  /// A member that cannot be read costs only this relationship, and must not block every save.
  private func giveUp(on field: RelationshipField, _ error: StoreError) {
    guard !field.isEdited, !field.relationship.isRequired else {
      return tracker.reportingFailure("Could not refresh \(field.relationship)") { throw error }
    }
    field.unload()
    tracker.didRestore(field.owner, field.relationship)
  }

  private func mayDiffer(_ field: RelationshipField) -> Bool {
    guard field.state?.isLoaded == true else { return false }
    if field.relationship.isToMany || field.isEdited { return true }
    guard let target = field.memberRecords.first else { return field.targetKey != .none }
    // The target may have been given another partner before it had heard of this one.
    return target.key != field.targetKey || field.inverse(in: target.object)?.isEdited == true
  }
}
