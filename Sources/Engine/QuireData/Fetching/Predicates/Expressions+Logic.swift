import QuireStore

extension PredicateExpressions.Value: Translatable {
  func translate(with translator: PredicateTranslator) -> Operand { .constant(value) }
}

extension PredicateExpressions.Variable: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.operand(for: key)
  }
}

/// `&&` or `||`.
private protocol Connective {
  var isConjunction: Bool { get }
  var operands: [any PredicateExpression] { get }
}

extension Connective {
  /// The operands of a whole chain of this operator, in order.
  ///
  /// A node holds its operands by value, so recursion would copy the rest of the chain to the stack
  /// at every level.
  fileprivate func chain() throws -> [any PredicateExpression] {
    var parts: [any PredicateExpression] = []
    var waiting: [(node: any PredicateExpression, depth: Int)] = operands.reversed().map { ($0, 1) }
    while let (node, depth) = waiting.popLast() {
      guard depth <= PredicateTranslator.deepestNesting else { throw PredicateTranslator.tooDeep }
      if let link = node as? any Connective, link.isConjunction == isConjunction {
        waiting += link.operands.reversed().map { ($0, depth + 1) }
      } else {
        parts.append(node)
      }
    }
    return parts
  }

  /// Stops, as Swift does, at the first operand that settles the matter.
  fileprivate func fold(with translator: PredicateTranslator) throws -> Operand {
    var result: Condition = .constant(isConjunction)
    for part in try chain() where result != .constant(!isConjunction) {
      let next: Condition = try translator.only(if: isConjunction ? result : !result) {
        try translator.condition(part)
      }
      result = isConjunction ? result && next : result || next
    }
    return Operand(result)
  }
}

extension PredicateExpressions.Conjunction: Translatable, Conjunctive, Connective {
  fileprivate var isConjunction: Bool { true }
  fileprivate var operands: [any PredicateExpression] { [lhs, rhs] }

  func translate(with translator: PredicateTranslator) throws -> Operand {
    try fold(with: translator)
  }

  func bound(with translator: PredicateTranslator) throws -> Condition {
    // A row that fails anywhere here is rejected anyway, so the failures need no guard.
    try chain().reduce(.constant(true)) {
      $0 == .constant(false) ? $0 : $0 && (try translator.bound(of: $1))
    }
  }
}

extension PredicateExpressions.Disjunction: Translatable, Connective {
  fileprivate var isConjunction: Bool { false }
  fileprivate var operands: [any PredicateExpression] { [lhs, rhs] }

  func translate(with translator: PredicateTranslator) throws -> Operand {
    try fold(with: translator)
  }
}

extension PredicateExpressions.Negation: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    translator.isNegated.toggle()
    defer { translator.isNegated.toggle() }
    return Operand(!(try translator.condition(wrapped)))
  }
}

extension PredicateExpressions.Conditional: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    let test: Condition = try translator.condition(test)
    if case .constant(let value) = test {
      return try value ? translator.operand(trueBranch) : translator.operand(falseBranch)
    }
    let ifTrue: Operand = try translator.only(if: test) { try translator.operand(trueBranch) }
    let ifFalse: Operand = try translator.only(if: !test) { try translator.operand(falseBranch) }
    return .term(.choice(test, try ifTrue.term(Output.self), try ifFalse.term(Output.self)))
  }
}

// MARK: Optionals

extension PredicateExpressions.OptionalFlatMap: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    var source: Operand = try translator.operand(wrapped)
    let isNil: Condition = source.isNil
    if isNil == .constant(true) { return .constant(Output.none as Any) }
    if case .constant(let value) = source, let unwrapped = unwrap(value) {
      source = .constant(unwrapped)
    }
    let result: Operand = try translator.only(if: !isNil) {
      try translator.binding(variable, to: source) { try translator.operand(transform) }
    }
    if isNil == .constant(false) { return result }

    // What is read through the optional is null already when the optional is nil.
    switch (source, result) {
    case (.row(let from), _) where from.failsCast != .constant(false):
      return try result.orNil(if: isNil, Output.self)
    case (.row(let from), .term(.attribute(let path, _))) where path.extends(from.path):
      return result
    case (.row(let from), .row(let row)) where row.path.extends(from.path):
      return result
    case (.row(let from), .identifier(let row)) where row.path.extends(from.path):
      return result
    case (.term(let from), .term(let term)) where term.isWithin(from):
      return result
    default:
      return try result.orNil(if: isNil, Output.self)
    }
  }
}

extension Operand {
  fileprivate func orNil(if isNil: Condition, _ type: Any.Type) throws -> Operand {
    switch self {
    case .collection(var collection):
      collection.isNil = isNil || collection.isNil
      return .collection(collection)
    case .row(var row):
      row.failsCast = isNil || row.failsCast
      return .row(row)
    case .identifier(var row):
      row.failsCast = isNil || row.failsCast
      return .identifier(of: row)
    default:
      return .term(.choice(isNil, .literal(.null), try term(type)))
    }
  }
}

extension PredicateExpressions.NilCoalesce: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    let left: Operand = try translator.operand(lhs)
    if left.isNil == .constant(true) { return try translator.operand(rhs) }
    if case .constant(let value) = left, let unwrapped = unwrap(value) {
      return .constant(unwrapped)
    }
    if left.isNil == .constant(false) { return left }
    let right: Operand = try translator.only(if: left.isNil) { try translator.operand(rhs) }
    return .term(.coalesce(try left.term(LHS.Output.self), try right.term(Output.self)))
  }
}

extension PredicateExpressions.ForcedUnwrap: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    let operand: Operand = try translator.operand(inner)
    translator.failure = translator.failure || operand.isNil
    guard case .constant(let value) = operand else { return operand }
    return unwrap(value).map(Operand.constant) ?? .term(.literal(.null))
  }
}

extension Term {
  /// Whether it is the other, or a member of that.
  fileprivate func isWithin(_ other: Term) -> Bool {
    if self == other { return true }
    guard case .member(let json, _, _) = self else { return false }
    return json.isWithin(other)
  }
}

extension RowPath {
  fileprivate func extends(_ other: RowPath) -> Bool {
    scope == other.scope && hops.starts(with: other.hops)
  }
}
