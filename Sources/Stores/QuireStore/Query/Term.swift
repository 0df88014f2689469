/// A row that a query can reach: one that a scope ranges over, then along to-one relationships.
package struct RowPath: Hashable, Sendable {
  /// Zero is the query's own entity; `Members` brings in the others.
  package let scope: Int
  package private(set) var hops: [Int] = []

  package static let root: RowPath = RowPath(scope: 0)

  package init(scope: Int) {
    self.scope = scope
  }

  package func following(_ property: Int) -> RowPath {
    var path: RowPath = self
    path.hops.append(property)
    return path
  }

  /// The path without its last hop, and that hop.
  package var lastHop: (from: RowPath, property: Int)? {
    var path: RowPath = self
    return path.hops.popLast().map { (path, $0) }
  }
}

/// The rows of a to-many relationship, which a nested condition knows as `scope`.
package struct Members: Equatable, Sendable {
  package let owner: RowPath
  package let property: Int
  package let scope: Int

  package init(owner: RowPath, property: Int, scope: Int) {
    self.owner = owner
    self.property = property
    self.scope = scope
  }
}

/// A value in a query. It is null if the row that it reads is absent, or an operand is null.
package indirect enum Term: Equatable, Sendable {
  package enum Operation: Int, Sendable {
    case add, subtract, multiply, divide, remainder
  }

  case literal(StoreValue)
  case attribute(RowPath, Int)
  case key(RowPath)
  /// On `integer` or `real` values. Dividing an integer by zero gives null.
  case arithmetic(Operation, Term, Term, ValueType)
  case coalesce(Term, Term)
  case choice(Condition, Term, Term)
  case characterCount(Term)
  case byteCount(Term)
  /// A member of a JSON object. It is null if the object lacks it.
  case member(Term, key: String, ValueType)
  /// The rank that stands beside the term's value, or the last argument if it has some other value.
  case rank(Term, values: [StoreValue], ranks: [Int], otherwise: Int?)
  /// -1, 0 or 1.
  case order(Term, Term, Collation)
  /// The text, or null if the store cannot be sure of its place in a localized order.
  case placeable(Term)
  case count(Members, where: Condition)
  /// A `boolean` that is never null.
  case truth(Condition)
}
