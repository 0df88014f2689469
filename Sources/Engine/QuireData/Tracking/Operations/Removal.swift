/// Takes models out of their context once their rows have been deleted, here or elsewhere.
struct Removal {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// Ends the life of models, and breaks all links to and from them.
  ///
  /// - Parameters:
  ///   - rows: The keys of the deleted rows, in memory or not.
  ///   - insertedThenDeleted: Models that never got a row.
  ///   - isExternal: Whether another context deleted them.
  ///   - linkedOwners: At least the models that were linked to them, in the store or by the saved changes, if
  ///     those are known.
  /// - Returns: The models that were in memory.
  @discardableResult
  func remove(
    rows: [_ModelType: Set<Int64>], insertedThenDeleted: [Record] = [], isExternal: Bool,
    linkedOwners: @autoclosure () -> [Record]? = nil
  ) -> [Record] {
    if rows.isEmpty, insertedThenDeleted.isEmpty { return [] }
    var removed: [Record] = insertedThenDeleted
    for (type, keys) in rows {
      removed += keys.sorted().compactMap(tracker.registry(of: type).storedRecord)
    }
    for record in removed where record.isDeleted { confirmUnsavedCascade(from: record) }
    let pendingTypes: Set<_ModelType> = Set(removed.lazy.filter(\.isPending).map(\.type))
    for record in removed {
      tracker.registry(of: record.type).remove(record)
      record.state.lifecycle.commitDeletion()
      record.resetBaseline()
      record.watchDeletedReads()
      tracker.didRestore(record, nil)
    }
    for type in pendingTypes { tracker.registry(of: type).prunePending() }

    tracker.send(.rowsDeleted(removed))
    if let owners = linkedOwners() {
      LinkRepair(tracker).repairLinks(
        to: removed, deletedRows: rows, among: owners + removed.flatMap(partners),
        isExternal: isExternal)
    } else {
      LinkRepair(tracker).repairLinks(
        to: Set(rows.keys).union(insertedThenDeleted.map(\.type)), deletedRows: rows,
        isExternal: isExternal)
    }
    for record in removed {
      for relationship in record.type.relationships { breakLinks(of: record[relationship]) }
    }
    return removed
  }

  /// The models in memory that it has links to. Their inverses may show links that the store no longer had.
  private func partners(of record: Record) -> [Record] {
    record.type.relationships.flatMap { relationship in
      let target: Record? = tracker.registry(of: relationship.destination).record(
        for: record[relationship].targetKey)
      return record[relationship].memberRecords + (target.map { [$0] } ?? [])
    }
  }

  /// Whoever deleted the row did not know of our unsaved links, so their cascade is still owed.
  private func confirmUnsavedCascade(from record: Record) {
    for relationship in record.type.relationships where relationship.deleteRule == .cascade {
      let linked: [AnyObject] = record[relationship].state?.pendingLinks.linked ?? []
      Deletion(tracker).confirmCascade(to: linked.map { Record($0, relationship.destination) })
      tracker.needsCascadeReview = true
    }
  }

  private func breakLinks(of field: RelationshipField) {
    field.clearTargetKey()
    guard let state = field.state else { return }
    if !state.members.isEmpty { tracker.send(.willBreakLinks(field)) }
    state.assumeLoaded()
    field.replaceModels { _ in nil }
  }
}
