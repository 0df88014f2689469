import QuireStore

/// Compares a plan's newcomers with the rows that they are merged into. An import that changes nothing
/// then records nothing, and two stores that follow each other come to rest.
struct UpsertDifferences {
  private let plan: SavePlan
  private let reader: any RowReader

  /// Nothing of the plan may have been written yet.
  init(_ plan: SavePlan, reader: any RowReader) {
    self.plan = plan
    self.reader = reader
  }

  /// For each table and row, the attributes that get another value.
  func changedAttributes() throws -> [_ModelType: [Int64: [AttributeProperty]]] {
    var changed: [_ModelType: [Int64: [AttributeProperty]]] = [:]
    for (type, groups) in plan.merges.newcomers {
      guard let batch = plan.pending.batch(of: type) else { continue }
      var sources: [_ModelType: [Int64: Record]] = [:]
      for case (.stored(let key), let offsets) in groups {
        let source: Record = batch.new[offsets[offsets.count - 1]]
        sources[source.type, default: [:]][key] = source
      }
      for (exactType, rows) in sources {
        changed[type, default: [:]].merge(try compare(rows, of: exactType, in: batch.table)) { $1 }
      }
    }
    return changed
  }

  private func compare(_ sources: [Int64: Record], of type: _ModelType, in table: Table) throws
    -> [Int64: [AttributeProperty]]
  {
    let indexes: [Int] = type.attributes.map(table.index)
    var changed: [Int64: [AttributeProperty]] = [:]
    try reader.fetch(
      StoreQuery(entity: table.entity, keys: sources.keys.sorted()), properties: indexes
    ) {
      row in
      let key: Int64 = try row.key()
      guard let source = sources[key] else { return }
      for (offset, attribute) in type.attributes.enumerated() {
        // A stored value that cannot be read is replaced like any other.
        let stored: StoreValue? = try? row.value(at: offset + 1, as: attribute.valueType)
        if try stored?.isIdentical(to: source[attribute].requireValue()) == true { continue }
        changed[key, default: []].append(attribute)
      }
    }
    return changed
  }
}
