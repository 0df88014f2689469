import QuireStore

/// The attributes whose stored values no longer decode, and which show others in their place.
///
/// To the engine such an attribute still has the stored value. So saving, undoing and checking for
/// conflicts all keep its bytes, and any assignment counts as an edit.
struct UnreadableValues {
  private struct Key: Hashable {
    let model: ObjectIdentifier
    let attribute: AttributeProperty

    init(_ field: AttributeField) {
      (model, attribute) = (ObjectIdentifier(field.record.object), field.attribute)
    }
  }

  private struct Entry {
    weak var model: AnyObject?
    let stored: StoreValue
  }

  /// A whole column may be unreadable, and each report may be an alert.
  private static let mostReports: Int = 10

  private var entries: [Key: Entry] = [:]
  private var sweepThreshold: Int = 32
  private var reported: [AttributeProperty: Set<RowKey>] = [:]

  /// The stored value that the attribute does not show, if there is one.
  subscript(field: AttributeField) -> StoreValue? {
    get { entries[Key(field)].flatMap { $0.model === field.record.object ? $0.stored : nil } }
    set {
      if entries.count >= sweepThreshold {
        entries = entries.filter { $0.value.model != nil }
        sweepThreshold = max(32, entries.count * 2)
      }
      if newValue != nil { field.attribute.noteUnreadableValue() }
      entries[Key(field)] = newValue.map { Entry(model: field.record.object, stored: $0) }
    }
  }

  /// True once for each of the first few rows of an attribute.
  mutating func shouldReport(_ field: AttributeField) -> Bool {
    reported[field.attribute, default: []].count < Self.mostReports
      && reported[field.attribute, default: []].insert(field.record.key).inserted
  }
}
