import QuireStore

extension ModelContext {
  /// Posted by every `save()`, with the context as its object.
  public static let willSave: Notification.Name = Notification.Name("ModelContextWillSave")

  /// Posted after a save that changed something. Its user info has arrays of identifiers under the
  /// raw values of `NotificationKey`.
  public static let didSave: Notification.Name = Notification.Name("ModelContextDidSave")

  /// The keys of `didSave`'s user info.
  public enum NotificationKey: String {
    case queryGeneration = "newQueryGeneration"
    case invalidatedAllIdentifiers = "invalidatedAll"
    case insertedIdentifiers = "inserted"
    case updatedIdentifiers = "updated"
    case deletedIdentifiers = "deleted"

    /// Has the save's `DefaultHistoryToken`s, by store identifier, once the program has used the container's
    /// history: by setting an `author`, fetching it or observing it.
    ///
    /// A further case would break the programs that switch over these, so it has a type of its own.
    public static let historyTokens: HistoryKey = HistoryKey()

    /// The type of `historyTokens`.
    public struct HistoryKey: Hashable, Sendable {
      /// The key in the user info.
      public let rawValue: String = "historyTokens"
    }
  }

  /// Writes every pending change in one transaction.
  ///
  /// Observers are told after the commit. An edit that one of them makes stays pending.
  ///
  /// - Throws: If a rule or the store refuses, or if an observer of `willSave` is the caller. Nothing
  ///   is then written, and the changes stay pending.
  public func save() throws {
    scheduler.willUse()
    // The block's own save follows.
    if tracker.session.isInBlock {
      tracker.perform(journal.noteDeferredSave)
      return liveQueries.refresh()
    }
    try announcer.postWillSave(of: self)
    try refresher.refresh { changeRead in
      try commit(isSave: true) { try writeChanges(in: &$0, startingWith: changeRead) }
    }
  }

  /// Runs a block, then saves.
  ///
  /// If the block throws, the unsaved changes that it made are undone, and leave no undo step. Those
  /// from before it stay pending, and a save or batch delete inside it stays done.
  public func transaction(block: () throws -> Void) throws {
    try revertingOnFailure(block)
    try save()
  }

  /// Deletes the stored models that match, at once and by the delete rules. Unsaved insertions
  /// are spared, and so are the models of subclasses unless `includeSubclasses`.
  public func delete<T: PersistentModel>(
    model: T.Type, where predicate: Predicate<T>? = nil, includeSubclasses: Bool = true
  ) throws {
    guard
      let fetch = try withFetch(
        of: batchDescriptor(predicate), includesSubclasses: includeSubclasses, \.self)
    else { return }
    // A block may have to be taken back, so its deletions wait for its save.
    if tracker.session.isInBlock {
      return try tracker.perform { try fetch.models().forEach(delete) }
    }
    try commit(isSave: false) { transaction in
      try transaction.run(in: [fetch.table.storeIndex]) { planner in
        try planner.planDeletion(in: fetch.table, of: fetch.storedKeys)
      }
    }
  }

  /// Takes back the unsaved changes of a block that throws.
  func revertingOnFailure<Result>(_ block: () throws -> Result) rethrows -> Result {
    let mark: Journal.Mark = tracker.perform(journal.beginTransaction)
    defer { tracker.perform(journal.endTransaction) }
    do {
      return try block()
    } catch {
      tracker.perform { journal.revert(to: mark) }
      throw error
    }
  }

  /// Plans and writes every pending change.
  func writeChanges(
    in transaction: inout SaveTransaction, startingWith changeRead: StoreSession.ChangeRead? = nil
  ) throws {
    Deletion(tracker).reviewIfNeeded()
    if undoManager != nil { try journal.savedEffects.loadDeletedModels() }
    let storeIndexes: [Int] = try SaveTransaction.changedStores(of: tracker)
    try tracker.session.starting(with: changeRead) {
      try transaction.run(in: storeIndexes[...]) { planner in
        let plan: SavePlan = try planner.planSave()
        if undoManager != nil { try journal.savedEffects.loadModels(affectedBy: plan) }
        return plan
      }
    }
  }

  /// The way of every write: commit, make the models agree, tell this context's observers, and only
  /// then wake the other contexts.
  func commit(isSave: Bool, _ write: (inout SaveTransaction) throws -> Void) throws {
    var transaction: SaveTransaction = SaveTransaction(tracker)
    var deletedModels: [Record] = []
    var receivers: [ChangeInbox] = []
    defer { for inbox in receivers { inbox.resumeSignals() } }
    try tracker.performOnTrueValues {
      let outcome: Result<Void, any Error> = Result { try write(&transaction) }
      for written in transaction.committed {
        receivers += tracker.stores.broadcaster.deliver(
          written.announcement?.changes ?? ChangeSet(), from: written.plan.storeIndex,
          except: refresher.inbox)
        deletedModels += apply(written)
      }
      tracker.stores.broadcaster.endTransit(by: tracker.session)
      journal.savedEffects.releaseModels()
      if case .failure(let missing as RowsDeletedElsewhere) = outcome {
        Removal(tracker).remove(rows: missing.rows, isExternal: true)
        throw missing.storeError
      }
      try outcome.get()
      if isSave {
        tracker.releaseUnchangedModels()
        journal.didSave()
      }
      tracker.reportingFailure("Could not read what a write has changed") {
        try refresher.refresh(afterWriting: transaction.rowsUpdatedInBulk)
      }
    }
    liveQueries.refresh()
    guard isSave, !transaction.committed.isEmpty else { return }
    announcer.postDidSave(of: self, transaction.committed, deletedModels: deletedModels)
  }

  /// Returns the models that have left the context.
  private func apply(_ written: WrittenPlan) -> [Record] {
    if undoManager != nil {
      tracker.reportingFailure("Could not note an upsert for undo") {
        try journal.savedEffects.noteMerges(of: written.plan)
      }
    }
    let removed: [Record] = PlanApplier(written, to: tracker).apply()
    liveQueries.noteCommit(deleting: Set(written.deletedRows.keys))
    return removed
  }
}
