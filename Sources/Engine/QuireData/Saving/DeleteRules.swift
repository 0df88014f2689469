/// Applies the delete rules to the links that a save leaves, never to an array in memory.
struct DeleteRules {
  let links: PlannedLinks
  let locks: RowLocks?

  /// Adds rows to `deletions`, and all that cascade from them.
  func cascade(
    from roots: [PlanRow], of type: _ModelType, into deletions: inout [_ModelType: Set<PlanRow>]
  ) throws {
    var waves: [(type: _ModelType, rows: [PlanRow])] = [(type, roots)]
    while let (type, rows) = waves.popLast() {
      let admitted: [PlanRow] = rows.filter { deletions[type, default: []].insert($0).inserted }
      if admitted.isEmpty { continue }
      try locks?.lockForDeletion(admitted, of: type)
      for relationship in links.stores.relationships(from: type)
      where relationship.deleteRule == .cascade {
        let members: [PlanRow] = try links.links(of: relationship, owners: admitted).map(\.member)
        waves.append((relationship.destination, members))
      }
    }
  }

  func checkDenials(of deletions: [_ModelType: Set<PlanRow>]) throws {
    for (type, rows) in deletions {
      for relationship in links.stores.relationships(from: type)
      where relationship.deleteRule == .deny {
        let members: [PlanRow] = try links.links(of: relationship, owners: Array(rows)).map(
          \.member)
        guard deletions[relationship.destination, default: []].isSuperset(of: members) else {
          throw SwiftDataError.modelValidationFailure.saying(
            """
            \(relationship) has the delete rule .deny, and a deleted \(relationship.declaringType.name) still has models \
            there. Remove or delete them first, or roll back.
            """)
        }
      }
    }
  }
}
