import QuireStore

/// What a row was before a new model was merged into it. Undoing that model's insertion restores
/// this, and must not delete the row.
final class UpsertReversal {
  struct Row {
    var values: [AttributeProperty: StoreValue] = [:]
    var members: [RelationshipProperty: [AnyObject]] = [:]

    init(of record: Record) throws {
      for attribute in record.type.attributes {
        values[attribute] = try record[attribute].requireValue()
      }
      for relationship in record.type.relationships {
        members[relationship] = record[relationship].members
      }
    }

    /// What an upsert makes of the two.
    mutating func merge(_ newcomer: Row) {
      values = newcomer.values
      for (relationship, brought) in newcomer.members where !brought.isEmpty {
        if !relationship.isToMany { members[relationship] = [] }
        members[relationship, default: []] += brought
      }
    }
  }

  /// When the model was inserted, by the `EditLog`.
  let moment: Int
  /// Nil unless a save has merged the model.
  var merge: (former: Row, newcomer: Row)?
  /// Links without an inverse that led to both the row and the newcomer.
  var sharedLinks: [BrokenLink] = []
  /// Its dependents are the children that the merge replaced.
  let replacedChildren: Tombstone = Tombstone()

  init(moment: Int) {
    self.moment = moment
  }
}
