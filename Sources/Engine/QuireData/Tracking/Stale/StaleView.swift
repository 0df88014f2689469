/// Under imitation, what the program goes on seeing after a rollback or another context's save.
///
/// The engine rolls back and refreshes as ever, and this only covers the result. So saves, undo and
/// fetches work from what is true, and nothing that is kept here can reach the store.
final class StaleView {
  let values: StaleValues
  let links: StaleLinks
  /// Whether a change that follows the store is now to be hidden from the program.
  private(set) var isHiding: Bool = false

  init(_ tracker: ChangeTracker) {
    values = StaleValues(tracker)
    links = StaleLinks(tracker)
  }

  /// Whether the engine is at work, and models read as they truly are.
  var isLifted: Bool { values.isLifted }

  func hiding<Result>(_ body: () throws -> Result) rethrows -> Result {
    if isHiding { return try body() }
    isHiding = true
    defer {
      isHiding = false
      links.didHide()
    }
    return try values.lifted(body)
  }

  /// Whether the change that is being made to a property does not show.
  func hides(_ property: Property?, of record: Record) -> Bool {
    guard isHiding else { return false }
    return switch property {
    case let attribute as AttributeProperty: values.covers(record[attribute])
    case let relationship as RelationshipProperty: links.covers(record[relationship])
    default: false
    }
  }

  /// Lets the program see a model as it truly is.
  func reveal(_ record: Record) {
    for attribute in record.type.attributes { values.reveal(record[attribute]) }
    for relationship in record.type.relationships { links.reveal(record[relationship]) }
  }

  /// Only a stored model of this context may be stale, so one that may be leaving is revealed. A
  /// deletion that is rolled back leaves the model where it was.
  func noteLifecycleChange(of record: Record) {
    if !isHiding || record.status != .stored { reveal(record) }
  }
}
