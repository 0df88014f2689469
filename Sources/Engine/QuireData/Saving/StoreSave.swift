import QuireStore

/// One store's part of a save: written inside a transaction, then settled in memory once that has
/// committed. Until then the models keep their changes.
final class StoreSave {
  let storeIndex: Int
  let graph: ObjectGraph
  private let checksConflicts: Bool
  private(set) var batches: [Batch] = []
  private(set) var deletedRows: [_ModelType: Set<Int64>] = [:]
  private(set) var changes: ChangeSet = ChangeSet()
  /// Rows that this save needs, and that have been deleted elsewhere.
  var missingRows: [_ModelType: Set<Int64>] = [:]
  var isCommitted: Bool = false

  private var upserts: Upserts?
  private var mark: Int?
  /// For each batch, the keys that its inserted models had before they got their rows'.
  private var formerKeys: [[Int64]] = []

  init(storeIndex: Int, graph: ObjectGraph, checksConflicts: Bool) {
    self.storeIndex = storeIndex
    self.graph = graph
    self.checksConflicts = checksConflicts
  }

  private var extents: [(extent: Extent, table: Table)] {
    graph.extents.compactMap { extent in
      extent.table.flatMap {
        $0.storeIndex == storeIndex && !extent.pending.isEmpty ? (extent, $0) : nil
      }
    }
  }

  func write(with writer: any StoreWriter) throws {
    takeBack()
    gather()
    try verifyRows(with: writer, checksConflicts: checksConflicts)
    if batches.contains(where: { !$0.table.uniqueKeys.isEmpty }) {
      mark = graph.journal.begin()
      upserts = try Upserts(resolvingIn: extents.map(\.table), graph: graph, writer: writer)
      if upserts?.merges.isEmpty == false { gather() }
    }
    try checkStillborn()
    try assignKeys(with: writer)

    let rows: RowWriter = try RowWriter(batches, writer: writer)
    try upserts?.vacateKeys(with: writer)
    try rows.write()
    var deletion: Deletion = Deletion(stores: graph.stores, writer: writer)
    try deletion.delete(
      Dictionary(uniqueKeysWithValues: batches.map { ($0.table.type, $0.deleted.map(\.key)) }))
    deletedRows = deletion.rows

    changes = deletion.changes
    var touched: [_ModelType: [Int64]] = deletion.referrers
    for batch in batches where !batch.inserted.isEmpty || !batch.updated.isEmpty {
      let keys: [Int64] = batch.inserted.map(\.key) + batch.updatedKeys
      changes.keys[batch.table.entity, default: []] += keys
      touched[batch.table.type, default: []] += keys
    }
    try Validation.checkRelationships(of: touched, stores: graph.stores, reader: writer)
    try writer.announce(changes)
  }

  /// Undoes what an attempt that did not commit has done to the models.
  func takeBack() {
    for (batch, keys) in zip(batches, formerKeys) {
      for (record, key) in zip(batch.inserted, keys) { record.state.key = key }
    }
    if let mark {
      graph.journal.revert(to: mark)
      graph.journal.end()
    }
    (formerKeys, mark, upserts) = ([], nil, nil)
  }

  /// Makes the models agree with what has been committed.
  func settle() {
    if mark != nil { graph.journal.end() }
    for (batch, keys) in zip(batches, formerKeys) {
      let extent: Extent = graph.extent(of: batch.table.type)
      for (record, former) in zip(batch.inserted, keys) {
        if former < 0 {
          extent.loaded.remove(former)
          graph.stores.notePermanentKey(record.key, for: former)
        }
        extent.loaded.insert(record.object, for: record.key)
        record.state.status = .stored
      }
    }
    for (extent, _) in extents {
      for record in extent.takePending() where record.status == .stored { settle(record) }
    }
    let stillborn: [Record] = batches.flatMap(\.stillborn)
    if !deletedRows.isEmpty || !stillborn.isEmpty {
      graph.remove(rows: deletedRows, unsaved: stillborn)
    }
    upserts?.settle()
  }

  @inline(__always)
  private func settle(_ record: Record) {
    record.state.extra = .none
    for relationship in record.type.relationships {
      guard let links = record[relationship].links else { continue }
      links.saved = nil
      if !relationship.isToMany {
        record[relationship].key =
          links.isLoaded ? record.targetKey(relationship) ?? 0 : record[relationship].key
        links.isNil = false
      } else if !links.isLoaded {
        record[relationship].links = nil
      } else {
        if links.isNil { record.withMutation(relationship.slot) { links.isNil = false } }
        if links.hasRepeats { record.restore(links.members.withoutRepeats, to: relationship) }
      }
    }
  }

  private func gather() {
    batches = extents.map { extent, table in Batch(extent.pending, in: table) }
  }

  private func assignKeys(with writer: any StoreWriter) throws {
    formerKeys = batches.map { $0.inserted.map(\.key) }
    for batch in batches {
      let count: Int = batch.inserted.count { $0.key <= 0 }
      guard count > 0 else { continue }
      var next: Int64 = try writer.reserveKeys(count, in: batch.table.entity)
      for record in batch.inserted where record.key <= 0 {
        record.state.key = next
        next += 1
      }
    }
  }

  /// These never reach the store, where the delete rules are otherwise checked.
  private func checkStillborn() throws {
    for record in batches.flatMap(\.stillborn) {
      for relationship in record.type.relationships
      where relationship.deleteRule == .deny
        && record.members(relationship).contains(where: \.isLive)
      {
        throw Validation.denial(by: relationship)
      }
    }
  }
}

extension Record {
  /// The key of the row that a loaded to-one relationship will point to once saved.
  func targetKey(_ relationship: RelationshipProperty) -> Int64? {
    self[relationship].links?.members.first.flatMap { Record($0, relationship.destination).rowKey }
  }

  /// Nil unless the model has a row, or is getting one in the save under way.
  var rowKey: Int64? { status == .stored || (status == .inserted && !isDeleted) ? key : nil }
}
