/// Mends the relationships that still refer to models which have left the context or been merged.
struct LinkRepair {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// Goes through every model in memory that can refer to these types.
  func repairLinks(
    to types: Set<_ModelType>, deletedRows: [_ModelType: Set<Int64>] = [:], isExternal: Bool = false
  ) {
    visitFields(leadingTo: types, among: \.records, deletedRows: deletedRows) {
      repair($0, isExternal: isExternal)
    }
  }

  /// The same after a deletion, for which it goes through these owners and the pending models alone.
  func repairLinks(
    to removed: [Record], deletedRows: [_ModelType: Set<Int64>], among owners: [Record],
    isExternal: Bool
  ) {
    let types: Set<_ModelType> = Set(deletedRows.keys).union(removed.map(\.type))
    let models: [AnyObject] = removed.map(\.object)
    func candidates(in registry: EntityRegistry) -> [Record] {
      Array(
        Set(owners.lazy.filter { $0.type.root === registry.type && $0.status == .stored }).union(
          registry.pending))
    }
    visitFields(leadingTo: types, among: candidates, deletedRows: deletedRows) { field in
      if isExternal || tracker.recordsEdits || !field.forget(models) {
        repair(field, isExternal: isExternal)
      }
    }
  }

  private func visitFields(
    leadingTo types: Set<_ModelType>, among owners: (EntityRegistry) -> [Record],
    deletedRows: [_ModelType: Set<Int64>], _ visit: (RelationshipField) -> Void
  ) {
    let roots: Set<_ModelType> = Set(types.map(\.root))
    for registry in tracker.registries {
      let incoming: [RelationshipProperty] = registry.relationships.filter {
        roots.contains($0.destination)
      }
      if incoming.isEmpty { continue }
      let owners: [Record] = owners(registry)
      for relationship in incoming {
        let keys: Set<Int64> = deletedRows[relationship.destination] ?? []
        for field in owners.lazy.filter({ $0.has(relationship) }).map({ $0[relationship] }) {
          if field.targetKey.stored.map(keys.contains) == true { field.clearTargetKey() }
          visit(field)
        }
      }
    }
  }

  /// Mends the links to the one instance whose row a model has taken. Inverses lead to them all.
  func repairLinks(toPredecessorOf record: Record) throws {
    let incoming: [RelationshipProperty] = tracker.stores.relationships(to: record.type)
      .filter { record.type.isKind(of: $0.memberType) }
    guard incoming.allSatisfy({ $0.inverse != nil }) else { return repairLinks(to: [record.type]) }
    for relationship in incoming.compactMap(\.inverse) {
      let field: RelationshipField = record[relationship]
      repair(field, isExternal: false)
      try tracker.loader.load(relationship, of: [record])
      let partners: [AnyObject] = field.members + (field.state?.pendingLinks.unlinked ?? [])
      for inverse in partners.compactMap(field.inverse) { repair(inverse, isExternal: false) }
    }
  }

  /// Goes through these models alone.
  func repairLinks(of owners: [Record]) {
    for owner in owners where owner.state.lifecycle.isManaged {
      for relationship in owner.type.relationships {
        repair(owner[relationship], isExternal: false)
      }
    }
  }

  private func repair(_ field: RelationshipField, isExternal: Bool) {
    let destination: _ModelType = field.relationship.destination
    func replacement(for model: AnyObject) -> AnyObject? {
      let record: Record = Record(model, destination).resolved
      return record.state.lifecycle.isManaged && record.tracker === tracker ? record.object : nil
    }
    guard field.state?.refers(to: { replacement(for: $0) !== $0 }) == true else { return }
    if isExternal { field.owner.noteOutdated(field.relationship, value: field.storedKeys) }
    tracker.send(.willBreakLinks(field))
    field.replaceModels(by: replacement)
  }
}
