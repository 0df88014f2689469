// What happens in memory once rows have been deleted, here or elsewhere.
extension ObjectGraph {
  /// Ends the life of the models with these keys, and of `unsaved` ones, and breaks all links to
  /// and from them.
  func remove(rows: [_ModelType: Set<Int64>], unsaved: [Record] = []) {
    var removed: [Record] = unsaved
    for (type, keys) in rows { removed += keys.compactMap(extent(of: type).record) }
    let wasPending: Set<_ModelType> = Set(removed.filter(\.state.isPending).map(\.type))
    for record in removed {
      extent(of: record.type).loaded.remove(record.key)
      record.withMutation(record.type.lifecycleSlot) {
        (record.state.status, record.state.extra) = (.gone, .none)
        (record.state.isDeleted, record.state.isPending) = (false, false)
      }
      listeners.note(record, changed: nil)
    }
    for type in wasPending { extent(of: type).prunePending() }

    let types: Set<_ModelType> = Set(rows.keys).union(unsaved.map(\.type))
    for extent in extents {
      let incoming: [RelationshipProperty] = extent.type.relationships.filter {
        types.contains($0.destination)
      }
      if incoming.isEmpty { continue }
      let owners: [Record] = extent.records
      for relationship in incoming {
        let keys: Set<Int64> = rows[relationship.destination] ?? []
        for owner in owners { dropRemoved(from: relationship, of: owner, keys: keys) }
      }
    }
    for record in removed {
      for relationship in record.type.relationships { dropAll(from: relationship, of: record) }
    }
  }

  private func dropRemoved(
    from relationship: RelationshipProperty, of owner: Record, keys: Set<Int64>
  ) {
    if keys.contains(owner[relationship].key) { owner[relationship].key = 0 }
    guard let links = owner[relationship].links else { return }
    let destination: _ModelType = relationship.destination
    func isGone(_ model: AnyObject) -> Bool { Record(model, destination).status == .gone }
    links.saved?.removeAll(where: isGone)
    links.removed.removeAll(where: isGone)
    guard links.members.contains(where: isGone) else { return }
    journal.keepDormant(
      links.members.filter(isGone), in: relationship, of: owner, order: links.members)
    owner.restore(links.members.filter { !isGone($0) }, to: relationship)
  }

  private func dropAll(from relationship: RelationshipProperty, of record: Record) {
    record[relationship].key = 0
    guard let links = record[relationship].links else { return }
    journal.keepDormant(links.members, in: relationship, of: record, order: links.members)
    (links.saved, links.removed, links.isLoaded) = (nil, [], true)
    record.restore([], to: relationship)
  }
}
