/// Drops every unsaved change of a context.
struct Rollback {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// - Returns: The models whose constants were edited, by undoing an upsert. Only a refresh can
  ///   restore those.
  func run() -> [Record] {
    tracker.hidingView?.links.loadEditedLists()
    let pending: [Record] = tracker.registries.flatMap { $0.takePending() }
    let unrestored: [Record] = pending.filter { $0.type.constants.contains(where: $0.isEdited) }
    tracker.withoutRecording {
      for record in pending {
        if record.status == .inserted { tracker.unregister(record) } else { restore(record) }
      }
    }
    tracker.needsCascadeReview = false
    tracker.releaseUnchangedModels()
    return unrestored
  }

  private func restore(_ record: Record) {
    for original in record.state.baseline.originals where !original.attribute.isConstant {
      tracker.reportingFailure("Could not restore \(original.attribute)") {
        try record[original.attribute].restore(original.stored)
      }
    }
    // The edit may now be made again, with or without reading the property first.
    for property in record.type.properties where record.isEdited(property) {
      record.forgetRead(of: property)
    }
    record.state.baseline.endEditing()
    for relationship in record.type.relationships { record[relationship].discardEdits() }
    guard record.isDeleted else { return }
    record.state.lifecycle.mark(.none)
    tracker.didRestore(record, nil)
  }
}
