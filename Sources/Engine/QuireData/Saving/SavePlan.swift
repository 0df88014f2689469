/// Everything that one save does to one store, as a value.
///
/// It refers to models and does not copy their values. No model changes before it has been
/// committed, so a failure or a retry only drops it.
struct SavePlan {
  /// The members that go to the end of one list, in order.
  struct ListEdit {
    let relationship: RelationshipProperty
    let owner: PlanRow
    var members: [PlanRow]
    /// Whether some of them were members before, and so may be able to stay where they are.
    let isReordering: Bool
  }

  let storeIndex: Int
  let pending: PendingModels
  var assumptions: Assumptions = Assumptions()
  /// The rows that go, cascades included. The new ones among them are never inserted.
  var deletions: [_ModelType: Set<PlanRow>] = [:]
  var merges: Merges = Merges()
  var links: LinkChanges = LinkChanges()
  var listEdits: [ListEdit] = []
  /// Set in a plan that does nothing else.
  var bulkUpdate: BulkUpdate?
  /// The key of each new model's row: its own, or the one that it is merged into. It is `none` if
  /// the model is deleted.
  var newKeys: [_ModelType: [RowKey]] = [:]
  /// One for each member of `listEdits`, in their order. It is nil if the member keeps the one that it has.
  var positions: [Int64?] = []

  /// Whether a relationship in memory refers to a model that has left the context.
  var hasStrayMembers: Bool = false

  /// The key that a row has once the plan is written. Nil if it is deleted.
  func key(of row: PlanRow, in type: _ModelType) -> Int64? {
    switch row {
    case .stored(let key): deletions[type]?.contains(row) == true ? nil : key
    case .new(let offset): newKeys[type]?[offset].stored
    }
  }

  /// The keys of the stored rows that go.
  var deletedRows: [_ModelType: Set<Int64>] {
    deletions.mapValues { Set($0.compactMap(\.storedKey)) }.filter { !$0.value.isEmpty }
  }
}

/// A row as a plan names it, since the new ones get their keys last.
enum PlanRow: Hashable {
  case stored(Int64)
  /// An offset among the new models of its type.
  case new(Int)

  var storedKey: Int64? {
    if case .stored(let key) = self { key } else { nil }
  }
}
