import QuireStore

/// A plan that has been written, and the rows that it came to touch.
struct WrittenPlan {
  let plan: SavePlan
  fileprivate(set) var insertedRows: [_ModelType: [Int64]] = [:]
  fileprivate(set) var updatedRows: [_ModelType: [Int64]] = [:]
  let deletedRows: [_ModelType: Set<Int64>]
  /// The rows that lost a link which the context did not know of. They count as updated too.
  let displacedRows: [_ModelType: Set<Int64>]
  /// For those of all these rows that are of a subclass.
  fileprivate(set) var classNumbers: [_ModelType: [Int64: Int]] = [:]
  /// What other contexts are told. Nil if nothing has changed after all.
  fileprivate(set) var announcement: Announcement?
}

/// Sends a plan to a store's open transaction.
struct PlanWriter {
  private let plan: SavePlan
  private let stores: StoreCoordinator
  private let writer: any StoreWriter
  private let links: LinkWriter
  private var written: WrittenPlan
  private var changes: ChangeList = ChangeList()

  static func write(
    _ plan: SavePlan, to writer: any StoreWriter, stores: StoreCoordinator, author: String?
  ) throws
    -> WrittenPlan
  {
    var planWriter: PlanWriter = try PlanWriter(plan, stores: stores, writer: writer)
    try planWriter.write()
    planWriter.written.announcement = try writer.announce(
      planWriter.changes.changes(of: plan), by: Authorship(author: author))
    return planWriter.written
  }

  private init(_ plan: SavePlan, stores: StoreCoordinator, writer: any StoreWriter) throws {
    self.plan = plan
    self.stores = stores
    self.writer = writer
    links = try LinkWriter(plan, stores: stores, writer: writer)
    written = WrittenPlan(
      plan: plan, deletedRows: plan.deletedRows, displacedRows: links.displacedRows)
  }

  private mutating func write() throws {
    let tables: [Table] = stores.tables.filter { $0.storeIndex == plan.storeIndex }
    let upserts: [_ModelType: [Int64: [AttributeProperty]]] = try UpsertDifferences(
      plan, reader: writer
    )
    .changedAttributes()
    let goneRows: [_ModelType: Set<Int64>] = try rowsDeletedElsewhere()
    try vacateKeys()
    if let update = plan.bulkUpdate {
      try update.write(to: writer)
      changes.add(
        .update, update.keys, in: update.table,
        properties: [update.table.index(of: update.attribute)])
    }
    for batch in plan.pending.batches where !batch.new.isEmpty { try insert(batch) }
    for table in tables where hasUpdates(in: table) {
      try update(table, upserts: upserts[table.type] ?? [:])
    }
    try links.writeLists()

    var unchecked: [_ModelType: [Int64]] = try rowsLosingNeededLinks()
    for table in tables {
      let type: _ModelType = table.type
      let kept: [Int64] = (written.insertedRows[type] ?? []) + (written.updatedRows[type] ?? [])
      let deleted: [Int64] = written.deletedRows[type]?.sorted() ?? []
      if kept.isEmpty, deleted.isEmpty { continue }
      if table.hierarchy.classIndex != nil {
        written.classNumbers[type] = try writer.classNumbers(of: kept + deleted, in: table)
      }
      // A row that had gone is not locked, so another writer's undo may have brought it back since.
      let present: [Int64] =
        goneRows[type].map { gone in deleted.filter { !gone.contains($0) } } ?? deleted
      changes.add(.delete, present, in: table)
      if !present.isEmpty { try writer.delete(present, in: table.entity) }
      if !kept.isEmpty, !table.relationships.isEmpty { unchecked[type, default: []] += kept }
    }
    try RowLocks(writer, stores: stores)?.lockForCounting(unchecked, in: written)
    try Validation.checkRelationships(of: unchecked, stores: stores, writer: writer)
  }

  /// The deleted models whose rows another save has removed first, and has recorded. This is the plan's
  /// last read, so it also waits for those that are queued.
  private func rowsDeletedElsewhere() throws -> [_ModelType: Set<Int64>] {
    var rows: [_ModelType: Set<Int64>] = [:]
    for batch in plan.pending.batches {
      let keys: [Int64] = (batch.deleted + batch.cascaded).compactMap(\.storedKey)
      if keys.isEmpty { continue }
      try writer.queueCount(StoreQuery(entity: batch.table.entity, keys: keys)) { [writer] count in
        if count < keys.count {
          rows[batch.type] = try writer.missingKeys(among: keys, in: batch.table)
        }
      }
    }
    try writer.flush()
    return rows
  }

  /// Indexes are checked row by row, so a key must be given up before it is taken.
  private func vacateKeys() throws {
    for keys in plan.assumptions.freeKeys where !keys.occupants.isEmpty {
      let deleted: Set<Int64> = written.deletedRows[keys.table.type] ?? []
      try writer.preserveValues(
        of: keys.occupants.map(\.key).filter(deleted.contains), in: keys.table.entity)
      for (key, properties) in keys.occupants {
        try writer.update(
          key, in: keys.table.entity, properties: properties.map(keys.table.index),
          values: properties.map { _ in .null })
      }
    }
  }

  private mutating func insert(_ batch: PendingModels.Batch) throws {
    let type: _ModelType = batch.type
    let keys: [RowKey] = plan.newKeys[type] ?? []
    let hasMerges: Bool = plan.merges.newcomers[type] != nil
    let columns: [(index: Int, column: LinkWriter.Column)] = linkColumns(of: batch.table)
    let hierarchy: ClassHierarchy = batch.table.hierarchy
    let hasSubclasses: Bool = hierarchy.classIndex != nil
    var values: [StoreValue] = Array(
      repeating: .null, count: hierarchy.properties.count + (hasSubclasses ? 1 : 0))
    var positions: [Int64?] = values.map { _ in nil }
    var inserted: [Int64] = []
    // A row that undo brings back may have a value that its field does not show.
    let isPlain: Bool = batch.revived.isEmpty
    for offset in keys.indices {
      guard let key = keys[offset].stored,
        !hasMerges || !plan.merges.isNewcomer(.new(offset), of: type)
      else { continue }
      let source: Record =
        batch.new[hasMerges ? plan.merges.source(of: .new(offset), type) ?? offset : offset]
      for field in type.attributeFields {
        let plain: StoreValue? =
          isPlain ? field.scalar?.read(source.address(at: field.offset)) : nil
        values[field.index] = try plain ?? source[field.attribute].valueToSave()
      }
      if hasSubclasses { try setSubclassValues(of: source, in: hierarchy, &values) }
      for (index, column) in columns {
        values[index] = column.new[offset].target.map(StoreValue.integer) ?? .null
        positions[index] = column.new[offset].position
      }
      try writer.insert(key, in: batch.table.entity, values: values, positions: positions)
      inserted.append(key)
    }
    written.insertedRows[type] = inserted
    changes.add(.insert, inserted, in: batch.table)
  }

  private func setSubclassValues(
    of record: Record, in hierarchy: ClassHierarchy, _ values: inout [StoreValue]
  )
    throws
  {
    for index in hierarchy.root.properties.count..<values.count { values[index] = .null }
    for attribute in record.type.attributes where !attribute.isInRoot {
      values[hierarchy.index(of: attribute)] = try record[attribute].valueToSave()
    }
    values[values.count - 1] = .integer(Int64(hierarchy.number(of: record.type) ?? 0))
  }

  private func hasUpdates(in table: Table) -> Bool {
    plan.pending.batch(of: table.type)?.edited.isEmpty == false
      || written.displacedRows[table.type] != nil
      || !plan.merges.isEmpty
  }

  /// Writes the changed columns of the rows that are edited, merged into or displaced.
  ///
  /// - Parameters:
  ///   - table: The rows' table.
  ///   - upserts: For each row that is merged into, the attributes that get another value.
  private mutating func update(_ table: Table, upserts: [Int64: [AttributeProperty]]) throws {
    let type: _ModelType = table.type
    let batch: PendingModels.Batch? = plan.pending.batch(of: type)
    let columns: [(index: Int, column: LinkWriter.Column)] = linkColumns(of: table)
    let relinked: [(index: Int, rows: Set<Int64>)] = relinkedRows(in: table)
    let deleted: Set<Int64> = written.deletedRows[type] ?? []
    var others: Set<Int64> = links.displacedRows[type] ?? []
    others.formUnion(plan.merges.newcomers[type]?.keys.compactMap(\.storedKey) ?? [])
    let vacated: Set<Int64> = Set(
      plan.assumptions.freeKeys.filter { $0.table === table }.flatMap(\.occupants).map(\.key))
    var updated: [Int64] = []
    var properties: [Int] = []
    var values: [StoreValue] = []
    var changed: [Int] = []

    func update(_ key: Int64, edited record: Record?) throws {
      if deleted.contains(key) { return }
      properties.removeAll(keepingCapacity: true)
      values.removeAll(keepingCapacity: true)
      changed.removeAll(keepingCapacity: true)
      if let offset = plan.merges.source(of: .stored(key), type), let source = batch?.new[offset] {
        let differing: [AttributeProperty] = upserts[key] ?? []
        for attribute in differing { changed.append(table.index(of: attribute)) }
        for attribute in vacated.contains(key) ? source.type.attributes : differing {
          properties.append(table.index(of: attribute))
          values.append(try source[attribute].valueToSave())
        }
      } else if let record {
        for original in record.state.baseline.originals {
          properties.append(table.index(of: original.attribute))
          values.append(try record[original.attribute].valueToSave())
        }
        changed += properties
      }
      for (index, rows) in relinked where rows.contains(key) { changed.append(index) }
      if !changed.isEmpty { changes.addUpdate(of: key, in: table, properties: changed) }
      for (index, column) in columns {
        guard let target = column.stored[key] else { continue }
        properties.append(index)
        values.append(target)
      }
      updated.append(key)
      if properties.isEmpty { return }
      try writer.update(key, in: table.entity, properties: properties, values: values)
    }

    for (key, record) in zip(batch?.editedKeys ?? [], batch?.edited ?? []) {
      if !others.isEmpty { others.remove(key) }
      try update(key, edited: record)
    }
    for key in others.sorted() { try update(key, edited: nil) }
    if !updated.isEmpty { written.updatedRows[type] = updated }
  }

  private func linkColumns(of table: Table) -> [(index: Int, column: LinkWriter.Column)] {
    table.relationships.compactMap { relationship in
      links.columns[relationship].map { (table.index(of: relationship), $0) }
    }
  }

  /// For each relationship, the stored rows that gain, lose or move a member there.
  private func relinkedRows(in table: Table) -> [(index: Int, rows: Set<Int64>)] {
    table.relationships.compactMap { relationship in
      let facts: LinkChanges.Facts = plan.links[relationship]
      var rows: Set<Int64> = links.displaced[relationship] ?? []
      rows.formUnion([facts.linked, facts.unlinked].joined().lazy.compactMap(\.owner.storedKey))
      for edit in plan.listEdits where edit.relationship === relationship && !edit.members.isEmpty {
        if let key = edit.owner.storedKey { rows.insert(key) }
      }
      return rows.isEmpty ? nil : (table.index(of: relationship), rows)
    }
  }

  /// The rows that link to a deleted one, and may not be valid without that.
  private func rowsLosingNeededLinks() throws -> [_ModelType: [Int64]] {
    var rows: [_ModelType: [Int64]] = [:]
    for (type, keys) in written.deletedRows {
      for relationship in stores.relationships(to: type)
      where relationship.isRequired || relationship.minimumCount > 0 {
        let table: Table = try stores.requireTable(of: relationship.owner)
        rows[table.type, default: []] += try writer.keys(
          StoreQuery(
            entity: table.entity, filter: stores.reaching(Array(keys), through: [relationship])))
      }
    }
    return rows
  }
}
