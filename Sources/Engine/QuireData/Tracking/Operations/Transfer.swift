/// Frees models from a throwaway container, so that sample data can go into the next one.
struct Transfer {
  private let destination: ChangeTracker

  init(to destination: ChangeTracker) {
    self.destination = destination
  }

  /// Makes a model of another store, and all that it is linked with, new models again. Their rows stay.
  ///
  /// - Returns: False if the model's context is still in use with a store that lasts, or has the
  ///   destination's store.
  func detach(_ root: Record) -> Bool {
    guard let source = root.tracker, source.stores !== destination.stores,
      source.stores.table(of: root.type.root)?.storeIdentifier
        != destination.stores.table(of: root.type.root)?.storeIdentifier
    else { return false }
    if !source.stores.isInMemory {
      // An autosave that has not run yet may be all that keeps the context alive.
      source.operations.scheduler.runQueuedWork()
      guard source.isAbandoned else { return false }
    }
    guard root.resolved.state.lifecycle.isManaged else { return true }
    return source.perform {
      guard let records = try? loadModels(linkedFrom: root.resolved, in: source) else {
        return false
      }
      detach(records, from: source)
      return true
    }
  }

  private func loadModels(linkedFrom root: Record, in source: ChangeTracker) throws -> Set<Record> {
    var pendingLinks: [Record: [RelationshipField]] = [:]
    for type in source.stores.tables.map(\.type) {
      pendingLinks.merge(source.pendingOneSidedLinks(to: type), uniquingKeysWith: +)
    }
    var found: Set<Record> = [root]
    var waiting: [Record] = [root]
    while let record = waiting.popLast() {
      for attribute in record.type.attributes where attribute.isLazy {
        _ = try record[attribute].requireValue()
      }
      // A model that links to this one must leave too, or it would lose the link.
      var linked: [Record] = try source.loader.loadOneSidedLinks(to: [record])
      linked += pendingLinks[record]?.map(\.owner) ?? []
      for relationship in record.type.relationships {
        try source.loader.load(relationship, of: [record])
        linked += record[relationship].memberRecords
      }
      waiting += linked.filter {
        $0.state.lifecycle.isManaged && $0.tracker === source && found.insert($0).inserted
      }
    }
    return found
  }

  private func detach(_ records: Set<Record>, from source: ChangeTracker) {
    for record in records {
      source.registry(of: record.type).remove(record)
      source.didRestore(record, nil)
      record.state.lifecycle.detach()
      record.resetBaseline()
      for field in record.type.relationships.map({ record[$0] }) {
        field.clearTargetKey()
        if field.state != nil { field.reset(to: field.members) }
      }
    }
    let types: Set<_ModelType> = Set(records.map(\.type))
    for type in types { source.registry(of: type).prunePending() }
    LinkRepair(source).repairLinks(to: types)
  }
}
