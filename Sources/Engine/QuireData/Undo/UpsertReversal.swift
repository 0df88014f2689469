import QuireStore

/// What a row was before a new model was merged into it. Undoing that model's insertion restores
/// this, and must not delete the row.
final class UpsertReversal {
  struct Row {
    /// For each of the type's stored attributes.
    var values: [StoreValue]
    /// For each of its relationships.
    var members: [[AnyObject]]

    init(of record: Record) throws {
      values = try record.type.attributes.map { try record[$0].requireValue() }
      members = record.type.relationships.map { record[$0].members }
    }
  }

  /// Nil unless a save has merged the model.
  var merge: (former: Row, newcomer: Row)?
  /// Links without an inverse that led to both the row and the newcomer.
  var sharedLinks: [BrokenLink] = []
  /// Its dependents are the children that the merge replaced.
  let replacedChildren: Tombstone = Tombstone()
}
