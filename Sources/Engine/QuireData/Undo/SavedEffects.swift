import QuireStore

/// Notes what a save does beyond the edits themselves: the links that its deletions break, and the
/// rows that its upserts overwrite.
///
/// The notes belong to the undo entries, and go when those do. This only finds them.
final class SavedEffects {
  private let tracker: ChangeTracker
  // An entry keeps its model alive, so no other can have taken its address.
  private var tombstones: WeakTable<ObjectIdentifier, Tombstone> = WeakTable()
  private var upserts: WeakTable<ObjectIdentifier, UpsertReversal> = WeakTable()
  /// Nil until a model has been inserted that the next save may merge.
  private var log: EditLog?
  /// Keeps what has been loaded for a save in memory until that ends.
  private var loaded: [Record] = []

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  func entry(for edit: Edit) -> Journal.Entry {
    var entry: Journal.Entry = Journal.Entry(edit: edit)
    switch edit {
    case .deletionMark(let record, .none), .cancelledInsertion(let record):
      entry.tombstone = tombstones.value(for: ObjectIdentifier(record.object), default: Tombstone())
    case .insertion(let record)
    where record.type.hasUniqueKeys || record.key.stored != nil:
      log = log ?? EditLog()
      entry.upsert = UpsertReversal(moment: log?.now ?? 0)
      upserts[ObjectIdentifier(record.object)] = entry.upsert
    default:
      log?.add(edit)
    }
    return entry
  }

  /// Call when nothing is left unsaved.
  func forgetEdits() { log = nil }

  func tombstone(of record: Record) -> Tombstone? {
    record.status == .rowDeleted ? tombstones[ObjectIdentifier(record.object)] : nil
  }

  /// Keeps a link until the ends whose rows are deleted come back. If undo cannot bring them back,
  /// it is dropped.
  func keep(_ link: BrokenLink) {
    let end: Record = link.field.owner.status == .rowDeleted ? link.field.owner : link.member
    tombstone(of: end)?.links.append(link)
  }

  /// Forgets one side of a broken link, and returns whether it was known.
  @discardableResult
  func forgetLink(to member: Record, in field: RelationshipField) -> Bool {
    var wasKnown: Bool = false
    for tombstone in [field.owner, member].compactMap(tombstone) {
      let count: Int = tombstone.links.count
      tombstone.links.removeAll { $0.field == field && $0.member == member }
      if tombstone.links.count < count { wasKnown = true }
    }
    return wasKnown
  }

  // MARK: Before the commit

  /// Loads the models that a plan deletes or merges into, with all their links.
  func loadModels(affectedBy plan: SavePlan) throws {
    let loader: ModelLoader = ModelLoader(tracker)
    for (type, rows) in plan.deletions {
      let new: [Record] = rows.filter { $0.storedKey == nil }
        .compactMap { plan.pending.record(for: $0, of: type) }
      try loadLinks(of: new + loader.records(for: rows.compactMap(\.storedKey), of: type))
    }
    for (type, groups) in plan.merges.newcomers {
      try loadLinks(of: loader.records(for: groups.keys.compactMap(\.storedKey), of: type))
    }
  }

  /// The same for the models that are marked, which spares the transaction most of that work.
  func loadDeletedModels() throws {
    for registry in tracker.registries { try loadLinks(of: registry.pending.filter(\.isDeleted)) }
  }

  /// Call when the plan has been applied or dropped.
  func releaseModels() { loaded = [] }

  /// Loads all of some models, and every link to them.
  private func loadLinks(of records: [Record]) throws {
    for (type, records) in Dictionary(grouping: records, by: \.type) {
      try loadLinks(of: records, type: type)
    }
  }

  private func loadLinks(of records: [Record], type: _ModelType) throws {
    let loader: ModelLoader = ModelLoader(tracker)
    let stored: [Record] = records.filter { $0.status == .stored }
    for attribute in type.attributes where attribute.isLazy {
      for record in stored { _ = try record[attribute].requireValue() }
    }
    for relationship in type.relationships {
      try loader.load(relationship, of: records)
      guard let inverse = relationship.inverse else { continue }
      try loader.load(inverse, of: Array(Set(records.flatMap { $0[relationship].memberRecords })))
    }
    loaded += records
    loaded += try loader.loadOneSidedLinks(to: stored)
  }

  // MARK: After the commit

  /// Call before the plan is applied.
  func noteMerges(of plan: SavePlan) throws {
    guard let log else { return }
    for (type, groups) in plan.merges.newcomers {
      let owners: [Record: [RelationshipField]] = tracker.pendingOneSidedLinks(to: type)
      for (row, offsets) in groups {
        guard let survivor = plan.pending.record(for: row, of: type) else { continue }
        var former: UpsertReversal.Row?
        var previous: Record = survivor
        for newcomer in offsets.compactMap({ plan.pending.record(for: .new($0), of: type) }) {
          let reversal: UpsertReversal? = upserts[ObjectIdentifier(newcomer.object)]
          let moment: Int = reversal?.moment ?? log.now
          let addition: UpsertReversal.Row = try log.row(of: previous, at: moment)
          former?.merge(addition)
          (former, previous) = (former ?? addition, newcomer)
          // Undo takes the newcomer back through its own edits, so any link that it has had counts.
          var brought: UpsertReversal.Row = try UpsertReversal.Row(of: newcomer)
          brought.members.merge(try log.row(of: newcomer, at: moment).members, uniquingKeysWith: +)
          reversal?.merge = (former ?? addition, brought)
          reversal?.sharedLinks = (owners[newcomer] ?? []).filter { $0.contains(survivor.object) }
            .flatMap { BrokenLink.each(of: $0.members, in: $0) { $0 == survivor } }
        }
      }
    }
    for (type, row, newcomer) in plan.merges.replaced {
      guard let child = plan.pending.record(for: row, of: type),
        let reversal = upserts[ObjectIdentifier(newcomer.object)]
      else { continue }
      addDependent(child, to: reversal.replacedChildren)
    }
  }

  func receive(_ change: ModelChange) {
    switch change {
    case .replaced(let old, let successor):
      upserts[ObjectIdentifier(successor.object)] = upserts[ObjectIdentifier(old.object)]
      log?.replace(old, with: successor)
      tombstones[ObjectIdentifier(successor.object)] = tombstones[ObjectIdentifier(old.object)]
    case .rowsDeleted(let records):
      addDependents(of: records)
    case .willBreakLinks(let field):
      let isOwnerDeleted: Bool = field.owner.status == .rowDeleted
      BrokenLink.each(of: field.members, in: field) { isOwnerDeleted || $0.status == .rowDeleted }
        .forEach(keep)
    default:
      break
    }
  }

  /// A cascade may reach models that were linked after the deletion, or by another context.
  private func addDependents(of records: [Record]) {
    var waiting: [Record] = records
    while let record = waiting.popLast() {
      guard let owner = tombstone(of: record) else { continue }
      for relationship in record.type.relationships where relationship.deleteRule == .cascade {
        for member in record[relationship].memberRecords
        where member.status == .rowDeleted && tombstone(of: member) == nil {
          addDependent(member, to: owner)
          waiting.append(member)
        }
      }
    }
  }

  private func addDependent(_ record: Record, to owner: Tombstone) {
    let tombstone: Tombstone = tombstones.value(
      for: ObjectIdentifier(record.object), default: Tombstone())
    owner.dependents.append((record, tombstone))
  }
}
