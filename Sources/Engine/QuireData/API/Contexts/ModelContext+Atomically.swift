import QuireStore

extension ModelContext {
  /// Runs a block and saves, in one serializable transaction.
  package func runAtomically<Value>(_ block: () throws -> Value) throws -> Value {
    if tracker.session.isInBlock {
      let value: Value = try revertingOnFailure(block)
      try save()
      return value
    }
    let mark: Journal.Mark = tracker.perform(journal.beginTransaction)
    var written: SaveTransaction = SaveTransaction(tracker)
    let unmanaged: UnmanagedEdits = UnmanagedEdits()
    var committed: Set<Int> = []
    var isHeld: Bool = false
    // Between a plan and its application, no observer may be called and change a model.
    func hold(_ holds: Bool) {
      guard exchange(&isHeld, with: holds) != holds else { return }
      if holds { tracker.operations.begin() } else { tracker.operations.end() }
    }
    func takeBack() {
      tracker.perform {
        journal.revert(to: mark)
        journal.forgetDeferredSave()
        unmanaged.revert()
      }
    }

    let outcome: Result<Value, any Error> = Result {
      try tracker.session.runBlock(committed: &committed) {
        written = SaveTransaction(tracker)
        hold(false)
        takeBack()
        try refresher.refreshForBlock()
        let value: Value = try tracker.session.failingOnUnseenErrors {
          liveQueries.refresh()
          let value: Value = try unmanaged.recording(block)
          try announcer.postWillSave(of: self)
          return value
        }
        hold(true)
        try tracker.performOnTrueValues { try writeChanges(in: &written) }
        return value
      }
    }

    hold(true)
    written.keepPlans(of: committed)
    if case .failure = outcome, written.committed.isEmpty { takeBack() }
    journal.forgetDeferredSave()
    journal.endTransaction()
    try commit(isSave: true) { transaction in
      // The commit's own operation has taken over.
      hold(false)
      transaction = written
      _ = try outcome.get()
    }
    return try outcome.get()
  }
}
