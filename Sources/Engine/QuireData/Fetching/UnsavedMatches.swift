import QuireStore

/// The part of a fetch's answer that the store cannot give: the rows that it may be wrong about, because of
/// unsaved changes, and those of their models and of the new ones that match.
struct UnsavedMatches<Model: PersistentModel> {
  /// Which changes of a registry's models matter.
  private struct Concern: Equatable {
    /// Nil stands for any.
    let properties: [Property]?
    let includesDeletions: Bool
  }

  /// The models with such a change. It only grows, and `origin` tells it from one that is made afresh.
  private struct Touched {
    var origin: Identity = Identity()
    var keys: Set<Int64> = []
    var hasInsertions: Bool = false
  }

  private final class Identity: Equatable {
    static func == (lhs: Identity, rhs: Identity) -> Bool { lhs === rhs }
  }

  private struct Question: Equatable {
    let origin: Identity
    let filter: Condition
    let order: [StoreQuery.Ordering]?
  }

  private struct Answer {
    var members: Set<Record> = []
    /// The same in order, if the question has one.
    var sorted: [AnyObject] = []
  }

  /// Up to this many candidates are simply tested.
  private static var few: Int { 16 }

  private let plan: FetchPlan<Model>
  private let registry: EntityRegistry
  private var touched: Touched?
  /// Untouched themselves, but they lead to a model that is.
  private var affected: [Record] = []
  /// What the store says of these rows does not count.
  private(set) var keys: Set<Int64> = []

  init(_ plan: FetchPlan<Model>, in tracker: ChangeTracker) throws {
    self.plan = plan
    registry = tracker.registry(of: plan.table.type)
    guard plan.includesPending, tracker.hasPendingModels else { return }
    touched = Self.touched(
      plan.table.type, in: tracker, properties: plan.dependencies, includesDeletions: true)
    keys = touched?.keys ?? []

    var reaching: Condition = .constant(false)
    for route in plan.reads.routes {
      let last: RelationshipProperty = route[route.count - 1]
      // A to-one inverse that has been given another target hides the stored link.
      let inverse: [Property] = last.inverse.flatMap { $0.isToMany ? nil : [$0] } ?? []
      let properties: [Property] = plan.reads.related + inverse
      guard
        let edited = Self.touched(
          last.destination, in: tracker, properties: properties, includesDeletions: false)?.keys,
        !edited.isEmpty
      else { continue }
      reaching = reaching || tracker.stores.reaching(edited.sorted(), through: route)
    }
    if reaching == .constant(false) { return }
    affected = try ModelLoader(tracker)
      .load(
        StoreQuery(entity: plan.table.entity, filter: plan.classFilter && reaching), in: plan.table
      )
      .map { Record($0, plan.table.type) }.filter {
        $0.status == .stored && !keys.contains($0.storedKey)
      }
    keys.formUnion(affected.map(\.storedKey))
  }

  var isEmpty: Bool { keys.isEmpty && touched?.hasInsertions != true }

  func count() throws -> Int {
    try (answer(sorted: false)?.members.count ?? pendingMatches().count)
      + affected.count(where: plan.matches)
  }

  /// At least the first `count` in the plan's order, and in any order.
  func records(atLeast count: Int = .max) throws -> [Record] {
    let pending: [Record] =
      try answer(sorted: true)?.sorted.prefix(count).map { Record($0, registry.type) }
      ?? pendingMatches()
    return try pending + affected.filter(plan.matches)
  }

  /// Nil if there are no pending models.
  private static func touched(
    _ type: _ModelType, in tracker: ChangeTracker, properties: [Property]?,
    includesDeletions: Bool
  ) -> Touched? {
    let registry: EntityRegistry = tracker.registry(of: type)
    if registry.pending.isEmpty { return nil }
    // An edited model may have lost its row, or show other links or values than the row has.
    let isUncertain: Bool = tracker.hasStaleLinks(in: type) || tracker.stores.imitation != nil
    let concern: Concern = Concern(
      properties: isUncertain ? nil : properties?.filter { $0.owner === type },
      includesDeletions: includesDeletions)
    return registry.pendingIndex.view(concern, from: Touched()) { touched, changed in
      for record in changed {
        if record.status == .inserted { touched.hasInsertions = true }
        guard let key = record.key.stored,
          record.status != .stored || (includesDeletions && record.isDeleted)
            || concern.properties?.contains(where: { record.has($0) && record.isEdited($0) })
              != false
        else { continue }
        touched.keys.insert(key)
      }
    }
  }

  /// The pending models that may match. Nil stands for all.
  private var candidates: [Record]? {
    guard registry.pending.count > Self.few, let (attribute, value) = plan.requiredValue else {
      return nil
    }
    return registry.pendingIndex.candidates(where: attribute, is: value)
  }

  private func pendingMatches() throws -> [Record] {
    touched == nil
      ? [] : try (candidates.map { Array(Set($0)) } ?? registry.pending).filter(isMatch)
  }

  private func isMatch(_ record: Record) throws -> Bool {
    try record.isLive && record.key.stored.map { touched?.keys.contains($0) == true } != false
      && plan.matches(record)
  }

  /// The pending matches, kept from one fetch to the next. Nil if there are few to test, or if more than
  /// each model's own properties decide.
  private func answer(sorted: Bool) throws -> Answer? {
    guard let origin = touched?.origin, plan.isExact, !plan.namesUnsavedModel,
      plan.reads.related.isEmpty,
      case let candidates = candidates, (candidates ?? registry.pending).count > Self.few
    else { return nil }
    let question: Question = Question(
      origin: origin, filter: plan.classFilter && plan.filter,
      order: sorted ? plan.order.orderings : nil)
    return try registry.pendingIndex.view(question, from: Answer(), candidates: candidates) {
      answer, changed in
      let former: [AnyObject] = changed.compactMap { answer.members.remove($0)?.object }
      let matches: [Record] = try changed.filter {
        try isMatch($0) && answer.members.insert($0).inserted
      }
      guard sorted else { return }
      answer.sorted.remove(former)
      plan.order.merge(matches, into: &answer.sorted)
    }
  }
}
