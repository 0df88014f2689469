/// A note for each of some properties of some models. It keeps no model alive.
struct FieldTable<Key: Property, Note> {
  private struct Field: Hashable {
    let model: ObjectIdentifier
    let property: Key
  }

  private struct Entry {
    /// Nil once the model has gone, after which another may have its address.
    weak var model: AnyObject?
    let note: Note
  }

  private var entries: [Field: Entry] = [:]

  subscript(record: Record, property: Key) -> Note? {
    get {
      let entry: Entry? = entries[Field(model: ObjectIdentifier(record.object), property: property)]
      return entry?.model == nil ? nil : entry?.note
    }
    set {
      entries[Field(model: ObjectIdentifier(record.object), property: property)] =
        newValue.map { Entry(model: record.object, note: $0) }
    }
  }

  /// Drops the notes of the models that have gone or left the tracker, and returns the others.
  mutating func notes(in tracker: ChangeTracker) -> [(record: Record, property: Key, note: Note)] {
    var notes: [(record: Record, property: Key, note: Note)] = []
    entries = entries.filter { field, entry in
      guard let record = entry.model.map({ Record($0, field.property.owner) }),
        record.tracker === tracker
      else { return false }
      notes.append((record, field.property, entry.note))
      return true
    }
    return notes
  }
}
