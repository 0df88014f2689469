import QuireStore

/// A node of a predicate's expression tree that can become part of a query.
protocol Translatable {
  func translate(with translator: PredicateTranslator) throws -> Operand
}

/// Turns a predicate into a query's filter, and notes what that reads.
final class PredicateTranslator {
  /// Foundation evaluates and releases a predicate by recursion, so it cannot be much deeper.
  static let deepestNesting: Int = 2500
  /// Most of a thread's 8 MB. A tree whose operators alternate is copied to the stack once for each
  /// level, which fills it long before `deepestNesting`.
  private static let mostStackBytes: Int = 6 << 20
  static let tooDeep: SwiftDataError = .unsupportedPredicate.saying(
    """
    The predicate is nested too deeply. Compose its parts as a balanced tree, or test membership in \
    a captured array.
    """)

  let session: StoreSession
  let abilities: QueryAbilities
  private(set) var reads: QueryReads = QueryReads()
  /// Why parts of the predicate are not in the filter, which then lets more rows through.
  private(set) var omissions: [String] = []
  var namesUnsavedModel: Bool = false
  /// Whether the part being translated is under an odd number of `!`.
  var isNegated: Bool = false

  private var variables: [(id: PredicateExpressions.VariableID, operand: Operand)] = []
  /// The values of the variables that are constants.
  private(set) var bindings: PredicateBindings = PredicateBindings()
  /// When evaluating what has been translated so far would throw, as unwrapping nil does.
  var failure: Condition = .constant(false)
  /// The JSON values that the filter reads, and where each is stored.
  private var structures: [(term: Term, place: StructMember)] = []
  private var lastScope: Int = 0
  private var depth: Int = 0
  private var stackBase: Int = 0

  init(session: StoreSession, abilities: QueryAbilities) {
    self.session = session
    self.abilities = abilities
  }

  var stores: StoreCoordinator { session.stores }

  func filter<Input>(for predicate: Predicate<Input>, of root: Operand) throws -> Condition {
    let filter: Condition = try binding(predicate.variable, to: root) {
      try bound(of: predicate.expression)
    }
    return filter && !failure
  }

  /// A condition that holds wherever the expression does. It leaves out the parts of an `&&` that
  /// cannot be translated.
  func bound(of expression: some PredicateExpression) throws -> Condition {
    let before: Condition = failure
    do {
      if let conjunction = expression as? any Conjunctive {
        return try nested { try conjunction.bound(with: self) }
      }
      return try condition(expression)
    } catch let omission as Untranslatable {
      omissions.append(omission.reason)
      failure = before
      return .constant(true)
    }
  }

  func operand(_ expression: some PredicateExpression) throws -> Operand {
    guard let node = expression as? any Translatable else { return try constant(expression) }
    return try nested { try node.translate(with: self) }
  }

  func condition(_ expression: some PredicateExpression) throws -> Condition {
    try operand(expression).condition()
  }

  /// Translates a node with two children, which may turn out not to depend on the model.
  func combine(
    _ node: some PredicateExpression, _ lhs: some PredicateExpression,
    _ rhs: some PredicateExpression,
    _ body: (Operand, Operand) throws -> Operand
  ) throws -> Operand {
    let (left, right): (Operand, Operand) = (try operand(lhs), try operand(rhs))
    return try left.isConstant && right.isConstant ? constant(node) : body(left, right)
  }

  func constant<Node: PredicateExpression>(_ expression: Node) throws -> Operand {
    do {
      return .constant(try expression.evaluate(bindings))
    } catch {
      throw Untranslatable("SQL has no \(String(describing: Node.self).prefix { $0 != "<" })")
    }
  }

  /// Translates a part that is evaluated only if `condition` holds.
  func only<Result>(if condition: @autoclosure () -> Condition, _ body: () throws -> Result) throws
    -> Result
  {
    let (result, inner): (Result, Condition) = try isolatingFailure(body)
    if inner != .constant(false) { failure = failure || (condition() && inner) }
    return result
  }

  func isolatingFailure<Result>(_ body: () throws -> Result) throws -> (Result, Condition) {
    let outer: Condition = exchange(&failure, with: .constant(false))
    defer { failure = outer }
    return (try body(), failure)
  }

  func binding<Value, Result>(
    _ variable: PredicateExpressions.Variable<Value>, to operand: Operand,
    _ body: () throws -> Result
  ) throws -> Result {
    let outer: PredicateBindings = bindings
    if case .constant(let value) = operand, let typed = value as? Value {
      bindings = bindings.binding(variable, to: typed)
    }
    variables.append((variable.key, operand))
    defer { (bindings, _) = (outer, variables.removeLast()) }
    return try body()
  }

  func operand(for variable: PredicateExpressions.VariableID) throws -> Operand {
    guard let bound = variables.last(where: { $0.id == variable }) else {
      throw Untranslatable("a variable is unbound")
    }
    return bound.operand
  }

  /// A row's property.
  func member(_ keyPath: AnyKeyPath, of row: Operand.Row) throws -> Operand {
    guard let property = row.type.propertiesByKeyPath[keyPath] else {
      if row.type.identifierPaths.contains(keyPath) { return .identifier(of: row) }
      throw Untranslatable(
        "a key path of \(row.type.name) is computed, transient, or written in generic code")
    }
    reads.add(property, at: row.route)
    let index: Int = stores.index(of: property)
    guard let relationship = property as? RelationshipProperty else {
      guard let attribute = property as? AttributeProperty, attribute.isQueryable else {
        throw Untranslatable("\(property) is ephemeral or transformable")
      }
      let term: Term = .attribute(row.path, index)
      if attribute.valueType == .json { structures.append((term, StructMember(whole: attribute))) }
      return .term(term)
    }
    let route: [RelationshipProperty] = row.route + [relationship]
    guard relationship.isToMany else {
      return .row(
        Operand.Row(
          path: row.path.following(index), type: relationship.memberType, route: route
        ))
    }
    lastScope += 1
    return .collection(
      Operand.Collection(
        members: Members(owner: row.path, property: index, scope: lastScope),
        element: Operand.Row(
          path: RowPath(scope: lastScope), type: relationship.memberType, route: route)))
  }

  /// A stored property of a struct, or the `rawValue` of an enum. Nil for any other member.
  func member<Root, Value>(_ keyPath: KeyPath<Root, Value>, of term: Term) -> Term? {
    if reads.properties.contains(where: {
      $0.declaration.rawValuePath == keyPath && $0.valueType != .json
    }) {
      return term
    }
    guard let place = structures.last(where: { $0.term == term })?.place else { return nil }
    guard place.type == .json else { return keyPath.isRawValue ? term : nil }
    guard let member = place.member(keyPath, in: session) else { return nil }
    structures.append((member.term(in: term), member))
    return member.term(in: term)
  }

  private func nested<Result>(_ body: () throws -> Result) throws -> Result {
    depth += 1
    defer { depth -= 1 }
    let stack: Int = withUnsafeTemporaryAllocation(of: Int.self, capacity: 1) {
      Int(bitPattern: $0.baseAddress)
    }
    if depth == 1 { stackBase = stack }
    guard depth <= Self.deepestNesting, stackBase - stack < Self.mostStackBytes else {
      throw Self.tooDeep
    }
    return try body()
  }
}

/// A node whose parts must all hold.
protocol Conjunctive {
  func bound(with translator: PredicateTranslator) throws -> Condition
}
