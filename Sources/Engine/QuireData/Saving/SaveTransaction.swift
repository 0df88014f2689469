import QuireStore

/// Plans and writes to one or more stores. Each store's transaction stays open while the next is
/// written, so that a refusal by any writes nothing.
struct SaveTransaction {
  private let tracker: ChangeTracker
  /// Still to be applied. After an error it is empty, unless a commit itself has failed.
  private(set) var committed: [WrittenPlan] = []

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// By store. The context's own models do not have their new values yet.
  var rowsUpdatedInBulk: [Int: ChangeSet] {
    var rows: [Int: ChangeSet] = [:]
    for written in committed where written.plan.bulkUpdate != nil {
      rows[written.plan.storeIndex] = written.announcement?.changes
    }
    return rows
  }

  /// Drops the plans that were written into transactions which have not been committed after all.
  mutating func keepPlans(of storeIndexes: Set<Int>) {
    committed.removeAll { !storeIndexes.contains($0.plan.storeIndex) }
  }

  /// The stores that have unsaved changes.
  static func changedStores(of tracker: ChangeTracker) throws -> [Int] {
    var types: [_ModelType] = []
    for registry in tracker.registries where !registry.pending.isEmpty {
      for type in [registry.type] + registry.subclasses
      where registry.pending.contains(where: { $0.type === type && $0.hasChanges }) {
        types.append(type)
      }
    }
    if let type = types.first, tracker.stores.tables.isEmpty {
      throw SwiftDataError.missingModelContext.saying(
        "There is no container to save \(type.name) in. Attach one with .modelContainer(for:).")
    }
    let indexes: [Int] = try types.map { try tracker.stores.requireTable(of: $0).storeIndex }
    return indexes.count == 1 ? indexes : Set(indexes).sorted()
  }

  mutating func run(in storeIndexes: ArraySlice<Int>, makePlan: (SavePlanner) throws -> SavePlan)
    throws
  {
    // When an outer store retries, the inner ones have committed already.
    guard let index = storeIndexes.first,
      !committed.contains(where: { $0.plan.storeIndex == index })
    else { return }
    let tracker: ChangeTracker = tracker
    let written: WrittenPlan = try tracker.session.write(to: index) { writer in
      let plan: SavePlan = try makePlan(SavePlanner(tracker, storeIndex: index, writer: writer))
      let written: WrittenPlan = try PlanWriter.write(
        plan, to: writer, stores: tracker.stores, author: tracker.session.author)
      try run(in: storeIndexes.dropFirst(), makePlan: makePlan)
      tracker.stores.broadcaster.noteInTransit(written.announcement, to: index, by: tracker.session)
      return written
    }
    committed.insert(written, at: 0)
  }
}
