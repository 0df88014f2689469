import QuireStore

/// Brings a context's models up to date with other contexts' saves, keeping its unsaved edits.
struct Refresher {
  /// Ends work that was started on models which turn out to be out of date.
  private struct StaleModels: Error {}

  let inbox: ChangeInbox
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
    inbox = tracker.stores.broadcaster.makeInbox()
  }

  /// Takes in all that has been saved elsewhere.
  ///
  /// - Parameters:
  ///   - isWake: Whether to wait for saves that are still telling their own observers.
  ///   - areOwn: Whether they were made on this context's behalf, so that imitation does not hide them.
  func refresh(isWake: Bool = false, areOwn: Bool = false) throws {
    try tracker.perform {
      guard !tracker.session.isWriting, !tracker.isAbandoned else { return }
      // Even with no model in memory: this is also how a store learns that its tables have changed.
      try tracker.stores.broadcaster.readExternalChanges()
      try refresh(inbox.take(isWake: isWake), areOwn: areOwn)
    }
  }

  /// Refreshes, and runs `work`. On a server it saves a round trip by starting `work` at once, and
  /// starting it again if any model was out of date.
  ///
  /// - Parameter work: It passes its argument to `StoreSession.starting`, around its first use of the store.
  func refresh<Result>(before work: (StoreSession.ChangeRead?) throws -> Result) throws -> Result {
    if tracker.stores.isOnServer, !tracker.session.isWriting, !tracker.isAbandoned {
      try tracker.perform { try refresh(inbox.take(isWake: false)) }
      var hasRead: Bool = false
      do {
        let result: Result = try work { reader, index in
          if !hasRead { try queueChangeRead(on: reader, of: index) { hasRead = true } }
        }
        // Otherwise it has had no use for the store, and so has done nothing.
        if hasRead { return result }
      } catch is StaleModels {
        try tracker.perform { try refresh(inbox.take(isWake: false)) }
        return try work(nil)
      }
    }
    try refresh()
    return try work(nil)
  }

  /// Makes the models agree with what the transactions of an `atomically` block see.
  func refreshForBlock() throws {
    try tracker.perform {
      let stores: StoreCoordinator = tracker.stores
      var changes: [Int: ChangeSet] = [:]
      if !stores.isOnServer {
        stores.broadcaster.deliverInTransit(to: inbox)
        try stores.broadcaster.readExternalChanges()
        changes = inbox.take(isWake: false)
      }
      // Where others go on writing, the block reads every row that it may go by, so that a server knows of
      // that. The changes in the inbox may be newer than what it sees, so they stay for later.
      for (index, store) in stores.stores.enumerated() where store.isServer || store.isReadOnly {
        if let newer = changes.updateValue(.everything, forKey: index) { inbox.add([index: newer]) }
      }
      try refresh(changes)
      if let view = tracker.staleView { tracker.registries.flatMap(\.records).forEach(view.reveal) }
    }
  }

  /// Reads again what the context's own commit has changed behind its models: these rows, and the links
  /// that the tracker has marked as stale.
  func refresh(afterWriting rows: [Int: ChangeSet]) throws { try refresh(rows, areOwn: true) }

  /// Has the next refresh read a model's whole row.
  func invalidate(_ record: Record) {
    guard let table = tracker.stores.table(of: record.type) else { return }
    inbox.add([table.storeIndex: ChangeSet([(table.entity, KeyRuns([record.storedKey]), nil)])])
  }

  private func queueChangeRead(
    on reader: any StoreReader, of storeIndex: Int, didRead: @escaping () -> Void
  ) throws {
    var found: ChangeSet = ChangeSet()
    try reader.queueExternalChanges {
      found = $0
      tracker.stores.broadcaster.post(found, from: storeIndex, except: inbox)
    } then: {
      didRead()
      // Another thread's read may have taken a save that ended before this work began.
      guard !concernsModels([storeIndex: found]), !concernsModels(inbox.contents) else {
        inbox.add([storeIndex: found])
        inbox.signal()
        throw StaleModels()
      }
      if found.isEmpty { return }
      // The rows that follow are at least as new as these changes, so only live queries need them.
      for table in tracker.stores.tables {
        guard let keys = found.keys[table.entity] else { continue }
        tracker.send(.rows(keys, of: table.type, changing: table.properties(changedBy: found)))
      }
    }
  }

  private func concernsModels(_ changes: [Int: ChangeSet]) -> Bool {
    !changes.isEmpty
      && tracker.stores.tables.contains { table in
        guard let set = changes[table.storeIndex] else { return false }
        return set.touchesEverything
          || set.keys[table.entity]?.contains {
            tracker.registry(of: table.type).storedRecord(for: $0) != nil
          } == true
      }
  }

  private func refresh(_ externalChanges: [Int: ChangeSet], areOwn: Bool = false) throws {
    let staleLinks: [_ModelType: Set<Int64>] = tracker.takeRowsWithStaleLinks()
    if !externalChanges.isEmpty || !staleLinks.isEmpty {
      do {
        var pass: RefreshPass = RefreshPass(tracker)
        func run() throws { try pass.run(externalChanges: externalChanges, staleLinks: staleLinks) }
        // Stale links alone follow from this context's own work.
        if externalChanges.isEmpty || areOwn { try run() } else { try tracker.performUnseen(run) }
      } catch {
        inbox.add(externalChanges)
        for (type, keys) in staleLinks {
          for key in keys { tracker.markLinksStale(of: key, in: type) }
        }
        throw error
      }
    }
    Deletion(tracker).reviewIfNeeded()
  }
}
