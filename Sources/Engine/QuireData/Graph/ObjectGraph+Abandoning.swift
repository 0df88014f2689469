import QuireCSwiftRuntime

// What happens when a context is released before its models.
extension ObjectGraph {
  /// Lets go of every model, and breaks the cycles among them.
  func abandon() {
    journal.undoManager = nil
    onNextChange = nil
    // Holding them all meanwhile frees a long chain link by link, not by recursion.
    var models: HeldModels = HeldModels(in: extents)
    models.unlink()
    for extent in extents {
      for record in extent.takePending() where record.status == .inserted { release(record) }
    }
    models.relinkThoseInUse()
    isAbandoned = true
  }
}

/// Takes models' links away. A saved model can load its links again. An unsaved one cannot, so it
/// gets them back if the program can still reach it.
private struct HeldModels {
  private let objects: [AnyObject]
  private let types: [_ModelType]
  /// The links of the unsaved models, as offsets into `objects`, which hold nothing alive.
  private var unsavedLinks: [Int: [(relationship: RelationshipProperty, members: [Int])]] = [:]

  init(in extents: [Extent]) {
    let records: [Record] = extents.filter { !$0.type.relationships.isEmpty }.flatMap(\.records)
    (objects, types) = (records.map(\.object), records.map(\.type))
  }

  mutating func unlink() {
    lazy var offsets: [ObjectIdentifier: Int] = Dictionary(
      uniqueKeysWithValues: objects.enumerated().map { (ObjectIdentifier($1), $0) })
    for offset in objects.indices {
      let record: Record = Record(objects[offset], types[offset])
      for relationship in record.type.relationships {
        guard let links = record[relationship].links else { continue }
        links.saved = nil
        if record.status == .stored {
          if !relationship.isRequired { record[relationship].links = nil }
          continue
        }
        // A model that is not among these has no links of its own, and so closes no cycle.
        let members: [Int] = links.members.compactMap { offsets[ObjectIdentifier($0)] }
        guard !members.isEmpty, members.count == links.members.count else { continue }
        unsavedLinks[offset, default: []].append((relationship, members))
        record[relationship].links = nil
      }
    }
  }

  mutating func relinkThoseInUse() {
    var waiting: [Int] = objects.withUnsafeBytes { bytes in
      let addresses: UnsafeBufferPointer<UnsafeMutableRawPointer> = bytes.assumingMemoryBound(
        to: UnsafeMutableRawPointer.self)
      return unsavedLinks.keys.filter { quire_retain_count(addresses[$0]) > 1 }
    }
    while let offset = waiting.popLast() {
      for (relationship, members) in unsavedLinks.removeValue(forKey: offset) ?? [] {
        Record(objects[offset], types[offset])[relationship].links = _Links(
          members.map { objects[$0] }.withoutRepeats)
        waiting += members
      }
    }
  }
}
