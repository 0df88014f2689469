import QuireStore

// Insertion, deletion and rollback.
extension ObjectGraph {
  /// Inserts a model, and every model that it leads to.
  func insert(_ root: Record) {
    if root.liveGraph === self {
      if root.isDeleted, root.status == .stored { setDeleted(root, false) }
      return
    }
    guard root.status == .unmanaged || root.status == .gone else {
      _ = adopt(root)
      return
    }
    enter(root, keepingKey: false)
    if root.type.relationships.isEmpty { return }

    // A list rather than recursion: chains can be long.
    var entered: [Record] = [root]
    var next: Int = 0
    while next < entered.count {
      let record: Record = entered[next]
      next += 1
      for relationship in record.type.relationships {
        for member in record.members(relationship) where member.status == .unmanaged {
          enter(member, keepingKey: false)
          entered.append(member)
        }
      }
    }
    for record in entered {
      for relationship in record.type.relationships { record.mirror(relationship) }
    }
  }

  /// This context's instance of a model: the model itself, inserted if need be, or the same row
  /// loaded here.
  func adopt(_ record: Record) -> Record {
    if record.liveGraph === self { return record }
    if record.status == .unmanaged || record.status == .gone {
      insert(record)
      return record
    }
    guard let own = try? self.record(for: record.identifier) else {
      preconditionFailure(
        """
        A \(record.type.name) of another context was inserted or linked here, and this context's \
        store does not have it. Save it first, or make a new model with its values.
        """)
    }
    return own
  }

  /// Makes one model an inserted one. Undo keeps the key of a model that it brings back.
  func enter(_ record: Record, keepingKey: Bool) {
    let extent: Extent = extent(of: record.type)
    if record.state.observers == nil {
      extent.seat(record)
    } else {
      record.withMutation(record.type.lifecycleSlot) {}
    }
    if record.key > 0, !keepingKey {
      // Whatever was never loaded went with the row.
      for attribute in record.type.attributes { _ = try? record.requireValue(of: attribute) }
      record.state.key = 0
    }
    lastOrdinal &+= 1
    (record.state.graph, record.state.status, record.state.ordinal) = (self, .inserted, lastOrdinal)
    if record.key != 0 { extent.loaded.insert(record.object, for: record.key) }
    if journal.isRecording { journal.record(.appearance(record)) }
    didChange(record, nil)
  }

  /// Makes an inserted model unmanaged again. The caller takes it out of `pending`.
  func release(_ record: Record) {
    extent(of: record.type).loaded.remove(record.key)
    record.withMutation(record.type.lifecycleSlot) {
      record.state.isDeleted = false
      record.state.status = record.key > 0 ? .gone : .unmanaged
      if record.key <= 0 { record.state.graph = nil }
    }
    listeners.note(record, changed: nil)
  }

  /// Marks a model as deleted, and all that cascade from it.
  func delete(_ root: Record) {
    var wave: [Record] = root.isLive ? [root] : []
    while !wave.isEmpty {
      for record in wave { setDeleted(record, true) }
      var next: Set<Record> = []
      for (type, records) in Dictionary(grouping: wave, by: \.type) {
        // The save applies the rules again, to the store, so a failure here loses nothing.
        reportingFailure("Could not load what deleting a \(type.name) affects") {
          try loadBeforeDeleting(records, of: type)
        }
        for relationship in type.relationships where relationship.deleteRule == .cascade {
          next.formUnion(records.flatMap { $0.members(relationship) }.filter(\.isLive))
        }
      }
      wave = next.sorted { $0.precedes($1) }
    }
  }

  func setDeleted(_ record: Record, _ isDeleted: Bool) {
    record.withMutation(record.type.lifecycleSlot) { record.state.isDeleted = isDeleted }
    if journal.isRecording {
      journal.record(isDeleted ? .disappearance(record) : .appearance(record))
    }
    didChange(record, nil)
  }

  func loadBeforeDeleting(_ records: [Record], of type: _ModelType) throws {
    for relationship in type.relationships where relationship.deleteRule == .cascade {
      try load(relationship, of: records)
    }
    for attribute in type.attributes where attribute.isLazy {
      for record in records where record.status == .stored {
        _ = try record.requireValue(of: attribute)
      }
    }
    if journal.undoManager != nil { try loadLinksForUndo(of: records, type: type) }
  }

  func rollBack() {
    for record in extents.flatMap({ $0.takePending() }) {
      if record.status == .inserted { release(record) } else { discardChanges(of: record) }
    }
    journal.clear(includingUndo: true)
  }

  /// Returns a model that has a row to what the store holds.
  func discardChanges(of record: Record) {
    for original in record.originals {
      reportingFailure("Could not restore \(original.attribute)") {
        try record.restore(original.newer ?? original.value, to: original.attribute)
      }
    }
    record.originals = []
    for relationship in record.type.relationships {
      guard let links = record[relationship].links, let saved = links.saved else { continue }
      let savedKey: Int64 = saved.first.map { Record($0, relationship.destination).key } ?? 0
      links.saved = nil
      if links.isLoaded, relationship.isToMany || savedKey == record[relationship].key {
        links.isNil = false
        record.restore(saved, to: relationship)
      } else {
        record.unload(relationship)
      }
    }
    guard record.isDeleted else { return }
    record.withMutation(record.type.lifecycleSlot) { record.state.isDeleted = false }
    listeners.note(record, changed: nil)
  }
}
