import QuireStore

/// Writes the insertions, edits and link changes of a save. Every model has its key by now.
///
/// A to-many relationship is written as its difference from what was loaded, never whole, so that
/// additions from several contexts all survive.
struct RowWriter {
  private struct ListChange {
    let list: MemberList
    let removed: [Int64]
    let placed: [(key: Int64, offset: Int64)]
  }

  private let batches: [StoreSave.Batch]
  private let writer: any StoreWriter
  private var lists: [ListChange] = []
  private var positionCount: Int64 = 0
  private var firstPosition: Int64 = 0
  /// Deleted models whose links have been edited. The delete rules must see those edits.
  private var relinkedDeletions: [[Record]] = []

  init(_ batches: [StoreSave.Batch], writer: any StoreWriter) throws {
    self.batches = batches
    self.writer = writer
    for batch in batches {
      let edited: [Record] =
        batch.table.type.relationships.isEmpty ? [] : batch.deleted.filter(\.isEdited)
      let present: Set<Int64> =
        edited.isEmpty
        ? [] : Set(try writer.keys(StoreQuery(entity: batch.table.entity, keys: edited.map(\.key))))
      relinkedDeletions.append(edited.filter { present.contains($0.key) })
      for relationship in batch.table.type.relationships where relationship.isToMany {
        for owner in [batch.inserted, batch.updated, relinkedDeletions.last ?? []].joined() {
          plan(relationship, of: owner, entity: batch.table.entity)
        }
      }
    }
    if positionCount > 0 { firstPosition = try writer.reservePositions(Int(positionCount)) }
  }

  func write() throws {
    for batch in batches { try insert(batch) }
    for (batch, deletions) in zip(batches, relinkedDeletions) {
      try update(batch.updated, in: batch.table, withAttributes: true)
      try update(deletions, in: batch.table, withAttributes: false)
    }
    for change in lists {
      for key in change.removed { try writer.remove(key, from: change.list) }
      for (key, offset) in change.placed {
        try writer.place(key, at: firstPosition + offset, in: change.list)
      }
    }
  }

  private mutating func plan(_ relationship: RelationshipProperty, of owner: Record, entity: Int) {
    guard let links = owner[relationship].links, owner.status == .inserted || links.saved != nil
    else { return }
    let destination: _ModelType = relationship.destination
    let members: [AnyObject] = links.hasRepeats ? links.members.withoutRepeats : links.members
    let saved: [AnyObject] = links.saved ?? []

    // Members keep their positions as long as they come in their stored order. The rest go last.
    var keptCount: Int = 0
    for model in saved where keptCount < members.count && members[keptCount] === model {
      keptCount += 1
    }

    let toOne: RelationshipProperty? = relationship.inverse.flatMap { $0.isToMany ? nil : $0 }
    var placed: [(key: Int64, offset: Int64)] = []
    for member in members[keptCount...].lazy.map({ Record($0, destination) }) {
      guard let key = member.rowKey else { continue }
      if let toOne, member.status == .inserted {
        member[toOne].links?.position = positionCount
      } else {
        placed.append((key, positionCount))
      }
      positionCount += 1
    }
    let removed: [AnyObject] = toOne == nil ? saved.excluding(members) + links.removed : []
    if placed.isEmpty, removed.isEmpty { return }
    lists.append(
      ListChange(
        list: MemberList(entity: entity, relationship: relationship.index, owner: owner.key),
        removed: removed.map { Record($0, destination).key }, placed: placed))
  }

  private func insert(_ batch: StoreSave.Batch) throws {
    let type: _ModelType = batch.table.type
    let toOnes: [RelationshipProperty] = type.toOnes
    var values: [StoreValue] = Array(repeating: .null, count: type.properties.count)
    var positions: [Int64?] = Array(repeating: nil, count: type.properties.count)
    for record in batch.inserted {
      for field in type.attributeFields {
        values[field.index] =
          try field.scalar?.read(record.address(at: field.offset))
          ?? record.requireValue(of: field.attribute)
      }
      for relationship in toOnes {
        values[relationship.index] = record.targetKey(relationship).map(StoreValue.integer) ?? .null
        positions[relationship.index] = record[relationship].links?.position.map {
          firstPosition + $0
        }
      }
      try writer.insert(record.key, in: batch.table.entity, values: values, positions: positions)
    }
  }

  private func update(_ records: [Record], in table: Table, withAttributes: Bool) throws {
    let toOnes: [RelationshipProperty] = table.type.toOnes
    var properties: [Int] = []
    var values: [StoreValue] = []
    for record in records {
      properties.removeAll(keepingCapacity: true)
      values.removeAll(keepingCapacity: true)
      for original in withAttributes ? record.originals : [] {
        properties.append(original.attribute.index)
        values.append(try record.requireValue(of: original.attribute))
      }
      for relationship in toOnes where record[relationship].links?.saved != nil {
        properties.append(relationship.index)
        values.append(record.targetKey(relationship).map(StoreValue.integer) ?? .null)
      }
      if !properties.isEmpty {
        try writer.update(record.key, in: table.entity, properties: properties, values: values)
      }
    }
  }
}
