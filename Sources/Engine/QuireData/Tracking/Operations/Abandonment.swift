/// Lets go of a released context's models, and breaks the cycles among them.
///
/// A saved model can load its links again. An unsaved one cannot, so it gets them back if the
/// program can still reach it.
struct Abandonment {
  /// Holding them all meanwhile frees a long chain link by link, not by recursion.
  private let objects: [AnyObject]
  private let types: [_ModelType]
  /// The links of the unsaved models, as offsets into `objects`, which hold nothing alive.
  private var unsavedLinks: [Int: [(relationship: RelationshipProperty, members: [Int])]] = [:]

  static func abandon(_ tracker: ChangeTracker) {
    tracker.abandon()
    var abandonment: Abandonment = Abandonment(tracker.registries)
    abandonment.unlink()
    for registry in tracker.registries {
      for record in registry.takePending() where record.status == .inserted {
        tracker.unregister(record)
      }
    }
    tracker.releaseUnchangedModels()
    abandonment.relinkThoseInUse()
  }

  private init(_ registries: [EntityRegistry]) {
    let records: [Record] = registries.filter { !$0.relationships.isEmpty }.flatMap(\.records)
    (objects, types) = (records.map(\.object), records.map(\.type))
  }

  private mutating func unlink() {
    lazy var offsets: [ObjectIdentifier: Int] = Dictionary(
      uniqueKeysWithValues: objects.enumerated().map { (ObjectIdentifier($1), $0) })
    for offset in objects.indices {
      let record: Record = Record(objects[offset], types[offset])
      for relationship in record.type.relationships {
        let field: RelationshipField = record[relationship]
        if record.status == .stored {
          if relationship.isRequired { field.state?.commit() } else { field.unload() }
          continue
        }
        // A model that is not among these has no links of its own, and so closes no cycle.
        let members: [Int] = field.members.compactMap { offsets[ObjectIdentifier($0)] }
        guard !members.isEmpty, members.count == field.members.count else { continue }
        unsavedLinks[offset, default: []].append((relationship, members))
        field.unload()
      }
    }
  }

  private mutating func relinkThoseInUse() {
    var waiting: [Int] = objects.retainedElsewhere(among: unsavedLinks.keys)
    while let offset = waiting.popLast() {
      for (relationship, members) in unsavedLinks.removeValue(forKey: offset) ?? [] {
        Record(objects[offset], types[offset])[relationship].reset(to: members.map { objects[$0] })
        waiting += members
      }
    }
  }
}
