import QuireStore

/// What a part of a predicate stands for in a query.
enum Operand {
  /// A row, and the relationships that lead to it from the fetched one.
  struct Row {
    let path: RowPath
    var type: _ModelType
    let route: [RelationshipProperty]
    /// When a cast on the way yields nil, though there is a row.
    var failsCast: Condition = .constant(false)

    /// Null where it is nil.
    var key: Term {
      failsCast == .constant(false) ? .key(path) : .choice(failsCast, .literal(.null), .key(path))
    }
  }

  /// The members of a to-many relationship that pass a filter.
  struct Collection {
    let members: Members
    let element: Row
    var filter: Condition = .constant(true)
    /// When an optional chain yields nil instead.
    var isNil: Condition = .constant(false)
  }

  /// It does not depend on the model, and has been evaluated.
  case constant(Any)
  case term(Term)
  /// Nil if a relationship on the way is.
  case row(Row)
  case identifier(of: Row)
  case collection(Collection)
  case custom(any CustomOperand)

  init(_ condition: Condition) {
    self = .term(.truth(condition))
  }

  var isConstant: Bool {
    if case .constant = self { true } else { false }
  }

  var isNil: Condition {
    switch self {
    case .constant(let value): .constant(unwrap(value) == nil)
    case .term(let term): term.isNull
    case .row(let row), .identifier(let row):
      row.failsCast || (row.path.hops.isEmpty ? .constant(false) : .isNull(.key(row.path)))
    case .collection(let collection): collection.isNil
    case .custom: .constant(false)
    }
  }

  /// This operand, which has the given Swift type, as a value.
  func term(_ type: Any.Type) throws -> Term {
    switch self {
    case .term(let term): term
    case .constant(let value): .literal(try ValueCodec.forQuery(type).literal(value))
    case .row, .identifier, .collection:
      throw Untranslatable("a model or a relationship is used as a value")
    case .custom: throw Untranslatable("\(type) has no stored form")
    }
  }

  func condition() throws -> Condition {
    try term(Bool.self).isTrue
  }
}

/// Something other than a model that a query can read, such as a transaction of the history.
protocol CustomOperand {
  func member(_ keyPath: AnyKeyPath) throws -> Operand
  func compare(_ comparison: Condition.Comparison, with value: Any) throws -> Condition
}

extension CustomOperand {
  func member(_ keyPath: AnyKeyPath) throws -> Operand {
    throw Untranslatable("SQL cannot read this member of \(type(of: keyPath).rootType)")
  }

  func compare(_ comparison: Condition.Comparison, with value: Any) throws -> Condition {
    throw Untranslatable("SQL cannot compare \(type(of: value))")
  }
}

/// Says why a part of a predicate must be evaluated in memory.
struct Untranslatable: Error {
  let reason: String

  init(_ reason: String) { self.reason = reason }
}

extension Term {
  var isNull: Condition {
    switch self {
    case .literal(let value): .constant(value.isNull)
    case .truth, .count: .constant(false)
    case .coalesce(let lhs, let rhs): lhs.isNull && rhs.isNull
    case .choice(let test, let lhs, let rhs): .choice(test, lhs.isNull, rhs.isNull)
    default: .isNull(self)
    }
  }

  /// Unfolds a `boolean` term, so that the comparisons inside `if let` and `??` can use indexes.
  var isTrue: Condition {
    switch self {
    case .literal(let value): .constant(value == .boolean(true))
    case .truth(let condition): condition
    case .coalesce(let lhs, let rhs): lhs.isTrue || (lhs.isNull && rhs.isTrue)
    case .choice(let test, let lhs, let rhs): .choice(test, lhs.isTrue, rhs.isTrue)
    default: .compare(self, .equal, .literal(.boolean(true)), .boolean)
    }
  }
}

extension Condition {
  static func choice(_ test: Condition, _ ifTrue: Condition, _ ifFalse: Condition) -> Condition {
    switch (ifTrue, ifFalse) {
    case (.constant(true), _): test || ifFalse
    case (_, .constant(true)): !test || ifTrue
    default: (test && ifTrue) || (!test && ifFalse)
    }
  }
}

extension ValueCodec {
  static func forQuery(_ type: Any.Type) throws -> ValueCodec {
    guard let codec = codec(for: type) else { throw Untranslatable("\(type) has no stored form") }
    return codec
  }

  func literal(_ value: Any) throws -> StoreValue {
    if !isScalar || isOptional, unwrap(value) == nil { return .null }
    do { return try encodeAny(value) } catch {
      throw Untranslatable("a captured value cannot be encoded")
    }
  }

  /// Whether the store's order of these values is Swift's `<`.
  var isOrdered: Bool { isScalar && type != .boolean && type != .blob }
}
