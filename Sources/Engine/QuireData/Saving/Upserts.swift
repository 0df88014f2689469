import QuireStore

/// Resolves clashes of unique keys before a save writes. A new model whose key is taken is merged,
/// by ordinary edits, into the model that has the key, and afterwards stands for that model.
struct Upserts {
  private enum Part: Hashable {
    case value(StoreValue)
    /// A related model that has no row yet.
    case unsaved(ObjectIdentifier)
  }

  private let graph: ObjectGraph
  private let reader: any StoreReader
  private(set) var merges: [(newcomer: Record, survivor: Record)] = []
  /// Rows that still hold a key that this save gives to another.
  private var occupants: [(table: Table, key: Int64, properties: [Property])] = []

  init(resolvingIn tables: [Table], graph: ObjectGraph, writer: any StoreWriter) throws {
    self.graph = graph
    reader = writer
    // A merge can change keys that have been checked: its survivor's, and those of linked models.
    var mergeCount: Int
    repeat {
      (mergeCount, occupants) = (merges.count, [])
      for table in tables {
        for key in table.uniqueKeys { try resolve(key, in: table) }
      }
    } while merges.count > mergeCount
  }

  /// Indexes are checked row by row, so a key must be given up before it is taken.
  func vacateKeys(with writer: any StoreWriter) throws {
    for (table, key, properties) in occupants {
      try writer.update(
        key, in: table.entity, properties: properties.map(\.index),
        values: properties.map { _ in .null })
    }
  }

  func settle() {
    for (newcomer, survivor) in merges {
      let row: Record = survivor.resolved
      if newcomer.key < 0 { graph.stores.notePermanentKey(row.key, for: newcomer.key) }
      (newcomer.state.status, newcomer.state.extra) = (.alias, .survivor(survivor.object))
      // Empty fields send every read to the survivor.
      for attribute in newcomer.type.attributes + newcomer.type.ephemerals
      where !attribute.isConstant {
        newcomer.withMutation(attribute.slot) {
          attribute.codec.clearField(newcomer.field(attribute))
        }
      }
    }
  }

  private mutating func resolve(_ properties: [Property], in table: Table) throws {
    let extent: Extent = graph.extent(of: table.type)
    var claims: [(record: Record, key: [Part])] = []
    for record in extent.pending where record.isLive {
      guard record.status == .inserted || properties.contains(where: record.isEdited) else {
        continue
      }
      if let key = try key(of: record, properties) { claims.append((record, key)) }
    }
    if claims.isEmpty { return }

    var holders: [[Part]: Record] = Dictionary(minimumCapacity: claims.count)
    let wanted: Set<[Part]> = Set(claims.lazy.map(\.key))
    let stored: [Int64: [StoreValue]] = try reader.values(
      of: properties, matching: lookup(wanted, properties, in: table)
    )
    .filter { wanted.contains($0.value.map(Part.value)) }
    for holder in try graph.records(for: Array(stored.keys), in: extent) {
      let edited: [Property] = properties.filter(holder.isEdited)
      if holder.isDeleted {
        let attributes: [Property] = properties.filter { $0 is AttributeProperty }
        occupants.append((table, holder.key, attributes.isEmpty ? properties : attributes))
      } else if !edited.isEmpty {
        occupants.append((table, holder.key, edited))
      } else if let values = stored[holder.key] {
        holders[values.map(Part.value)] = holder
      }
    }
    for (record, key) in claims where record.status == .stored {
      guard holders.updateValue(record, forKey: key) == nil else {
        throw StoreError(
          .duplicateKey,
          "An edit gives \(properties.map(\.description).joined(separator: " and ")) a value that another \(table.type.name) has.",
          remedy: "Choose another value, or delete the other model.")
      }
    }
    for (record, key) in claims where record.status == .inserted {
      if let holder = holders[key] {
        try merge(record, into: holder)
      } else {
        holders[key] = record
      }
    }
  }

  /// Nil if a part is nil, since nil clashes with nothing.
  private func key(of record: Record, _ properties: [Property]) throws -> [Part]? {
    var parts: [Part] = []
    for property in properties {
      if let attribute = property as? AttributeProperty {
        parts.append(.value(try record.requireValue(of: attribute)))
      } else if let relationship = property as? RelationshipProperty {
        try graph.load(relationship, of: [record])
        guard let target = record.members(relationship).first, target.isLive else { return nil }
        parts.append(
          target.status == .stored
            ? .value(.integer(target.key)) : .unsaved(ObjectIdentifier(target.object)))
      }
    }
    return parts.contains(.value(.null)) ? nil : parts
  }

  /// Selects at least the rows that have one of the keys.
  private func lookup(_ keys: Set<[Part]>, _ properties: [Property], in table: Table) -> StoreQuery
  {
    let tests: [Condition] = properties.enumerated().map { offset, property in
      let values: [StoreValue] = keys.compactMap {
        if case .value(let value) = $0[offset] { value } else { nil }
      }
      // Two lists would have the store try every pair.
      if offset > 0, Set(values).count > 16 { return .constant(true) }
      return .isIn(.attribute(.root, property.index), values, property.valueType)
    }
    return StoreQuery(entity: table.entity, filter: tests.reduce(.constant(true)) { $0 && $1 })
  }

  /// The survivor takes all the newcomer's values, and adds its links to its own.
  private mutating func merge(_ newcomer: Record, into survivor: Record) throws {
    let type: _ModelType = newcomer.type
    for attribute in type.attributes {
      try survivor.assign(newcomer.requireValue(of: attribute), to: attribute)
      survivor.markEdited(attribute)
    }
    for relationship in type.relationships {
      let members: [AnyObject] = newcomer.members(relationship).map {
        $0 == newcomer ? survivor.object : $0.object
      }
      if members.isEmpty { continue }
      try graph.load(relationship, of: [survivor])
      newcomer.edit(relationship, members.indices, with: [])
      let current: [AnyObject] = survivor.links(relationship).members
      if relationship.isToMany {
        survivor.edit(relationship, current.count..<current.count, with: members.excluding(current))
      } else {
        survivor.edit(relationship, current.indices, with: members)
      }
    }
    // Only a touched model can link to a new one.
    for relationship in graph.stores.relationships(to: type) where relationship.inverse == nil {
      for owner in graph.extent(of: relationship.owner).pending {
        guard let links = owner[relationship].links, links.contains(newcomer.object) else {
          continue
        }
        let members: [AnyObject] = links.members.map {
          $0 === newcomer.object ? survivor.object : $0
        }
        owner.splice(relationship, members.indices, with: members)
      }
    }
    graph.setDeleted(newcomer, true)
    merges.append((newcomer, survivor))
  }
}

extension Record {
  fileprivate func isEdited(_ property: Property) -> Bool {
    guard let relationship = property as? RelationshipProperty else {
      return originals.contains { $0.attribute === property }
    }
    return self[relationship].links?.saved != nil
  }
}
