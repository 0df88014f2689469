import QuireStore

extension ModelContext {
  /// Runs a block and saves, in one serializable transaction.
  package func runAtomically<Value>(_ block: () throws -> Value) throws -> Value {
    if tracker.session.isInBlock { return try revertingOnFailure(block) }
    let mark: Journal.Mark = tracker.perform(journal.beginTransaction)
    var save: SaveTransaction = SaveTransaction(tracker)
    var committed: Set<Int> = []
    var isHeld: Bool = false
    // Between a plan and its application, no observer may be called and change a model.
    func hold(_ holds: Bool) {
      guard exchange(&isHeld, with: holds) != holds else { return }
      if holds { tracker.operations.begin() } else { tracker.operations.end() }
    }

    let outcome: Result<Value, any Error> = Result {
      try tracker.session.runBlock(committed: &committed) {
        save = SaveTransaction(tracker)
        hold(false)
        tracker.perform { journal.revert(to: mark) }
        try refresher.refreshForBlock()
        let value: Value = try block()
        try announcer.postWillSave(of: self)
        hold(true)
        try tracker.performOnTrueValues { try writeChanges(in: &save) }
        return value
      }
    }

    hold(true)
    save.keepPlans(of: committed)
    if case .failure = outcome, save.committed.isEmpty { journal.revert(to: mark) }
    journal.endTransaction()
    try commit(isSave: true) { transaction in
      // The commit's own operation has taken over.
      hold(false)
      transaction = save
      _ = try outcome.get()
    }
    return try outcome.get()
  }
}
