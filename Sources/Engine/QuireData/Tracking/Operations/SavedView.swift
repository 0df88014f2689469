import QuireStore

/// Shows a context's models without their unsaved edits for a while, so that a predicate or a sort that
/// runs in memory goes by what SQL would.
///
/// The models themselves are used, since a predicate may read a property that is not stored.
final class SavedView {
  private let tracker: ChangeTracker
  /// A getter cannot throw it.
  private var failure: (any Error)?

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// `body` must only read. No observer hears of the values that come and go.
  func showing<Result>(_ body: () throws -> Result) throws -> Result {
    var edits: [(field: AttributeField, restore: ValueCodec.Snapshot)] = []
    let outer: SavedView? = exchange(&tracker.savedView, with: self)
    defer {
      for (field, restore) in edits { restore(field.address) }
      tracker.savedView = outer
    }
    for record in tracker.registries.flatMap(\.pending) {
      for original in record.state.baseline.originals where !original.attribute.isConstant {
        let field: AttributeField = record[original.attribute]
        edits.append((field, field.attribute.codec.snapshotField(field.address)))
        guard let stored = original.stored else {
          if field.attribute.isLazy { field.attribute.codec.clearField(field.address) }
          continue
        }
        if (try? field.attribute.decode(stored, into: field.address)) == nil {
          try field.attribute.assignDefault(to: field.address)
        }
      }
    }
    let result: Result = try body()
    if let failure { throw failure }
    return result
  }

  /// The saved members of a loaded relationship, or nil if those are what it has. An unsaved link elsewhere
  /// may have displaced one.
  func members(of field: RelationshipField) -> [AnyObject]? {
    guard field.owner.status == .stored,
      field.isEdited || tracker.hasStaleLinks(in: field.owner.type)
    else { return nil }
    do {
      return try tracker.loader.storedMembers(field.relationship, of: [field.owner], limit: nil)[0]
    } catch {
      failure = error
      return nil
    }
  }
}
