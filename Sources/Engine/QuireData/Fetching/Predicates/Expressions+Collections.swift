import QuireStore

extension PredicateExpressions.SequenceContains: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, sequence, element) { sequence, element in
      guard case .constant(let value) = sequence, let captured = value as? LHS.Output else {
        throw Untranslatable("SQL cannot search a stored \(LHS.Output.self)")
      }
      return Operand(
        try translator.membership(of: element, in: captured.map { $0 as Any }, RHS.Output.self))
    }
  }
}

extension PredicateExpressions.SequenceContainsWhere: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    Operand(
      try translator.anyElement(of: sequence, as: variable) { try translator.condition(test) })
  }
}

extension PredicateExpressions.SequenceAllSatisfy: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    Operand(
      !(try translator.anyElement(of: sequence, as: variable) { !(try translator.condition(test)) })
    )
  }
}

extension PredicateExpressions.Filter: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    guard case .collection(let collection) = try translator.operand(sequence) else {
      return try translator.constant(self)
    }
    return .collection(
      try translator.narrow(collection, as: variable) { try translator.condition(filter) })
  }
}

extension PredicateTranslator {
  fileprivate func anyElement<Source: PredicateExpression>(
    of sequence: Source, as variable: PredicateExpressions.Variable<Source.Output.Element>,
    passes test: () throws -> Condition
  ) throws -> Condition where Source.Output: Sequence {
    switch try operand(sequence) {
    case .collection(let collection):
      let passing: Operand.Collection = try narrow(collection, as: variable, by: test)
      return .exists(passing.members, where: passing.filter)
    case .constant(let value as Source.Output):
      let tests: [Condition] = try value.map {
        try element(.constant($0), as: variable, passes: test)
      }
      return tests.isEmpty ? .constant(false) : .any(tests)
    default:
      throw Untranslatable("SQL cannot search a stored \(Source.Output.self)")
    }
  }

  fileprivate func narrow<Element>(
    _ collection: Operand.Collection, as variable: PredicateExpressions.Variable<Element>,
    by test: () throws -> Condition
  ) throws -> Operand.Collection {
    var narrowed: Operand.Collection = collection
    narrowed.filter =
      try collection.filter && element(.row(collection.element), as: variable, passes: test)
    return narrowed
  }

  private func element<Element>(
    _ element: Operand, as variable: PredicateExpressions.Variable<Element>,
    passes test: () throws -> Condition
  ) throws -> Condition {
    let (condition, failure): (Condition, Condition) = try isolatingFailure {
      try binding(variable, to: element, test)
    }
    // Whether Swift would reach the nil depends on the order of the elements.
    guard failure == .constant(false) else {
      throw Untranslatable("a closure over a collection uses !")
    }
    return condition
  }
}

// MARK: Text

extension PredicateExpressions.CollectionContainsCollection: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.search(self, base, .contains, other)
  }
}

extension PredicateExpressions.SequenceStartsWith: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.search(self, base, .startsWith, prefix)
  }
}

extension PredicateExpressions.StringLocalizedStandardContains: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.search(self, root, .localizedStandardContains, other)
  }
}

extension PredicateExpressions.StringCompare: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.combine(self, root, other) { lhs, rhs in
      guard translator.abilities.collations.contains(collation), Root.Output.self == String.self,
        Other.Output.self == String.self
      else { throw Untranslatable("the store has no \(collation.rawValue) order") }
      return .term(try .order(lhs.term(String.self), rhs.term(String.self), collation))
    }
  }
}

extension PredicateTranslator {
  fileprivate func search<Text: PredicateExpression, Pattern: PredicateExpression>(
    _ node: some PredicateExpression, _ text: Text, _ test: TextTest, _ pattern: Pattern
  ) throws -> Operand {
    try combine(node, text, pattern) { text, pattern in
      guard abilities.textTests.contains(test), Text.Output.self == String.self,
        Pattern.Output.self == String.self
      else { throw Untranslatable("the store has no \(test.rawValue) for \(Text.Output.self)") }
      return Operand(try .text(text.term(String.self), test, pattern.term(String.self)))
    }
  }
}
