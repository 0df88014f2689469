import QuireStore

/// The attributes that show an old value.
///
/// A getter reads the field and asks nobody, so the old value lies there. It changes places with the
/// true one while the engine is at work.
final class StaleValues {
  private final class Cover {
    /// Puts back the value that is not in the field.
    var restoreOther: ValueCodec.Snapshot
    /// The stored value that the old one came from, for the conflict check.
    let origin: StoreValue?

    init(_ field: AttributeField) {
      let baseline: Baseline = field.record.state.baseline
      restoreOther = field.attribute.codec.snapshotField(field.address)
      origin =
        baseline.outdatedReads[field.attribute] ?? baseline.original(of: field.attribute)?.value
        ?? (try? field.value())
    }
  }

  private unowned let tracker: ChangeTracker
  private var covers: FieldTable<AttributeProperty, Cover> = FieldTable()
  /// Whether the fields hold the true values.
  private(set) var isLifted: Bool = false

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  func covers(_ field: AttributeField) -> Bool { covers[field.record, field.attribute] != nil }

  func lifted<Result>(_ body: () throws -> Result) rethrows -> Result {
    if isLifted { return try body() }
    swapValues()
    defer { swapValues() }
    return try body()
  }

  /// Call before a change that the program is not to see.
  func keep(_ field: AttributeField) {
    assert(isLifted)
    if covers(field) || (field.attribute.isLazy && (try? field.value()) == nil) { return }
    covers[field.record, field.attribute] = Cover(field)
  }

  func reveal(_ field: AttributeField) {
    guard let cover = covers[field.record, field.attribute] else { return }
    tracker.perform {
      covers[field.record, field.attribute] = nil
      if !isLifted { cover.restoreOther(field.address) }
      if let origin = cover.origin, (try? field.value())?.isIdentical(to: origin) != true {
        field.record.noteOutdated(field.attribute, value: origin)
      }
      field.record.notifyObservers(of: field.attribute.slot)
    }
  }

  private func swapValues() {
    isLifted.toggle()
    for (record, attribute, cover) in covers.notes(in: tracker) {
      let address: UnsafeMutableRawPointer = record[attribute].address
      exchange(&cover.restoreOther, with: attribute.codec.snapshotField(address))(address)
    }
  }
}
