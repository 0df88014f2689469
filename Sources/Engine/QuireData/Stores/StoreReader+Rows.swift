import QuireStore

// Reads that give keys and stored values, and make no models.
extension StoreReader {
  /// The values of attributes and to-one relationships, by key, for the keys that have rows.
  func values(of properties: [Property], in table: Table, keys: some Sequence<Int64>) throws
    -> [Int64: [StoreValue]]
  {
    try values(of: properties, matching: StoreQuery(entity: table.entity, keys: keys))
  }

  func values(of properties: [Property], matching query: StoreQuery) throws -> [Int64: [StoreValue]]
  {
    var rows: [Int64: [StoreValue]] = [:]
    try fetch(query, properties: properties.map(\.index)) { row in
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
      return try links(of: relationship, matching: StoreQuery(entity: table.entity, keys: owners))
    }
    var links: [(owner: Int64, member: Int64)] = []
    try fetchMembers(of: relationship.index, in: table.entity, owners: owners, properties: []) {
      links.append((try $0.key(at: 1), try $0.key()))
    }
    return links
  }

  /// The stored links of a to-one relationship, for the rows that match.
  func links(of relationship: RelationshipProperty, matching query: StoreQuery) throws
    -> [(owner: Int64, member: Int64)]
  {
    var links: [(owner: Int64, member: Int64)] = []
    try fetch(query, properties: [relationship.index]) { row in
      if let member = try row.value(at: 1, as: .integer).integer {
        links.append((try row.key(), member))
      }
    }
    return links
  }

  /// Those of the keys that have no row.
  func missingKeys(among keys: [Int64], in table: Table) throws -> Set<Int64> {
    if keys.isEmpty { return [] }
    let query: StoreQuery = StoreQuery(entity: table.entity, keys: keys)
    return try count(query) == keys.count ? [] : Set(keys).subtracting(self.keys(query))
  }
}

extension Condition {
  /// Whether following these relationships from a row can end at one of the keys.
  static func reaching(
    _ keys: [Int64], through route: some Collection<RelationshipProperty>, from row: RowPath = .root
  )
    -> Condition
  {
    guard let next = route.first else { return .key(row, isIn: keys) }
    let rest: [RelationshipProperty] = Array(route.dropFirst())
    guard next.isToMany else {
      return reaching(keys, through: rest, from: row.following(next.index))
    }
    let members: Members = Members(owner: row, property: next.index, scope: row.scope + 1)
    return .exists(
      members, where: reaching(keys, through: rest, from: RowPath(scope: members.scope)))
  }
}
