import QuireStore

extension PredicateExpressions.TypeCheck: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    guard let cast = try translator.cast(input, to: Desired.self) else {
      return try translator.constant(self)
    }
    return Operand(!cast.isNil)
  }
}

extension PredicateExpressions.ConditionalCast: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try translator.cast(input, to: Desired.self) ?? translator.constant(self)
  }
}

extension PredicateExpressions.ForceCast: Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    guard let cast = try translator.cast(input, to: Desired.self) else {
      return try translator.constant(self)
    }
    translator.failure = translator.failure || cast.isNil
    return cast
  }
}

extension PredicateTranslator {
  /// The row as a model of another class, which is nil where it is not one. It returns nil itself
  /// unless the input is a row, and the class is one of that row's table.
  fileprivate func cast(_ input: some PredicateExpression, to desired: Any.Type) throws -> Operand?
  {
    guard case .row(var row) = try operand(input), let table = stores.table(of: row.type),
      let type = table.hierarchy.classes.first(where: { $0.modelClass == desired })
    else { return nil }
    if row.type.isKind(of: type) { return .row(row) }
    row.type = type
    row.failsCast = row.failsCast || !table.condition(on: row.path) { $0.isKind(of: type) }
    return .row(row)
  }
}
