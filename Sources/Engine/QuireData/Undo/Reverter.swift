import QuireStore

/// Takes edits back. Doing so is itself an edit, and is recorded, which is all that redo needs.
struct Reverter {
  private let tracker: ChangeTracker
  private let links: LinkReverter

  init(_ tracker: ChangeTracker, _ savedEffects: SavedEffects) {
    self.tracker = tracker
    links = LinkReverter(tracker: tracker, savedEffects: savedEffects)
  }

  /// Latest first.
  func revert(_ entries: [Journal.Entry]) {
    for entry in entries.reversed() { revert(entry) }
  }

  private func revert(_ entry: Journal.Entry) {
    switch entry.edit {
    case .attribute(let field, let former):
      assign([field.attribute: former], to: field.record.resolved)
    case .relationship(let edit):
      links.revert(edit)
    case .insertion(let record):
      if let upsert = entry.upsert, upsert.merge != nil {
        unmerge(upsert, from: record.resolved)
      } else {
        withdraw(record.resolved)
      }
    case .cancelledInsertion(let record) where record.status == .unmanaged:
      tracker.register(record)
    case .cancelledInsertion(let record):
      revive(record, from: entry.tombstone)
    case .deletionMark(let record, let former) where record.resolved.liveTracker === tracker:
      mark(record.resolved, former)
    case .deletionMark(let record, .none):
      revive(record.resolved, from: entry.tombstone)
    case .deletionMark:
      break
    }
  }

  private func assign(_ values: [AttributeProperty: StoreValue], to record: Record) {
    // The model may have moved on to another container.
    guard record.tracker == nil || record.tracker === tracker else { return }
    tracker.reportingFailure("Could not restore a \(record.type.name)") {
      try replaceConstants(of: record, with: values.filter(\.key.isConstant))
      for (attribute, value) in values where !attribute.isConstant {
        try record.resolved[attribute].revert(to: value)
      }
    }
  }

  /// Nothing writes a `let`, so a new instance takes the row.
  private func replaceConstants(of record: Record, with values: [AttributeProperty: StoreValue])
    throws
  {
    let changed: [AttributeProperty: StoreValue] = try values.filter {
      try !record[$0.key].requireValue().isIdentical(to: $0.value)
    }
    guard !changed.isEmpty, record.state.lifecycle.isManaged, record.key.stored != nil else {
      return
    }
    let successor: Record = try record.successor(constants: changed)
    let wasPending: Bool = record.isPending
    Succession(tracker).replace(record, with: successor)
    if wasPending { tracker.registry(of: record.type).prunePending() }
    try LinkRepair(tracker).repairLinks(toPredecessorOf: successor)
    for (constant, value) in changed {
      successor[constant].noteEdit(from: try record[constant].value(), to: value)
    }
  }

  // MARK: Insertions and deletions

  private func withdraw(_ record: Record) {
    guard record.liveTracker === tracker else { return }
    if record.status == .inserted, record.key.stored == nil {
      tracker.unregister(record)
    } else {
      mark(record, .explicit)
    }
  }

  private func mark(_ record: Record, _ mark: ModelLifecycle.DeletionMark) {
    tracker.mark(record, mark)
    tracker.needsCascadeReview = true
  }

  /// Inserts a model whose deletion has been saved, with its key, its links and its dependents.
  private func revive(_ root: Record, from tombstone: Tombstone?) {
    var waiting: [(record: Record, tombstone: Tombstone)] = tombstone.map { [(root, $0)] } ?? []
    while let (record, tombstone) = waiting.popLast() {
      // Another context's undo may have brought the row back first.
      guard
        record.status == .unmanaged || (record.status == .rowDeleted && record.tracker === tracker),
        tracker.registry(of: record.type).record(for: record.key) == nil
      else { continue }
      tracker.register(record, keepingKey: true)
      for link in exchange(&tombstone.links, with: []) {
        links.unlinkDeletedModels(blocking: link)
        // Deleting the model again breaks the link again, so it needs no entry of its own.
        tracker.withoutRecording { links.restore(link) }
      }
      waiting += exchange(&tombstone.dependents, with: [])
    }
  }

  /// Takes out of a row what a newcomer brought to it.
  private func unmerge(_ reversal: UpsertReversal, from record: Record) {
    guard record.liveTracker === tracker,
      let (former, newcomer) = exchange(&reversal.merge, with: nil)
    else { return }
    for relationship in record.type.relationships {
      links.unmerge(
        record[relationship], brought: newcomer.members[relationship] ?? [],
        former: former.members[relationship] ?? [])
    }
    for link in reversal.sharedLinks { links.restore(link) }
    for (child, tombstone) in exchange(&reversal.replacedChildren.dependents, with: []) {
      revive(child, from: tombstone)
    }
    assign(former.values, to: record)
  }
}
