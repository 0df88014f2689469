import QuireStore

/// The unsaved edits of models with unique keys, from which their earlier states can be told.
///
/// Undo reverses those edits before it reaches an earlier insertion. If that became an upsert, the
/// row must go back to what it was at the insertion, and not at the save.
struct EditLog {
  private enum Change {
    case value(AttributeProperty, former: StoreValue)
    case links(RelationshipProperty, linked: [AnyObject], unlinked: [AnyObject])
  }

  private var changes: [Record: [(moment: Int, change: Change)]] = [:]
  /// Counts the changes.
  private(set) var now: Int = 0

  mutating func add(_ edit: Edit) {
    switch edit {
    case .attribute(let field, let former):
      add(.value(field.attribute, former: former), of: field.record)
    case .relationship(let edit):
      let field: RelationshipField = edit.field
      add(.links(field.relationship, linked: edit.linked, unlinked: edit.unlinked), of: field.owner)
      for inverse in edit.linked.compactMap(field.inverse) {
        add(
          .links(inverse.relationship, linked: [field.owner.object], unlinked: []),
          of: inverse.owner)
      }
      for inverse in edit.unlinked.compactMap(field.inverse) {
        add(
          .links(inverse.relationship, linked: [], unlinked: [field.owner.object]),
          of: inverse.owner)
      }
    default:
      break
    }
  }

  mutating func replace(_ old: Record, with successor: Record) {
    changes[successor] = changes.removeValue(forKey: old)
  }

  /// What a model was at an earlier moment. A member that has been unlinked since comes last.
  func row(of record: Record, at moment: Int) throws -> UpsertReversal.Row {
    var row: UpsertReversal.Row = try UpsertReversal.Row(of: record)
    for (_, change) in changes[record]?.reversed().prefix(while: { $0.moment >= moment }) ?? [] {
      switch change {
      case .value(let attribute, let former):
        row.values[attribute] = former
      case .links(let relationship, let linked, let unlinked):
        row.members[relationship] = (row.members[relationship] ?? []).excluding(linked) + unlinked
      }
    }
    return row
  }

  private mutating func add(_ change: Change, of record: Record) {
    guard record.type.hasUniqueKeys else { return }
    changes[record, default: []].append((now, change))
    now += 1
  }
}
