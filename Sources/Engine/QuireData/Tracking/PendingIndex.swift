import QuireStore

/// Finds unsaved models by the value of an attribute, so that an import that looks before each
/// insert does not scan all that it has inserted.
struct PendingIndex {
  private struct Column {
    /// May list a model under values that it no longer has.
    var buckets: [StoreValue: [Record]] = [:]
    var indexedCount: Int = 0
  }

  /// Each is made when a fetch first asks for it.
  private var columns: [AttributeProperty: Column] = [:]

  /// At least those of `pending` whose attribute has the value.
  mutating func candidates(
    in pending: [Record], where attribute: AttributeProperty, is value: StoreValue
  )
    -> [Record]
  {
    guard pending.count > 16, !attribute.isLazy else { return pending }
    var column: Column = columns.removeValue(forKey: attribute) ?? Column()
    for record in pending[column.indexedCount...] where record.has(attribute) {
      if let value = try? record[attribute].value() {
        column.buckets[value, default: []].append(record)
      }
    }
    column.indexedCount = pending.count
    columns[attribute] = column
    return Array(Set(column.buckets[value] ?? []))
  }

  @inline(__always)
  mutating func note(_ record: Record, _ attribute: AttributeProperty, isNow value: StoreValue?) {
    guard !columns.isEmpty, let value else { return }
    columns[attribute]?.buckets[value, default: []].append(record)
  }
}
