/// A test in a query. Unlike SQL's it has two values: a test of a null term is false, and `not`
/// of that is true.
package indirect enum Condition: Equatable, Sendable {
  package enum Comparison: Sendable {
    case equal, less, lessOrEqual, greater, greaterOrEqual
  }

  case constant(Bool)
  case not(Condition)
  case all([Condition])
  case any([Condition])
  case isNull(Term)
  /// As in Swift, NaN fails every comparison and text matches across Unicode spellings.
  case compare(Term, Comparison, Term, ValueType)
  case isIn(Term, [StoreValue], ValueType)
  case text(Term, TextTest, Term)
  case exists(Members, where: Condition)

  package static func key(_ row: RowPath, isIn keys: some Sequence<Int64>) -> Condition {
    .isIn(.key(row), keys.map(StoreValue.integer), .integer)
  }

  package static prefix func ! (condition: Condition) -> Condition {
    switch condition {
    case .constant(let value): .constant(!value)
    case .not(let inner): inner
    default: .not(condition)
    }
  }

  // These two keep chains flat, since SQL parsers accept little nesting.

  package static func && (lhs: Condition, rhs: Condition) -> Condition {
    switch (lhs, rhs) {
    case (.constant(false), _), (_, .constant(true)): lhs
    case (_, .constant(false)), (.constant(true), _): rhs
    default: .all(lhs.conjuncts + rhs.conjuncts)
    }
  }

  package static func || (lhs: Condition, rhs: Condition) -> Condition {
    switch (lhs, rhs) {
    case (.constant(true), _), (_, .constant(false)): lhs
    case (_, .constant(true)), (.constant(false), _): rhs
    default: .any(lhs.disjuncts + rhs.disjuncts)
    }
  }

  package var conjuncts: [Condition] {
    if case .all(let parts) = self { parts } else { [self] }
  }

  private var disjuncts: [Condition] {
    if case .any(let parts) = self { parts } else { [self] }
  }
}
