import QuireStore

/// What a plan's writing does to each row, for the history.
struct ChangeList {
  private var groups: [(table: Table, changes: RowChanges)] = []
  /// Where the updates of the latest table are, by their properties.
  private var updateGroups: [[Int]: Int] = [:]

  mutating func add(
    _ kind: RowChanges.Kind, _ keys: [Int64], in table: Table, properties: [Int] = []
  ) {
    if !keys.isEmpty {
      groups.append(
        (table, RowChanges(kind, in: table.entity, keys: KeyRuns(keys), properties: properties)))
    }
  }

  /// `properties` are the store's offsets. Each table's updates are added together.
  mutating func addUpdate(of key: Int64, in table: Table, properties: [Int]) {
    if groups.last?.table !== table { updateGroups = [:] }
    let isLast: Bool =
      !updateGroups.isEmpty && groups[groups.count - 1].changes.properties == properties
    if let offset = isLast ? groups.count - 1 : updateGroups[properties] {
      return groups[offset].changes.keys.append(key)
    }
    updateGroups[properties] = groups.count
    groups.append(
      (table, RowChanges(.update, in: table.entity, keys: KeyRuns([key]), properties: properties)))
  }

  /// The changes in the order in which the program made them, unless there are too many. What follows
  /// from those, in rows that it did not touch, comes last.
  func changes(of plan: SavePlan) -> [RowChanges] {
    let count: Int = groups.reduce(0) { $0 + $1.changes.keys.count }
    guard (2...RowChanges.mostInOrder).contains(count) else { return groups.map(\.changes) }
    var ages: [_ModelType: [Int64: Int]] = [:]
    for batch in plan.pending.batches {
      let new: [(Int64?, Record)] = Array(
        zip((plan.newKeys[batch.type] ?? []).map(\.stored), batch.new))
      for case (let key?, let record) in batch.touched.map({ ($0.key.stored, $0) }) + new {
        ages[batch.type, default: [:]][key] = plan.pending.age(of: record)
      }
    }
    let rows: [(age: Int, changes: RowChanges)] = groups.flatMap { table, changes in
      changes.keys.map { key in
        var row: RowChanges = changes
        row.keys = KeyRuns([key])
        return (ages[table.type]?[key] ?? -1, row)
      }
    }
    return rows.sorted { $0.age > $1.age }.map(\.changes)
  }
}
