/// A request for rows of one entity.
package struct StoreQuery {
  package struct Ordering: Equatable {
    package let term: Term
    package let type: ValueType
    package let collation: Collation
    package let isReversed: Bool

    package init(term: Term, type: ValueType, collation: Collation, isReversed: Bool) {
      self.term = term
      self.type = type
      self.collation = collation
      self.isReversed = isReversed
    }
  }

  package let entity: Int
  /// Tests each row, which it knows as `RowPath.root`.
  package var filter: Condition
  /// Rows that tie come in the order of their keys.
  package var order: [Ordering] = []
  /// False lets the rows come in any order.
  package var isOrdered: Bool = true
  /// Columns that follow the properties of a fetch.
  package var terms: [Term] = []
  package var limit: Int?
  package var offset: Int = 0

  package init(entity: Int, filter: Condition = .constant(true)) {
    self.entity = entity
    self.filter = filter
  }

  package init(entity: Int, keys: some Sequence<Int64>) {
    let keys: [Int64] = Array(keys)
    guard let runs = KeyRuns.worthScanning(keys) else {
      self.init(entity: entity, filter: .key(.root, isIn: keys))
      return
    }
    let ranges: [Condition] = runs.map { run in
      .compare(.key(.root), .greaterOrEqual, .literal(.integer(run.lowerBound)), .integer)
        && .compare(.key(.root), .lessOrEqual, .literal(.integer(run.upperBound)), .integer)
    }
    self.init(entity: entity, filter: .any(ranges))
  }
}

/// What a store can evaluate exactly as Swift does. The engine evaluates the rest in memory.
package struct QueryAbilities: Sendable {
  package var textTests: Set<TextTest> = Set(TextTest.allCases)
  package var collations: Set<Collation> = Set(Collation.allCases)
  /// Whether it can count the characters of text as `String.count` does.
  package var countsCharacters: Bool = true
  /// Whether its floating-point arithmetic gives infinities and NaN where Swift's does.
  package var hasRealArithmetic: Bool = true

  package init() {}
}
