import QuireStore

/// A transaction that gives Swift's answers about text, on a database that only approximates them.
struct ExactTextTransaction: StoreWriter {
  let base: SQLTransaction
  let schema: StoreSchema
  let connection: any SQLConnection

  func fetch(_ query: StoreQuery, properties: [Int], visit: (any StoreRow) throws -> Void) throws {
    try settling(query, sorts: TextSort(query) != nil) { query in
      guard let sort = TextSort(query) else {
        return try base.fetch(query, properties: properties, visit: visit)
      }
      try sort.fetch(properties, of: schema.entities[query.entity], from: base, visit: visit)
    }
  }

  func count(_ query: StoreQuery) throws -> Int {
    try settling(query, sorts: false, base.count)
  }

  /// Calls `body` with a query that has no searches. Where that takes several statements, they
  /// all see one state of the store.
  private func settling<Result>(
    _ query: StoreQuery, sorts: Bool, _ body: (StoreQuery) throws -> Result
  ) throws -> Result {
    guard try TextSearch.isNeeded(by: query.filter, on: query.entity, in: schema) || sorts else {
      return try body(query)
    }
    return try connection.inSnapshot {
      var resolved: StoreQuery = query
      resolved.filter = try TextSearch.resolveInSwift(query, in: schema, by: keys)
      return try body(resolved)
    }
  }

  private func keys(
    in entity: Int, whose attribute: Int, passes test: TextTest, for pattern: String,
    within: Condition
  ) throws -> [Int64] {
    // A database that cannot hold U+0000 can still narrow by what comes before it.
    let start: String = String(pattern.unicodeScalars.prefix { $0 != "\0" })
    let candidates: Condition = .text(.attribute(.root, attribute), test, .literal(.text(start)))
    var keys: [Int64] = []
    try base.fetch(
      StoreQuery(entity: entity, filter: within && candidates), properties: [attribute]
    ) { row in
      guard let text = try row.value(at: 1, as: .text).text, test.evaluate(text, pattern) else {
        return
      }
      keys.append(try row.key())
    }
    return keys
  }

  // MARK: What has no text to resolve

  var history: any StoreHistory { base.history }

  func fetchMembers(
    of relationship: Int, in entity: Int, owners: [Int64], properties: [Int],
    visit: (any StoreRow) throws -> Void
  ) throws {
    try base.fetchMembers(
      of: relationship, in: entity, owners: owners, properties: properties, visit: visit)
  }

  func reserveKeys(_ count: Int, in entity: Int) throws -> Int64 {
    try base.reserveKeys(count, in: entity)
  }

  func reservePositions(_ count: Int) throws -> Int64 { try base.reservePositions(count) }

  func insert(_ key: Int64, in entity: Int, values: [StoreValue], positions: [Int64?]) throws {
    try base.insert(key, in: entity, values: values, positions: positions)
  }

  func update(_ key: Int64, in entity: Int, properties: [Int], values: [StoreValue]) throws {
    try base.update(key, in: entity, properties: properties, values: values)
  }

  func add(_ member: Int64, at position: Int64, to list: MemberList) throws {
    try base.add(member, at: position, to: list)
  }

  func move(_ member: Int64, to position: Int64, in list: MemberList) throws {
    try base.move(member, to: position, in: list)
  }

  func remove(_ member: Int64, from list: MemberList) throws { try base.remove(member, from: list) }

  func delete(_ keys: [Int64], in entity: Int) throws { try base.delete(keys, in: entity) }

  func erase() throws { try base.erase() }

  func announce(_ changes: [RowChanges], by authorship: Authorship) throws -> Announcement? {
    try base.announce(changes, by: authorship)
  }
}
