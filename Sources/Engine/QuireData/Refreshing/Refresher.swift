import QuireStore

/// Brings a context's models up to date with other contexts' saves, keeping its unsaved edits.
struct Refresher {
  let inbox: ChangeInbox
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
    inbox = tracker.stores.broadcaster.makeInbox()
  }

  /// Takes in all that has been saved elsewhere.
  ///
  /// - Parameter isWake: Whether to wait for saves that are still telling their own observers.
  func refresh(isWake: Bool = false) throws {
    try tracker.perform {
      guard !tracker.session.isWriting, !tracker.isAbandoned else { return }
      // Even with no model in memory: this is also how a store learns that its tables have changed.
      try tracker.stores.broadcaster.readExternalChanges()
      try refresh(inbox.take(isWake: isWake))
    }
  }

  /// Reads again only the links that the tracker has marked as stale.
  func refreshStaleLinks() throws { try refresh([:]) }

  /// Has the next refresh read a model's whole row.
  func invalidate(_ record: Record) {
    guard let table = tracker.stores.table(of: record.type) else { return }
    var changes: ChangeSet = ChangeSet()
    changes.keys[table.entity] = [record.storedKey]
    inbox.add([table.storeIndex: changes])
  }

  private func refresh(_ externalChanges: [Int: ChangeSet]) throws {
    let staleLinks: [_ModelType: Set<Int64>] = tracker.takeRowsWithStaleLinks()
    if !externalChanges.isEmpty || !staleLinks.isEmpty {
      do {
        var pass: RefreshPass = RefreshPass(tracker)
        func run() throws { try pass.run(externalChanges: externalChanges, staleLinks: staleLinks) }
        // Stale links alone follow from this context's own work.
        if externalChanges.isEmpty { try run() } else { try tracker.performUnseen(run) }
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
