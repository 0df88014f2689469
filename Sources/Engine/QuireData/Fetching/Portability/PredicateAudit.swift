/// Finds the parts of a predicate that Apple's SwiftData cannot run.
///
/// It is apart from `PredicateTranslator`, whose limits are other ones, and which skips the parts
/// that captured values have settled.
final class PredicateAudit {
  /// What a part of a predicate stands for, as far as the rules care.
  enum Subject {
    /// A captured value, or the result of an operator.
    case other
    case model(_ModelType)
    /// An attribute, or a member of one.
    case stored(AttributeProperty)
    case list(RelationshipProperty)
    case emptiness(of: RelationshipProperty)
    case count(of: RelationshipProperty)
  }

  /// The members of a collection that Foundation knows by name.
  enum CollectionMember {
    case isEmpty
    case count
    case firstOrLast
  }

  private var problems: [Unportable] = []
  private var variables: [PredicateExpressions.VariableID: Subject] = [:]
  private var filterDepth: Int = 0

  static func problems<Model: PersistentModel>(in predicate: Predicate<Model>) -> [Unportable] {
    let audit: PredicateAudit = PredicateAudit()
    audit.visit(predicate.expression, with: predicate.variable.key, as: .model(Model._modelType))
    return audit.problems
  }

  func note(_ problem: Unportable?) {
    if let problem, !problems.contains(problem) { problems.append(problem) }
  }

  @discardableResult
  func visit(_ node: any PredicateExpression) -> Subject {
    if let audited = node as? any Audited { return audited.subject(in: self) }
    // A list rather than recursion: chains of `||` can be long.
    var waiting: [any PredicateExpression] = [node]
    while let next = waiting.popLast() {
      if let audited = next as? any Audited {
        _ = audited.subject(in: self)
        continue
      }
      // Reflection reaches the operands of any operator, including those that Foundation adds later.
      waiting += Mirror(reflecting: next).children.reversed().compactMap {
        $0.value as? any PredicateExpression
      }
    }
    return .other
  }

  @discardableResult
  func visit(
    _ body: any PredicateExpression, with variable: PredicateExpressions.VariableID,
    as subject: Subject
  ) -> Subject {
    variables[variable] = subject
    return visit(body)
  }

  func subject(of variable: PredicateExpressions.VariableID) -> Subject {
    variables[variable] ?? .other
  }

  // MARK: Rules

  func member(_ keyPath: AnyKeyPath, kind: CollectionMember?, of root: Subject) -> Subject {
    switch root {
    case .model(let type):
      return property(keyPath, of: type)
    case .stored(let attribute):
      check(member: keyPath, kind: kind, of: attribute)
      return root
    case .list(let list) where kind == .isEmpty:
      if list.isOptional { note(.optionalList(list)) }
      return .emptiness(of: list)
    case .list(let list) where kind == .count:
      if filterDepth > 0 { note(.countInsideFilter(list)) }
      return .count(of: list)
    case .list(let list) where kind == .firstOrLast:
      return .model(list.memberType)
    default:
      return .other
    }
  }

  /// - Parameters:
  ///   - lhs: One side.
  ///   - rhs: The other.
  ///   - isEquality: True for `==`, false for `!=`, and nil for an order.
  func compare(_ lhs: any PredicateExpression, _ rhs: any PredicateExpression, isEquality: Bool?) {
    for (side, other) in [(lhs, rhs), (rhs, lhs)] {
      // Nil if the other side depends on the model.
      lazy var captured: Any? = try? other.evaluate(PredicateBindings())
      lazy var isNil: Bool = captured.map { unwrap($0) == nil } ?? false
      switch visit(side) {
      case .stored(let attribute) where Self.isEnum(side) && !isNil:
        note(.enumComparison(attribute))
      case .list(let list) where list.isOptional && isNil:
        note(.optionalList(list))
      case .count(let list) where list.isOptional && captured as? Int == 0:
        note(.optionalList(list))
      case .emptiness(let list) where !list.isOptional:
        guard let flag = captured as? Bool, flag != isEquality else { break }
        note(.emptinessComparedWithFalse(list))
      default:
        break
      }
    }
  }

  func search(_ sequence: some PredicateExpression, for element: any PredicateExpression) {
    searched(sequence)
    if case .stored(let attribute) = visit(element), Self.isEnum(element) {
      note(.enumComparison(attribute))
    }
  }

  /// Returns what the sequence stands for.
  @discardableResult
  func search(
    _ sequence: some PredicateExpression, by test: any PredicateExpression,
    of variable: PredicateExpressions.VariableID, isFilter: Bool = false
  ) -> Subject {
    guard case .list(let list) = searched(sequence) else {
      visit(test, with: variable, as: .other)
      return .other
    }
    if isFilter { filterDepth += 1 }
    visit(test, with: variable, as: .model(list.memberType))
    if isFilter { filterDepth -= 1 }
    return .list(list)
  }

  @discardableResult
  private func searched<Source: PredicateExpression>(_ sequence: Source) -> Subject {
    let subject: Subject = visit(sequence)
    if case .stored(let attribute) = subject, Source.Output.self != String.self {
      note(.storedCollection(attribute))
    }
    return subject
  }

  private func property(_ keyPath: AnyKeyPath, of owner: _ModelType) -> Subject {
    switch owner.propertiesByKeyPath[keyPath] {
    case let attribute as AttributeProperty:
      note(Unportable(reading: attribute))
      return .stored(attribute)
    case let relationship as RelationshipProperty:
      return relationship.isToMany ? .list(relationship) : .model(relationship.memberType)
    default:
      // A predicate that is built by hand may have a whole chain in one key path.
      note(SortAudit.problem(with: keyPath, of: owner))
      return .other
    }
  }

  private func check(
    member keyPath: AnyKeyPath, kind: CollectionMember?, of attribute: AttributeProperty
  ) {
    let root: Any.Type = type(of: keyPath).rootType
    if root == String.self, kind == .count {
      note(.characterCount(attribute))
    } else if kind == .isEmpty, attribute.declaration.valueType == String?.self {
      note(.emptyOptionalText(attribute))
    } else if kind == nil, root != Data.self, !(root is AnyClass),
      KeyPathStep.steps(of: keyPath).contains(where: { $0 != .structField })
    {
      note(.computedMember(of: attribute))
    }
  }

  private static func isEnum<Node: PredicateExpression>(_: Node) -> Bool {
    TypeKind.isEnum(ValueCodec.innermost(Node.Output.self))
  }
}
