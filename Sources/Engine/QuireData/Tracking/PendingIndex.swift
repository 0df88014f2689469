import QuireStore

/// Finds unsaved models by the value of an attribute, so that an import that looks before each
/// insert does not scan all that it has inserted.
struct PendingIndex {
  private struct Column {
    /// May list a model under values that it no longer has.
    var buckets: [StoreValue: [Record]] = [:]
    var indexedCount: Int = 0
  }

  /// By property. Each is made when a fetch first asks for it.
  private var columns: [Int: Column] = [:]

  /// At least those of `pending` whose attribute has the value.
  mutating func candidates(
    in pending: [Record], where attribute: AttributeProperty, is value: StoreValue
  )
    -> [Record]
  {
    guard pending.count > 16, !attribute.isLazy else { return pending }
    var column: Column = columns.removeValue(forKey: attribute.index) ?? Column()
    for record in pending[column.indexedCount...] {
      if let value = try? record[attribute].value() {
        column.buckets[value, default: []].append(record)
      }
    }
    column.indexedCount = pending.count
    columns[attribute.index] = column
    return Array(Set(column.buckets[value] ?? []))
  }

  @inline(__always)
  mutating func note(_ record: Record, _ attribute: AttributeProperty, isNow value: StoreValue?) {
    guard !columns.isEmpty, let value else { return }
    columns[attribute.index]?.buckets[value, default: []].append(record)
  }
}
