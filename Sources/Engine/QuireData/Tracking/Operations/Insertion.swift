/// Brings models into a context.
struct Insertion {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// Inserts a model, and every model that it leads to.
  func insert(_ root: Record) {
    if root.liveTracker === tracker { return Deletion(tracker).cancel(for: root) }
    guard root.status == .unmanaged || root.status == .rowDeleted else {
      _ = adopt(root)
      return
    }
    tracker.perform {
      tracker.register(root)
      if !root.type.relationships.isEmpty { insertModels(linkedFrom: root) }
    }
  }

  /// This context's instance of a model: the model itself, inserted if need be, or the same row
  /// loaded here.
  @inline(__always)
  func adopt(_ record: Record) -> Record {
    record.liveTracker === tracker ? record : adoptForeign(record)
  }

  private func adoptForeign(_ record: Record) -> Record {
    if record.state.lifecycle.isManaged {
      if let own = try? tracker.loader.record(for: record.identifier) { return own }
      precondition(
        Transfer(to: tracker).detach(record),
        """
        A \(record.type.name) of another context was inserted or linked here, and this context's \
        store does not have it. Save it first, or make a new model with its values.
        """)
    }
    insert(record.resolved)
    return record.resolved
  }

  private func insertModels(linkedFrom root: Record) {
    // A list rather than recursion: chains can be long.
    var inserted: [Record] = [root]
    var next: Int = 0
    while next < inserted.count {
      let record: Record = inserted[next]
      next += 1
      for relationship in record.type.relationships {
        for member in record[relationship].memberRecords where member.status == .unmanaged {
          tracker.register(member)
          inserted.append(member)
        }
      }
    }
    for record in inserted {
      for relationship in record.type.relationships where record[relationship].state != nil {
        LinkEditor(record[relationship]).syncInverse()
      }
    }
  }
}
