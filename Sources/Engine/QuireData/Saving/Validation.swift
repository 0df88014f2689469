import QuireStore

/// The rules on relationships. They are checked against the written rows, before the commit, so
/// that they also hold for what other contexts have saved meanwhile.
enum Validation {
  static func checkRelationships(
    of rows: [_ModelType: [Int64]], stores: StoreCoordinator, writer: some StoreWriter
  )
    throws
  {
    for (type, keys) in rows {
      guard let table = stores.table(of: type) else { continue }
      for relationship in table.relationships {
        for (violation, problem) in rules(of: relationship, at: table.index(of: relationship)) {
          let query: StoreQuery = StoreQuery(
            entity: table.entity,
            filter: .key(.root, isIn: keys) && table.rows(ofKind: relationship.declaringType)
              && violation)
          try writer.refuse(
            if: query,
            with: SwiftDataError.modelValidationFailure.saying("\(relationship) \(problem)"))
        }
      }
    }
  }

  private static func rules(of relationship: RelationshipProperty, at index: Int) -> [(
    violation: Condition, problem: String
  )] {
    let members: Members = Members(owner: .root, property: index, scope: 1)
    func count(_ comparison: Condition.Comparison, _ bound: Int) -> Condition {
      .compare(
        .count(members, where: .constant(true)), comparison, .literal(.integer(Int64(bound))),
        .integer)
    }
    let (minimum, maximum): (Int, Int) = (relationship.minimumCount, relationship.maximumCount)
    var rules: [(Condition, String)] = []
    if relationship.isRequired {
      rules.append(
        (
          .isNull(.key(RowPath.root.following(index))),
          "is required, and would be left without a model. Assign one, delete the \(relationship.declaringType.name) too, or roll back."
        ))
    }
    if minimum > 0 {
      let isUsed: Condition = relationship.isOptional ? count(.greater, 0) : .constant(true)
      rules.append(
        (
          count(.less, minimum) && isUsed,
          "must hold at least \(minimum) models. Add some, or roll back."
        ))
    }
    if maximum > 0 {
      rules.append(
        (count(.greater, maximum), "may hold at most \(maximum) models. Remove some, or roll back.")
      )
    }
    return rules
  }
}
