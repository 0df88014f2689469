/// Marks models for deletion, and keeps the marks of a cascade true to the links.
///
/// The marks show the program what the save will do. The save follows the stored links itself.
struct Deletion {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// Marks a model, and all that cascade from it.
  func delete(_ root: Record) {
    let wasLive: Bool = root.isLive
    tracker.mark(root, .explicit)
    guard wasLive else { return }
    cascade(from: [root]) { member in
      guard member.isLive else { return false }
      tracker.mark(member, .cascaded)
      return true
    }
  }

  /// Revives a stored model, but not what it cascaded to.
  func cancel(for record: Record) {
    guard record.isDeleted, record.status == .stored else { return }
    for relationship in record.type.relationships where relationship.deleteRule == .cascade {
      confirmCascade(to: record[relationship].memberRecords)
    }
    tracker.mark(record, .none)
  }

  /// Has models stay deleted, though the model that cascaded to them no longer will.
  func confirmCascade(to members: [Record]) {
    for member in members where member.deletionMark == .cascaded { tracker.mark(member, .explicit) }
  }

  /// Spares the models that have left a deleted one, and marks those that have joined it.
  func reviewIfNeeded() {
    guard tracker.needsCascadeReview else { return }
    let marked: [Record] = tracker.registries.flatMap { $0.pending.filter(\.isDeleted) }
    let roots: [Record] = marked.filter { $0.deletionMark == .explicit }
    var reached: Set<Record> = Set(roots)
    tracker.withoutRecording {
      cascade(from: roots) { member in
        guard member.liveTracker === tracker, reached.insert(member).inserted else { return false }
        tracker.mark(member, .cascaded)
        return true
      }
      for record in marked where !reached.contains(record) { tracker.mark(record, .none) }
    }
    tracker.needsCascadeReview = false
  }

  /// Offers `admit` each model that a cascade leads to, and goes on from those that it takes.
  private func cascade(from roots: [Record], admit: (Record) -> Bool) {
    var wave: [Record] = roots
    while !wave.isEmpty {
      var next: Set<Record> = []
      for (type, records) in Dictionary(grouping: wave, by: \.type) {
        // The save applies the rules again, to the store, so a failure here loses nothing.
        tracker.reportingFailure("Could not load what deleting a \(type.name) affects") {
          for relationship in type.relationships where relationship.deleteRule == .cascade {
            try tracker.loader.load(relationship, of: records)
          }
        }
        for relationship in type.relationships where relationship.deleteRule == .cascade {
          next.formUnion(records.lazy.flatMap { $0[relationship].memberRecords })
        }
      }
      wave = next.sorted { $0.precedes($1) }.filter(admit)
    }
  }
}
