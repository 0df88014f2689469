import QuireStore

// Reads that give keys and stored values, and make no models.
extension RowReader {
  /// The values of attributes and to-one relationships, by key, for the keys that have rows.
  func values(of properties: [Property], in table: Table, keys: some Sequence<Int64>) throws
    -> [Int64: [StoreValue]]
  {
    try values(
      of: properties, in: table, where: StoreQuery(entity: table.entity, keys: keys).filter)
  }

  func values(of properties: [Property], in table: Table, where filter: Condition) throws -> [Int64:
    [StoreValue]]
  {
    var rows: [Int64: [StoreValue]] = [:]
    try fetch(
      StoreQuery(entity: table.entity, filter: filter), properties: properties.map(table.index)
    ) { row in
      rows[try row.key()] = try properties.enumerated().map {
        try row.value(at: $0 + 1, as: $1.valueType)
      }
    }
    return rows
  }

  /// The stored links of some rows of `table`, each owner's together and in order.
  func links(of relationship: RelationshipProperty, in table: Table, owners: [Int64]) throws
    -> [(owner: Int64, member: Int64)]
  {
    if owners.isEmpty { return [] }
    guard relationship.isToMany else {
      return try links(
        of: relationship, in: table, where: StoreQuery(entity: table.entity, keys: owners).filter)
    }
    var links: [(owner: Int64, member: Int64)] = []
    try fetchMembers(
      of: table.index(of: relationship), in: table.entity, owners: owners, properties: [],
      limit: nil
    ) {
      links.append((try $0.key(at: 1), try $0.key()))
    }
    return links
  }

  /// The stored links of a to-one relationship, for the rows that match.
  func links(of relationship: RelationshipProperty, in table: Table, where filter: Condition) throws
    -> [(owner: Int64, member: Int64)]
  {
    var links: [(owner: Int64, member: Int64)] = []
    try fetch(
      StoreQuery(entity: table.entity, filter: filter), properties: [table.index(of: relationship)]
    ) { row in
      if let member = try row.value(at: 1, as: .integer).integer {
        links.append((try row.key(), member))
      }
    }
    return links
  }

  /// The class number of each row that is of a subclass.
  func classNumbers(of keys: @autoclosure () -> [Int64], in table: Table) throws -> [Int64: Int] {
    guard let index = table.hierarchy.classIndex, case let keys = keys(), !keys.isEmpty else {
      return [:]
    }
    var numbers: [Int64: Int] = [:]
    try fetch(StoreQuery(entity: table.entity, keys: keys), properties: [index]) { row in
      if case let number = try row.key(at: 1), number > 0 { numbers[try row.key()] = Int(number) }
    }
    return numbers
  }

  /// Those of the keys that have no row.
  func missingKeys(among keys: [Int64], in table: Table) throws -> Set<Int64> {
    if keys.isEmpty { return [] }
    let query: StoreQuery = StoreQuery(entity: table.entity, keys: keys)
    return try count(query) == keys.count ? [] : Set(keys).subtracting(self.keys(query))
  }
}

extension StoreCoordinator {
  /// Whether following these relationships from a row can end at one of the keys.
  func reaching(
    _ keys: [Int64], through route: some Collection<RelationshipProperty>, from row: RowPath = .root
  )
    -> Condition
  {
    guard let next = route.first else { return .key(row, isIn: keys) }
    let rest: [RelationshipProperty] = Array(route.dropFirst())
    guard next.isToMany else {
      return reaching(keys, through: rest, from: row.following(index(of: next)))
    }
    let members: Members = Members(owner: row, property: index(of: next), scope: row.scope + 1)
    return .exists(
      members, where: reaching(keys, through: rest, from: RowPath(scope: members.scope)))
  }
}
