import QuireStore

/// Settles a filter's searches in text for a database that can only narrow them.
///
/// The database lists the rows that may match, Swift tests their text, and the search becomes a
/// list of keys. The rest of the filter, the sort and the limit stay in SQL.
struct TextSearch {
  /// The keys of the rows of an entity that pass `within` and whose text passes the test.
  typealias Finder =
    (_ entity: Int, _ text: Term, TextTest, _ pattern: String, _ within: Condition) throws ->
    [Int64]

  private let schema: StoreSchema
  private let find: Finder
  /// The entity that each scope ranges over.
  private var entities: [Int: Int]
  /// The parts of the filter that search nothing, which every result must pass.
  private var narrowing: Condition = .constant(true)

  /// The filter without its searches.
  ///
  /// - Throws: `queryTooComplex` for a use of text that is not an attribute tested for a value.
  static func resolveInSwift(_ query: StoreQuery, in schema: StoreSchema, by find: @escaping Finder)
    throws
    -> Condition
  {
    var search: TextSearch = TextSearch(schema: schema, find: find, entities: [0: query.entity])
    for part in query.filter.conjuncts where try !isNeeded(by: part, on: query.entity, in: schema) {
      search.narrowing = search.narrowing && part
    }
    return try search.resolve(query.filter)
  }

  static func isNeeded(by filter: Condition, on entity: Int, in schema: StoreSchema) throws -> Bool
  {
    var isNeeded: Bool = false
    let note: Finder = { _, _, _, _, _ in
      isNeeded = true
      return []
    }
    var search: TextSearch = TextSearch(schema: schema, find: note, entities: [0: entity])
    _ = try search.resolve(filter)
    return isNeeded
  }

  private mutating func resolve(_ condition: Condition) throws -> Condition {
    switch condition {
    case .constant: condition
    case .not(let inner): try .not(resolve(inner))
    case .all(let parts): try .all(parts.map { try resolve($0) })
    case .any(let parts): try .any(parts.map { try resolve($0) })
    case .isNull(let term): try .isNull(resolve(term))
    case .compare(let lhs, let comparison, let rhs, let type):
      try .compare(resolve(lhs), comparison, resolve(rhs), type)
    case .isIn(let term, let values, let type): try .isIn(resolve(term), values, type)
    case .exists(let members, let test): try .exists(members, where: resolve(test, over: members))
    case .text(let text, let test, .literal(let pattern)):
      try pattern.text.map { try search(text, test, $0) } ?? .constant(false)
    case .text: throw Self.refusal
    }
  }

  private mutating func resolve(_ term: Term) throws -> Term {
    switch term {
    case .literal, .attribute, .key, .characterCount, .byteCount, .placeable: term
    case .arithmetic(let operation, let lhs, let rhs, let type):
      try .arithmetic(operation, resolve(lhs), resolve(rhs), type)
    case .member(let json, let key, let type): try .member(resolve(json), key: key, type)
    case .rank(let term, let values, let ranks, let otherwise):
      try .rank(resolve(term), values: values, ranks: ranks, otherwise: otherwise)
    case .coalesce(let lhs, let rhs): try .coalesce(resolve(lhs), resolve(rhs))
    case .choice(let test, let lhs, let rhs): try .choice(resolve(test), resolve(lhs), resolve(rhs))
    case .count(let members, let test): try .count(members, where: resolve(test, over: members))
    case .truth(let condition): try .truth(resolve(condition))
    case .order: throw Self.refusal
    }
  }

  private mutating func resolve(_ test: Condition, over members: Members) throws -> Condition {
    let outer: [Int: Int] = entities
    defer { entities = outer }
    entities[members.scope] = entity(at: members.owner.following(members.property))
    return try resolve(test)
  }

  private mutating func search(_ text: Term, _ test: TextTest, _ pattern: String) throws
    -> Condition
  {
    func choose(_ choice: Condition, _ lhs: Term, _ rhs: Term) throws -> Condition {
      let (first, second): (Condition, Condition) = (
        try search(lhs, test, pattern), try search(rhs, test, pattern)
      )
      return (choice && first) || (!choice && second)
    }
    switch text {
    case .literal(let value):
      return .constant(value.text.map { test.evaluate($0, pattern) } ?? false)
    case .member where pattern.utf8.contains(0): throw Self.refusal
    case .attribute, .member:
      guard let (path, own) = Self.locate(text) else { throw Self.refusal }
      let within: Condition = path == .root ? narrowing : .constant(true)
      return .key(path, isIn: try find(entity(at: path), own, test, pattern, within))
    case .coalesce(let lhs, let rhs): return try choose(!.isNull(resolve(lhs)), lhs, rhs)
    case .choice(let choice, let lhs, let rhs): return try choose(resolve(choice), lhs, rhs)
    default: throw Self.refusal
    }
  }

  /// The row that has an attribute or a member of one, and the same term as that row sees it.
  private static func locate(_ term: Term) -> (path: RowPath, term: Term)? {
    switch term {
    case .attribute(let path, let attribute): (path, .attribute(.root, attribute))
    case .member(let json, let key, let type):
      locate(json).map { ($0, .member($1, key: key, type)) }
    default: nil
    }
  }

  private func entity(at path: RowPath) -> Int {
    path.hops.reduce(entities[path.scope] ?? 0) {
      schema.entities[$0].properties[$1].relationship?.destination ?? $0
    }
  }

  private static let refusal: StoreError = StoreError(
    .queryTooComplex, "the store cannot compare or search this text as Swift does",
    remedy: "Simplify the predicate.")
}
