import QuireStore

/// The locks that keep a plan true until its commit, on a store whose writers work side by side.
///
/// A row's columns change only under `edit`. A link is made only under `keep` of both its ends, so a
/// writer with `exclusive` has the row's links to itself once it has read them with locks.
struct RowLocks {
  private let locks: any RowLocking
  private let stores: StoreCoordinator

  /// Nil for the only writer.
  init?(_ writer: any StoreWriter, stores: StoreCoordinator) {
    guard let locks = writer.locks else { return nil }
    (self.locks, self.stores) = (locks, stores)
  }

  /// Locks what the context itself knows to be concerned, all in one order. The plan must have its links.
  func lockPendingRows(of plan: SavePlan, checksConflicts: Bool) throws {
    var wanted: [_ModelType: [Int64: RowLock]] = [:]
    func want(_ lock: RowLock, on key: Int64?, of type: _ModelType) {
      guard let key else { return }
      wanted[type, default: [:]][key] = max(lock, wanted[type]?[key] ?? lock)
    }
    for batch in plan.pending.batches {
      let isBounded: Bool = batch.table.hasBounds
      for record in batch.edited {
        let lock: RowLock = isBounded ? .rewrite : lock(for: record, checksConflicts)
        want(lock, on: record.storedKey, of: batch.type)
      }
      for (_, key) in batch.revived { want(.edit, on: key, of: batch.type) }
    }
    for (relationship, facts) in plan.links.facts {
      for link in facts.linked {
        want(.keep, on: link.member.storedKey, of: relationship.destination)
      }
      // The two sides are two tables, and the same link may be on its way into them.
      guard relationship.isToMany, relationship.inverse != nil else { continue }
      for link in facts.unlinked {
        want(.exclusive, on: link.owner.storedKey, of: relationship.owner)
      }
    }
    for table in stores.tables {
      guard let rows = wanted[table.type] else { continue }
      for lock in RowLock.allCases.reversed() {
        try locks.lock(rows.compactMap { $1 == lock ? $0 : nil }, in: table.entity, for: lock)
      }
    }
  }

  /// Call before reading the links of rows that are to be deleted.
  func lockForDeletion(_ rows: [PlanRow], of type: _ModelType) throws {
    try locks.lock(
      rows.compactMap(\.storedKey), in: stores.requireTable(of: type).entity, for: .exclusive)
  }

  /// Call before counting the members of rows that a plan has come to touch.
  func lockForCounting(_ rows: [_ModelType: [Int64]], in written: WrittenPlan) throws {
    for table in stores.tables where table.hasBounds {
      let own: [Int64] =
        (written.plan.pending.batch(of: table.type)?.editedKeys ?? [])
        + (written.insertedRows[table.type] ?? [])
      try locks.lock(
        Array(Set(rows[table.type] ?? []).subtracting(own)), in: table.entity, for: .rewrite)
    }
  }

  /// Writers that only add members to a list, or take them out, do not wait for each other.
  private func lock(for record: Record, _ checksConflicts: Bool) -> RowLock {
    var lock: RowLock = record.state.baseline.originals.isEmpty ? .keep : .edit
    for field in record.type.relationships.lazy.map({ record[$0] }) where field.isEdited {
      guard field.relationship.isToMany, let state = field.state else {
        lock = .edit
        continue
      }
      if checksConflicts, field.isLoaded { return .rewrite }
      if state.membersToPlace.count > state.pendingLinks.linked.count { lock = .edit }
    }
    return lock
  }
}

extension Table {
  /// Whether a relationship has a minimum or a maximum count.
  fileprivate var hasBounds: Bool {
    relationships.contains { $0.minimumCount > 0 || $0.maximumCount > 0 }
  }
}

extension StoreWriter {
  /// What it reads stays true until the commit.
  var lockingReader: any RowReader { locks?.reader ?? self }
}
