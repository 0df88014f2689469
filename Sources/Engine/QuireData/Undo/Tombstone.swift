/// What a saved deletion took from one model, for undo to give back.
final class Tombstone {
  /// One side of each link that the deletion broke.
  var links: [BrokenLink] = []
  /// The models that went with it and have no undo entry of their own.
  var dependents: [(record: Record, tombstone: Tombstone)] = []

  deinit {
    guard !dependents.isEmpty else { return }
    ChainRelease.run(holding: dependents.map(\.tombstone)) { dependents = [] }
  }
}

/// A member that a relationship has lost, and where it was.
struct BrokenLink {
  let field: RelationshipField
  let member: Record
  let position: ListPosition

  /// A link for each of `members` that passes a test. They share the one array.
  static func each(
    of members: [AnyObject], in field: RelationshipField, where test: (Record) -> Bool
  )
    -> [BrokenLink]
  {
    members.indices.compactMap { index in
      let member: Record = Record(members[index], field.relationship.destination)
      guard test(member) else { return nil }
      return BrokenLink(
        field: field, member: member, position: ListPosition(after: members[..<index]))
    }
  }
}
