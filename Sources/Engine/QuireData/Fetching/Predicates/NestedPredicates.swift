import QuireStore

// Foundation on Linux cannot call one predicate from another. Being more specific, these two
// macros are chosen over its own when there is one input.

/// Foundation's `#Predicate`, in which another predicate's `evaluate(_:)` may also be called.
@freestanding(expression)
public macro Predicate<Input>(_ body: (Input) -> Bool) -> Predicate<Input> =
  #externalMacro(module: "QuireMacros", type: "PredicateMacro")

/// Foundation's `#Expression`, in which another expression's `evaluate(_:)` may also be called.
@freestanding(expression)
public macro Expression<Input, Output>(_ body: (Input) -> Output) -> Expression<
  Input, Output
> =
  #externalMacro(module: "QuireMacros", type: "PredicateExpressionMacro")

extension PredicateExpressions {
  /// A call of another predicate or expression.
  public struct _Evaluation<Input: StandardPredicateExpression, Output>: StandardPredicateExpression
  {
    typealias Callee = (
      body: any StandardPredicateExpression<Output>, variable: Variable<Input.Output>
    )

    let input: Input
    let callee: @Sendable (PredicateBindings) throws -> Callee

    public func evaluate(_ bindings: PredicateBindings) throws -> Output {
      let (body, variable): Callee = try callee(bindings)
      return try body.evaluate(PredicateBindings((variable, try input.evaluate(bindings))))
    }
  }
}

// Every part of a predicate must be Codable, though on Linux no predicate is.
extension PredicateExpressions._Evaluation {
  public init(from decoder: any Decoder) throws {
    throw SwiftDataError.unsupportedPredicate.saying("A nested predicate cannot be decoded.")
  }

  public func encode(to encoder: any Encoder) throws {
    throw SwiftDataError.unsupportedPredicate.saying("A nested predicate cannot be encoded.")
  }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
extension PredicateExpressions {
  /// Builds a call of another predicate.
  public static func build_evaluate<Source: PredicateExpression & Sendable, Input>(
    _ predicate: Source, _ input: Input
  )
    -> _Evaluation<Input, Bool> where Source.Output == Predicate<Input.Output>
  {
    _Evaluation(input: input) { bindings in
      let callee: Predicate<Input.Output> = try predicate.evaluate(bindings)
      return (callee.expression, callee.variable)
    }
  }

  /// Builds a call of an expression.
  public static func build_evaluate<Source: PredicateExpression & Sendable, Input, Output>(
    _ expression: Source, _ input: Input
  )
    -> _Evaluation<Input, Output> where Source.Output == Expression<Input.Output, Output>
  {
    _Evaluation(input: input) { bindings in
      let callee: Expression<Input.Output, Output> = try expression.evaluate(bindings)
      return (callee.expression, callee.variable)
    }
  }
}

extension PredicateExpressions._Evaluation: Translatable, Conjunctive {
  func translate(with translator: PredicateTranslator) throws -> Operand {
    try inlined(with: translator) { try translator.operand($0) }
  }

  func bound(with translator: PredicateTranslator) throws -> Condition {
    try inlined(with: translator) { try translator.bound(of: $0) }
  }

  private func inlined<Result>(
    with translator: PredicateTranslator, _ translate: (any PredicateExpression) throws -> Result
  )
    throws -> Result
  {
    guard let (body, variable) = try? callee(translator.bindings) else {
      throw Untranslatable("a nested predicate is not a captured value")
    }
    return try translator.binding(variable, to: translator.operand(input)) { try translate(body) }
  }
}
