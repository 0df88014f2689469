import QuireStore

/// Makes a context's models agree with a plan that has been committed.
struct PlanApplier {
  private let tracker: ChangeTracker
  private let written: WrittenPlan

  init(_ written: WrittenPlan, to tracker: ChangeTracker) {
    self.written = written
    self.tracker = tracker
  }

  private var plan: SavePlan { written.plan }

  /// Returns the models that have left the context.
  func apply() -> [Record] {
    var insertedThenDeleted: [Record] = []
    var replacedTypes: Set<_ModelType> = []
    for batch in plan.pending.batches {
      spareUnreachedModels(in: batch)
      _ = tracker.registry(of: batch.type).takePending()
      insertedThenDeleted += commitInsertions(of: batch)
      if commitMerges(of: batch) { replacedTypes.insert(batch.type) }
    }
    for batch in plan.pending.batches {
      let relationships: [RelationshipProperty] = batch.table.relationships
      for record in batch.touched where record.status == .stored {
        record.state.baseline.endEditing()
        for relationship in relationships where record.has(relationship) {
          record[relationship].commit()
        }
      }
    }
    let removed: [Record] = Removal(tracker)
      .remove(
        rows: written.deletedRows, insertedThenDeleted: insertedThenDeleted, isExternal: false,
        linkedOwners: touchedModels)

    // Only a touched model can refer to a newcomer, but any to an instance that had a row.
    if !replacedTypes.isEmpty { LinkRepair(tracker).repairLinks(to: replacedTypes) }
    if !plan.merges.isEmpty || plan.hasStrayMembers {
      for batch in plan.pending.batches { repairLinks(of: batch) }
    }
    for (type, keys) in written.displacedRows {
      for key in keys { tracker.markLinksStale(of: key, in: type) }
      tracker.send(.rows(Array(keys), of: type))
    }
    if let imitation = tracker.stores.imitation { shuffleLists(by: imitation) }
    return removed
  }

  /// The models in memory that were saved, or whose rows the store says have changed. Nil if those are too many.
  private var touchedModels: [Record]? {
    guard plan.merges.isEmpty, let changes = written.announcement?.changes,
      !changes.touchesEverything
    else {
      return nil
    }
    return plan.pending.batches.flatMap(\.touched)
      + tracker.stores.tables.filter { $0.storeIndex == plan.storeIndex }.flatMap { table in
        changes.keys[table.entity]?.compactMap(tracker.registry(of: table.type).storedRecord) ?? []
      }
  }

  private func shuffleLists(by imitation: Imitation) {
    for record in plan.pending.batches.flatMap(\.touched) where record.status == .stored {
      for relationship in record.type.relationships { record[relationship].shuffle(by: imitation) }
    }
  }

  /// Another context moved these away between the last refresh and the write.
  private func spareUnreachedModels(in batch: PendingModels.Batch) {
    for row in batch.cascaded where plan.deletions[batch.type]?.contains(row) != true {
      guard let record = plan.pending.record(for: row, of: batch.type) else { continue }
      record.state.lifecycle.mark(.none)
      tracker.didRestore(record, nil)
    }
  }

  /// Returns the models that got no row.
  private func commitInsertions(of batch: PendingModels.Batch) -> [Record] {
    let registry: EntityRegistry = tracker.registry(of: batch.type)
    let hasMerges: Bool = plan.merges.newcomers[batch.type] != nil
    var insertedThenDeleted: [Record] = []
    for (offset, key) in (plan.newKeys[batch.type] ?? []).enumerated() {
      if key == .none {
        insertedThenDeleted.append(batch.new[offset])
      } else if !hasMerges || !plan.merges.isNewcomer(.new(offset), of: batch.type) {
        commitInsertion(of: batch.new[offset], as: key, in: registry)
      }
    }
    return insertedThenDeleted
  }

  @inline(__always)
  private func commitInsertion(of record: Record, as key: RowKey, in registry: EntityRegistry) {
    registry.remove(record)
    if record.key.isTemporary { tracker.stores.permanentKeys[record.key] = key }
    record.state.lifecycle.commitInsertion(as: key)
    registry.add(record)
  }

  /// Returns whether any instance had to give up its row.
  private func commitMerges(of batch: PendingModels.Batch) -> Bool {
    let registry: EntityRegistry = tracker.registry(of: batch.type)
    var isAnyReplaced: Bool = false
    // In the order of insertion, which is also how the models lie in memory.
    for (row, offsets) in plan.merges.newcomers[batch.type]?.sorted(by: {
      $0.value[0] < $1.value[0]
    }) ?? [] {
      guard let key = plan.key(of: row, in: batch.type),
        let source = plan.merges.source(of: row, batch.type).map({ batch.new[$0] })
      else { continue }
      // The instance that has the row keeps it, unless its constants are no longer the row's.
      let incumbent: Record? = plan.pending.record(for: row, of: batch.type)
      let holder: Record =
        incumbent.flatMap { takeValues(from: source, into: $0) ? $0 : nil } ?? source
      if holder.status == .inserted { commitInsertion(of: holder, as: .stored(key), in: registry) }
      if let incumbent, incumbent != holder {
        Succession(tracker).forward(incumbent, to: holder)
        isAnyReplaced = true
      }
      for newcomer in offsets.map({ batch.new[$0] }) where newcomer != holder {
        Succession(tracker).forward(newcomer, to: holder)
      }
      // Its order among other models, and its links, are now the row's.
      holder.resetBaseline()
      tracker.didRestore(holder, nil)
      if !holder.type.relationships.isEmpty { tracker.markLinksStale(of: key, in: batch.type) }
    }
    return isAnyReplaced
  }

  /// Returns false if the model cannot take them all.
  private func takeValues(from source: Record, into record: Record) -> Bool {
    do {
      guard try record.hasSameConstants(as: source) else { return false }
      for attribute in record.type.attributes where !attribute.isConstant {
        try record[attribute].restore(source[attribute].requireValue())
      }
      return true
    } catch {
      return false
    }
  }

  /// A merge can drop or reorder links, so the models that had any to a newcomer read theirs again.
  private func repairLinks(of batch: PendingModels.Batch) {
    LinkRepair(tracker).repairLinks(of: batch.touched)
    guard batch.table.relationships.contains(where: plan.merges.affects) else { return }
    for record in batch.touched where record.status == .stored {
      tracker.markLinksStale(of: record.storedKey, in: batch.type)
    }
  }
}
