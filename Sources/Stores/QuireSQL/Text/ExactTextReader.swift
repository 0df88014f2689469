import QuireStore

/// Gives Swift's answers about text, on a database that only approximates them.
struct ExactTextReader {
  let base: SQLReader

  private var schema: StoreSchema { base.layout.schema }

  func fetch(_ query: StoreQuery, properties: [Int], visit: (any StoreRow) throws -> Void) throws {
    try settling(query, sorts: TextSort(query) != nil) { query in
      guard let sort = TextSort(query) else {
        return try base.fetch(query, properties: properties, visit: visit)
      }
      try sort.fetch(properties, of: schema.entities[query.entity], from: base, visit: visit)
    }
  }

  /// Calls `body` with a query that has no searches. Where that takes several statements, they
  /// all see one state of the store.
  func settling<Result>(
    _ query: StoreQuery, sorts: Bool, _ body: (StoreQuery) throws -> Result
  ) throws -> Result {
    guard try TextSearch.isNeeded(by: query.filter, on: query.entity, in: schema) || sorts else {
      return try body(query)
    }
    return try base.connection.inSnapshot {
      var resolved: StoreQuery = query
      resolved.filter = try TextSearch.resolveInSwift(query, in: schema, by: keys)
      return try body(resolved)
    }
  }

  private func keys(
    in entity: Int, whose text: Term, passes test: TextTest, for pattern: String,
    within: Condition
  ) throws -> [Int64] {
    // A database that cannot hold U+0000 can still narrow by what comes before it.
    let start: String = String(pattern.unicodeScalars.prefix { $0 != "\0" })
    let candidates: Condition = .text(text, test, .literal(.text(start)))
    var keys: [Int64] = []
    var query: StoreQuery = StoreQuery(entity: entity, filter: within && candidates)
    query.terms = [text]
    try base.fetch(query, properties: []) { row in
      guard let text = try row.value(at: 1, as: .text).text, test.evaluate(text, pattern) else {
        return
      }
      keys.append(try row.key())
    }
    return keys
  }
}
