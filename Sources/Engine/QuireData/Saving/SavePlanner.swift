import QuireStore

/// Reads a context's pending models and the store, and returns a plan. It changes no model and no
/// row, and only takes the locks, keys and list positions that the plan needs.
struct SavePlanner {
  private let tracker: ChangeTracker
  private let storeIndex: Int
  private let writer: any StoreWriter
  private let reader: any RowReader
  private let locks: RowLocks?

  init(_ tracker: ChangeTracker, storeIndex: Int, writer: any StoreWriter) {
    self.tracker = tracker
    self.storeIndex = storeIndex
    self.writer = writer
    (reader, locks) = (writer.lockingReader, RowLocks(writer, stores: tracker.stores))
  }

  private var stores: StoreCoordinator { tracker.stores }

  /// The plan that saves every pending change of this store.
  func planSave() throws -> SavePlan {
    var plan: SavePlan = try pendingChanges()
    try locks?.lockPendingRows(of: plan, checksConflicts: tracker.checksConflicts)
    for batch in plan.pending.batches {
      try writer.expectKeys(batch.new.count, in: batch.table.entity)
    }
    try writer.expectPositions(plan.links.expectedPositionCount)
    var links: PlannedLinks = PlannedLinks(plan.links, stores: stores, reader: reader)
    try planDeletions(in: &plan, links: links)
    plan.assumptions = Assumptions(of: plan, checksConflicts: tracker.checksConflicts)
    try plan.assumptions.verify(with: writer, stores: stores)

    let upserts: UpsertPlanner = try UpsertPlanner(plan, stores: stores, writer: writer)
    (plan.merges, plan.assumptions.freeKeys) = (upserts.merges, upserts.freeKeys)
    var redundant: [RelationshipProperty: Set<Link>] = [:]
    if !plan.merges.isEmpty {
      let unmerged: PlannedLinks = links
      redundant = try redundantLinks(in: plan, links: unmerged)
      plan.links = plan.links.merging(plan.merges, in: plan.pending)
      for (relationship, stored) in redundant where relationship.isToMany {
        plan.links.dropLinks(stored, of: relationship)
      }
      links = PlannedLinks(plan.links, stores: stores, reader: reader)
      try deleteReplacedChildren(in: &plan, before: unmerged, after: links)
    }
    try DeleteRules(links: links, locks: locks).checkDenials(of: plan.deletions)

    let lists: ListPlanner = ListPlanner(plan, redundantLinks: redundant)
    plan.listEdits = lists.edits
    plan.hasStrayMembers = lists.hasStrayMembers || plan.links.hasStrayMembers
    if !plan.listEdits.isEmpty {
      try PositionPlanner(links: links, writer: writer).place(in: &plan)
    }
    for batch in plan.pending.batches where !batch.new.isEmpty {
      plan.newKeys[batch.type] = try keys(for: batch, in: plan)
    }
    return plan
  }

  /// The upserts that a save would make now. It throws if an edit takes another row's unique key.
  func planMerges() throws -> Merges {
    var plan: SavePlan = try pendingChanges()
    try planDeletions(in: &plan, links: PlannedLinks(plan.links, stores: stores, reader: reader))
    return try UpsertPlanner(plan, stores: stores, writer: writer).merges
  }

  /// The plan that deletes some rows by the delete rules, and leaves unsaved changes alone.
  func planDeletion(in table: Table, of matches: () throws -> [Int64]) throws -> SavePlan {
    var keys: [Int64] = try matches()
    if let locks, !keys.isEmpty {
      // A row that another writer was editing may match no longer.
      try locks.lockForDeletion(keys.map(PlanRow.stored), of: table.type)
      keys = try matches().filter(Set(keys).contains)
    }
    var plan: SavePlan = SavePlan(
      storeIndex: storeIndex, pending: try PendingModels([], of: tracker))
    let rules: DeleteRules = DeleteRules(
      links: PlannedLinks(plan.links, stores: stores, reader: reader), locks: locks)
    try rules.cascade(from: keys.map(PlanRow.stored), of: table.type, into: &plan.deletions)
    try rules.checkDenials(of: plan.deletions)
    return plan
  }

  /// The plan that changes one attribute of some rows, and leaves unsaved changes alone.
  func plan<Model>(_ update: BulkUpdate, ofMatchesOf fetch: Fetch<Model>) throws -> SavePlan {
    var update: BulkUpdate = update
    var locked: Set<Int64>?
    if let locks = writer.locks {
      // A row that another writer was editing may match no longer.
      let keys: [Int64] = try fetch.storedKeys()
      try locks.lock(keys, in: fetch.table.entity, for: .edit)
      locked = Set(keys)
    }
    func include(_ row: any StoreRow) throws {
      if try locked?.contains(row.key()) != false { try update.include(row) }
    }
    let columns: [Int] = update.columns
    if try !fetch.visitRows(properties: columns, include) {
      try writer.fetch(
        StoreQuery(entity: fetch.table.entity, keys: fetch.storedKeys()), properties: columns,
        visit: include)
    }
    var plan: SavePlan = SavePlan(
      storeIndex: storeIndex, pending: try PendingModels([], of: tracker))
    plan.bulkUpdate = update
    return plan
  }

  private func pendingChanges() throws -> SavePlan {
    let registries: [EntityRegistry] = tracker.registries.filter {
      !$0.pending.isEmpty && stores.table(of: $0.type)?.storeIndex == storeIndex
    }
    var plan: SavePlan = SavePlan(
      storeIndex: storeIndex, pending: try PendingModels(registries, of: tracker))
    plan.links = LinkChanges(in: plan.pending)
    return plan
  }

  /// A model that a cascade marked in memory is spared unless the cascade reaches it here too.
  private func planDeletions(in plan: inout SavePlan, links: PlannedLinks) throws {
    let rules: DeleteRules = DeleteRules(links: links, locks: locks)
    for batch in plan.pending.batches where !batch.deleted.isEmpty {
      try rules.cascade(from: batch.deleted, of: batch.type, into: &plan.deletions)
    }
    for batch in plan.pending.batches where !batch.cascaded.isEmpty {
      let spared: [Int64] = batch.cascaded.filter {
        plan.deletions[batch.type]?.contains($0) != true
      }
      .compactMap(\.storedKey)
      let deletedElsewhere: Set<Int64> = try writer.missingKeys(among: spared, in: batch.table)
      try rules.cascade(
        from: deletedElsewhere.map(PlanRow.stored), of: batch.type, into: &plan.deletions)
    }
  }

  /// The newcomers' links that their survivors have in the store, and keep.
  private func redundantLinks(in plan: SavePlan, links: PlannedLinks) throws
    -> [RelationshipProperty: Set<Link>]
  {
    var redundant: [RelationshipProperty: Set<Link>] = [:]
    for (relationship, facts) in plan.links.facts where plan.merges.affects(relationship) {
      let moved: Set<Link> = Set(facts.linked.map { plan.merges.link($0, of: relationship) })
        .subtracting(facts.linked)
      let stored: [Link] = try links.storedLinks(
        of: relationship, owners: Array(Set(moved.map(\.owner))))
      redundant[relationship] = moved.intersection(stored).filter {
        !links.breaks($0, of: relationship)
      }
    }
    return redundant
  }

  /// A child that its parent owns, and that cannot exist without one, goes when an upsert replaces it.
  private func deleteReplacedChildren(
    in plan: inout SavePlan, before: PlannedLinks, after: PlannedLinks
  ) throws {
    for (type, groups) in plan.merges.newcomers {
      for relationship in stores.relationships(from: type)
      where !relationship.isToMany && relationship.deleteRule == .cascade {
        guard let inverse = relationship.inverse, inverse.isRequired else { continue }
        let parents: [PlanRow] = groups.flatMap { [$0] + $1.map(PlanRow.new) }
        let former: Set<Link> = Set(
          try before.links(of: relationship, owners: parents).map {
            plan.merges.link($0, of: relationship)
          })
        let kept: Set<PlanRow> = Set(
          try after.links(of: inverse, owners: former.map(\.member)).map(\.owner))
        let replaced: [Link] = former.filter { !kept.contains($0.member) }
        for link in replaced {
          guard let source = plan.merges.source(of: link.owner, type),
            let newcomer = plan.pending.record(for: .new(source), of: type)
          else { continue }
          plan.merges.replaced.append((inverse.owner, link.member, newcomer))
        }
        try DeleteRules(links: after, locks: locks)
          .cascade(from: replaced.map(\.member), of: inverse.owner, into: &plan.deletions)
      }
    }
  }

  private func keys(for batch: PendingModels.Batch, in plan: SavePlan) throws -> [RowKey] {
    let deleted: Set<PlanRow> = plan.deletions[batch.type] ?? []
    var keys: [RowKey] = Array(repeating: .none, count: batch.new.count)
    for (offset, key) in batch.revived where !deleted.contains(.new(offset)) {
      keys[offset] = .stored(key)
    }
    let inserted: [Int] = keys.indices.filter {
      keys[$0] == .none && !deleted.contains(.new($0))
        && !plan.merges.isNewcomer(.new($0), of: batch.type)
    }
    if !inserted.isEmpty {
      let reserved: KeyRuns = try writer.reserveKeys(inserted.count, in: batch.table.entity)
      var rank: Int = 0
      for run in reserved.runs {
        for key in run {
          keys[inserted[rank]] = .stored(key)
          rank += 1
        }
      }
    }
    for (survivor, newcomers) in plan.merges.newcomers[batch.type] ?? [:] {
      let key: RowKey =
        switch survivor {
        case .stored: .stored(plan.key(of: survivor, in: batch.type))
        case .new(let offset): keys[offset]
        }
      for offset in newcomers { keys[offset] = key }
    }
    return keys
  }
}
