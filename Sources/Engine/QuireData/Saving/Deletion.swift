import QuireStore

/// Deletes rows by the delete rules, going by what the store holds. Saves and batch deletes share it.
struct Deletion {
  private let stores: StoreCoordinator
  private let writer: any StoreWriter
  private(set) var rows: [_ModelType: Set<Int64>] = [:]
  /// The rows that lost a link which they may not be valid without.
  private(set) var referrers: [_ModelType: [Int64]] = [:]
  private(set) var changes: ChangeSet = ChangeSet()

  init(stores: StoreCoordinator, writer: any StoreWriter) {
    self.stores = stores
    self.writer = writer
  }

  mutating func delete(_ roots: [_ModelType: [Int64]]) throws {
    var waves: [(type: _ModelType, keys: [Int64])] = roots.map { ($0, admit($1, of: $0)) }
    while let (type, keys) = waves.popLast() {
      for relationship in type.relationships
      where relationship.deleteRule == .cascade && !keys.isEmpty {
        let destination: _ModelType = relationship.destination
        waves.append(
          (destination, admit(try targets(of: relationship, from: keys), of: destination)))
      }
    }
    for (type, keys) in rows {
      for relationship in type.relationships where relationship.deleteRule == .deny {
        let targets: [Int64] = try targets(of: relationship, from: Array(keys))
        guard rows[relationship.destination, default: []].isSuperset(of: targets) else {
          throw Validation.denial(by: relationship)
        }
      }
      for relationship in stores.relationships(to: type)
      where relationship.isRequired || relationship.minimumCount > 0 {
        referrers[relationship.owner, default: []] += try writer.keys(
          StoreQuery(
            entity: entity(of: relationship.owner),
            filter: .reaching(Array(keys), through: [relationship])))
      }
    }
    for (type, keys) in rows {
      let sorted: [Int64] = keys.sorted()
      try writer.delete(sorted, in: entity(of: type))
      changes.keys[entity(of: type)] = sorted
    }
  }

  /// Adds rows to those that will go, and returns the ones that were not among them.
  private mutating func admit(_ keys: [Int64], of type: _ModelType) -> [Int64] {
    keys.filter { rows[type, default: []].insert($0).inserted }
  }

  private func targets(of relationship: RelationshipProperty, from keys: [Int64]) throws -> [Int64]
  {
    let entity: Int = entity(of: relationship.owner)
    var targets: [Int64] = []
    if relationship.isToMany {
      try writer.fetchMembers(of: relationship.index, in: entity, owners: keys, properties: []) {
        targets.append(try $0.key())
      }
    } else {
      try writer.fetch(StoreQuery(entity: entity, keys: keys), properties: [relationship.index]) {
        row in
        try row.value(at: 1, as: .integer).integer.map { targets.append($0) }
      }
    }
    return targets
  }

  /// Related types share a store, so each has a table.
  private func entity(of type: _ModelType) -> Int { stores.table(of: type)!.entity }
}
