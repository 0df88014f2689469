/// A live query, as its context sees it.
protocol ChangeListener: AnyObject {
  /// `property` is nil for an insertion or a deletion. Returns whether the results may have changed.
  func note(_ record: Record, changed property: Property?) -> Bool

  /// Rows were saved elsewhere. `keys` is nil if they are unknown, and `properties` unless they were only updated.
  func note(rows keys: [Int64]?, of type: _ModelType, changing properties: [Property]?) -> Bool

  /// The context has saved, and deleted rows of these types, loaded or not.
  func noteCommit(deleting types: Set<_ModelType>)

  func refresh()
}

/// A context's live queries. They hear of changes at once, and act on them when the turn ends or
/// the context saves, so that results hold still while code is walking them.
final class LiveQueries: ModelChangeSubscriber {
  private struct Entry {
    weak var listener: (any ChangeListener)?
  }

  private let tracker: ChangeTracker
  private var entries: [Entry] = []
  private var isRefreshScheduled: Bool = false

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  func add(_ listener: any ChangeListener) {
    entries.removeAll { $0.listener == nil }
    entries.append(Entry(listener: listener))
    tracker.subscribe(self)
  }

  func receive(_ change: ModelChange) {
    switch change {
    case .model(let record, let property, _): tell { $0.note(record, changed: property) }
    case .rows(let keys, let type, let properties):
      tell { $0.note(rows: keys, of: type, changing: properties) }
    default: break
    }
  }

  func noteCommit(deleting types: Set<_ModelType>) {
    for entry in entries { entry.listener?.noteCommit(deleting: types) }
  }

  func refresh() {
    tracker.perform(Deletion(tracker).reviewIfNeeded)
    for entry in entries { entry.listener?.refresh() }
  }

  private func tell(_ message: (any ChangeListener) -> Bool) {
    var isAffected: Bool = false
    for entry in entries where entry.listener.map(message) == true { isAffected = true }
    guard isAffected, !isRefreshScheduled else { return }
    isRefreshScheduled = tracker.operations.scheduler.atEndOfTurn { [weak self] in
      guard let self else { return }
      tracker.operations.performInBackground {
        isRefreshScheduled = false
        refresh()
      }
    }
  }
}
