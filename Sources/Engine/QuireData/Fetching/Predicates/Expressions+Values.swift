import QuireStore

extension PredicateExpressions.KeyPath: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    switch try translator.operand(root) {
    case .constant:
      return try translator.constant(self)
    case .row(let row):
      return try translator.member(keyPath, of: row)
    case .custom(let custom):
      return try custom.member(keyPath)
    case .collection(let collection) where kind == .collectionCount:
      return .term(.count(collection.members, where: collection.filter))
    case .collection(let collection) where kind == .collectionIsEmpty:
      return Operand(!.exists(collection.members, where: collection.filter))
    case .term(let term) where Root.Output.self == String.self && kind == .collectionIsEmpty:
      return Operand(.compare(term, .equal, .literal(.text("")), .text))
    case .term(let term)
    where Root.Output.self == String.self && kind == .collectionCount
      && translator.abilities.countsCharacters:
      return .term(.characterCount(term))
    case .term(let term)
    where Root.Output.self == Data.self && (kind == .collectionCount || keyPath == \Data.count):
      return .term(.byteCount(term))
    case .term(let term)
    where Root.Output.self == Data.self && (kind == .collectionIsEmpty || keyPath == \Data.isEmpty):
      return Operand(.compare(.byteCount(term), .equal, .literal(.integer(0)), .integer))
    case .term(let term):
      if let member = translator.member(keyPath, of: term) { return .term(member) }
      fallthrough
    default:
      throw Untranslatable("SQL cannot read this member of \(Root.Output.self)")
    }
  }
}

// MARK: Equality and order

extension PredicateExpressions.Equal: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, lhs, rhs) {
      Operand(try translator.equality($0, $1, LHS.Output.self))
    }
  }
}

extension PredicateExpressions.NotEqual: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, lhs, rhs) {
      Operand(!(try translator.equality($0, $1, LHS.Output.self)))
    }
  }
}

extension PredicateExpressions.Comparison: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    let comparison: Condition.Comparison =
      switch op {
      case .lessThan: .less
      case .lessThanOrEqual: .lessOrEqual
      case .greaterThan: .greater
      case .greaterThanOrEqual: .greaterOrEqual
      @unknown default: throw Untranslatable("the comparison is unknown")
      }
    return try translator.combine(self, lhs, rhs) {
      Operand(try .ordering($0, comparison, $1, LHS.Output.self))
    }
  }
}

extension PredicateExpressions.RangeExpressionContains: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    typealias Bound = Element.Output
    let value: Operand = try translator.operand(element)
    func within(_ lower: Operand, _ upper: Operand, _ comparison: Condition.Comparison) throws
      -> Operand
    {
      Operand(
        try .ordering(value, .greaterOrEqual, lower, Bound.self)
          && .ordering(value, comparison, upper, Bound.self))
    }
    if let literal = range as? any RangeLiteral {
      let (lower, upper, comparison): (Operand, Operand, Condition.Comparison) = try literal.bounds(
        with: translator)
      return try within(lower, upper, comparison)
    }
    guard case .constant(let captured) = try translator.operand(range) else {
      throw Untranslatable("a range is stored in the model")
    }
    return switch captured {
    case let range as Range<Bound>:
      try within(.constant(range.lowerBound), .constant(range.upperBound), .less)
    case let range as ClosedRange<Bound>:
      try within(.constant(range.lowerBound), .constant(range.upperBound), .lessOrEqual)
    default: throw Untranslatable("a range is open at one end")
    }
  }
}

private protocol RangeLiteral {
  /// The two ends, and how a value inside compares with the upper one.
  func bounds(with translator: PredicateTranslator) throws -> (
    Operand, Operand, Condition.Comparison
  )
}

extension PredicateExpressions.Range: RangeLiteral {
  fileprivate func bounds(with translator: PredicateTranslator) throws -> (
    Operand, Operand, Condition.Comparison
  ) {
    (try translator.operand(lower), try translator.operand(upper), .less)
  }
}

extension PredicateExpressions.ClosedRange: RangeLiteral {
  fileprivate func bounds(with translator: PredicateTranslator) throws -> (
    Operand, Operand, Condition.Comparison
  ) {
    (try translator.operand(lower), try translator.operand(upper), .lessOrEqual)
  }
}

extension PredicateTranslator {
  func equality(_ lhs: Operand, _ rhs: Operand, _ type: Any.Type) throws -> Condition {
    if lhs.isConstant, !rhs.isConstant { return try equality(rhs, lhs, type) }
    if case .constant(let value) = rhs { return try membership(of: lhs, in: [value], type) }
    let bothNil: Condition =
      type is any AnyOptional.Type ? lhs.isNil && rhs.isNil : .constant(false)
    if case (.identifier(let left), .identifier(let right)) = (lhs, rhs) {
      return .constant(left.type.root === right.type.root)
        && .compare(left.key, .equal, right.key, .integer) || bothNil
    }
    let codec: ValueCodec = try .forQuery(type)
    guard codec.type != .json else { throw Untranslatable("\(type) may have an == of its own") }
    return try .compare(lhs.term(type), .equal, rhs.term(type), codec.type) || bothNil
  }

  /// Whether an operand equals one of some captured values.
  func membership(of operand: Operand, in values: [Any], _ type: Any.Type) throws -> Condition {
    let stored: ValueCodec? = .codec(for: type)
    let isOptional: Bool = stored?.isOptional ?? true
    let present: [Any] = isOptional ? values.filter { unwrap($0) != nil } : values
    let isNil: Condition = present.count < values.count ? operand.isNil : .constant(false)
    if present.isEmpty { return isNil }
    if case .identifier(let row) = operand {
      let table: Table? = stores.table(of: row.type)
      let names: [String] = table?.hierarchy.classes.map(\.name) ?? []
      let identifiers: [PersistentIdentifier] = present.compactMap { $0 as? PersistentIdentifier }
      if identifiers.contains(where: \.isTemporary) { namesUnsavedModel = true }
      let keys: [Int64] =
        identifiers
        .filter { $0.storeIdentifier == table?.storeIdentifier && names.contains($0.entityName) }
        .compactMap(\.id.key.stored)
      return (.key(row.path, isIn: keys) && !row.failsCast) || isNil
    }
    if case .custom(let custom) = operand {
      return try present.reduce(isNil) { try $0 || custom.compare(.equal, with: $1) }
    }
    let codec: ValueCodec = try stored ?? .forQuery(type)
    guard codec.type != .json || present.allSatisfy(Self.isPlainCase) else {
      throw Untranslatable("\(type) may have an == of its own")
    }
    let (term, literals): (Term, [StoreValue]) = (
      try operand.term(type), try present.map(codec.literal)
    )
    return switch literals[0] {
    case .boolean(true) where literals.count == 1: term.isTrue || isNil
    case .boolean(false) where literals.count == 1 && !term.isAttribute:
      (!term.isTrue && !term.isNull) || isNil
    default: .isIn(term, literals, codec.type) || isNil
    }
  }

  /// An enum's case without a payload equals just the values that are stored as it is.
  private static func isPlainCase(_ value: Any) -> Bool {
    let mirror: Mirror = Mirror(reflecting: unwrap(value) ?? value)
    return mirror.displayStyle == .enum && mirror.children.isEmpty
  }
}

extension Term {
  fileprivate var isAttribute: Bool {
    if case .attribute = self { true } else { false }
  }
}

extension Condition {
  fileprivate static func ordering(
    _ lhs: Operand, _ comparison: Comparison, _ rhs: Operand, _ type: Any.Type
  )
    throws -> Condition
  {
    switch (lhs, rhs) {
    case (.custom(let custom), .constant(let value)):
      return try custom.compare(comparison, with: value)
    case (.constant(let value), .custom(let custom)):
      return try custom.compare(comparison.mirrored, with: value)
    default: break
    }
    let codec: ValueCodec = try .forQuery(type)
    if !codec.isScalar, !codec.isOptional, let cases = CaseOrder(of: type) {
      return try .compare(
        cases.rank(of: lhs.term(type)), comparison, cases.rank(of: rhs.term(type)), .integer)
    }
    guard codec.isOrdered, !codec.isOptional, type != URL.self else {
      throw Untranslatable("\(type) has a < of its own")
    }
    return try .compare(lhs.term(type), comparison, rhs.term(type), codec.type)
  }
}

extension Condition.Comparison {
  /// The same test with its sides swapped.
  fileprivate var mirrored: Self {
    switch self {
    case .equal: .equal
    case .less: .greater
    case .lessOrEqual: .greaterOrEqual
    case .greater: .less
    case .greaterOrEqual: .lessOrEqual
    }
  }
}

// MARK: Arithmetic

extension PredicateExpressions.Arithmetic: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    let operation: Term.Operation =
      switch op {
      case .add: .add
      case .subtract: .subtract
      case .multiply: .multiply
      @unknown default: throw Untranslatable("the operator is unknown")
      }
    return try translator.combine(self, lhs, rhs) {
      try translator.arithmetic(operation, $0, $1, Output.self)
    }
  }
}

extension PredicateExpressions.IntDivision: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, lhs, rhs) {
      try translator.arithmetic(.divide, $0, $1, Output.self)
    }
  }
}

extension PredicateExpressions.IntRemainder: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, lhs, rhs) {
      try translator.arithmetic(.remainder, $0, $1, Output.self)
    }
  }
}

extension PredicateExpressions.FloatDivision: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, lhs, rhs) {
      try translator.arithmetic(.divide, $0, $1, Output.self)
    }
  }
}

extension PredicateExpressions.UnaryMinus: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    let operand: Operand = try translator.operand(wrapped)
    if operand.isConstant { return try translator.constant(self) }
    return try translator.arithmetic(.multiply, operand, .constant(-1 as Output), Output.self)
  }
}

extension PredicateTranslator {
  fileprivate func arithmetic(
    _ operation: Term.Operation, _ lhs: Operand, _ rhs: Operand, _ type: Any.Type
  )
    throws -> Operand
  {
    let codec: ValueCodec = try .forQuery(type)
    let isDouble: Bool = codec.type == .real && type != Float.self && abilities.hasRealArithmetic
    guard codec.isScalar, codec.type == .integer || isDouble else {
      throw Untranslatable("the store's arithmetic on \(type) is not Swift's")
    }
    return .term(try .arithmetic(operation, lhs.term(type), rhs.term(type), codec.type))
  }
}
