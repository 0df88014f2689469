import QuireStore

// Reads and changes of a model, as its observers and the conflict check see them.
extension Record {
  /// Whether a context or an observer needs to hear of a write.
  var isWatched: Bool { state.lifecycle.hasOwner || state.observers != nil }

  /// What every getter calls.
  @inline(__always)
  func access(_ slot: Int) {
    if state.observers == nil { state.join(ObservationGroup(capacity: 1)) }
    // A model never leaves its group, so this need not retain that.
    Unmanaged.passUnretained(state.observers.unsafelyUnwrapped)._withUnsafeGuaranteedRef { group in
      group.access(observationPath(slot))
      group.noteRead(slot, of: state.observationIndex)
    }
    if state.baseline.hasOutdatedReads { noteFreshRead(slot) }
  }

  /// For the program's own assignment: tells observers first, as Observation promises.
  @inline(__always)
  func withMutation<Result>(_ slot: Int, _ change: () throws -> Result) rethrows -> Result {
    guard let group = state.observers else { return try change() }
    return try group.withMutation(of: observationPath(slot), change)
  }

  /// For any other change: tells observers when the operation under way ends.
  @inline(__always)
  func notifyObservers(of slot: Int) {
    guard let group = state.observers else { return }
    if let tracker, tracker.operations.isRunning {
      tracker.operations.notifyLater(group, of: observationPath(slot))
    } else {
      group.withMutation(of: observationPath(slot)) {}
    }
  }

  /// Call when another context's save is about to replace a property's value.
  func noteOutdated(_ property: Property, value: @autoclosure () -> StoreValue?) {
    guard wasRead(property) || isEdited(property), let value = value() else { return }
    state.baseline.noteOutdatedRead(of: property, value: value)
  }

  func wasRead(_ property: Property) -> Bool {
    state.observers?.wasRead(property.slot, of: state.observationIndex) ?? false
  }

  /// Carries over what the program has read of the instance whose row this one takes.
  func inheritReads(of other: Record) {
    for property in type.properties where other.wasRead(property) {
      state.observers?.noteRead(property.slot, of: state.observationIndex)
    }
  }

  func forgetRead(of property: Property) {
    state.baseline.forgetOutdatedRead(of: property)
    state.observers?.forgetRead(property.slot, of: state.observationIndex)
  }

  /// Drops the edits' originals, and has the model count as never read.
  func resetBaseline() {
    state.baseline = Baseline()
    state.observers?.forgetReads(of: state.observationIndex)
  }

  /// The program has now seen the stored value, unless it is its own edit that it reads, or it is
  /// a predicate or a sort that reads.
  private func noteFreshRead(_ slot: Int) {
    guard tracker?.operations.isRunning == false, let property = type.property(slot),
      !isEdited(property)
    else { return }
    if status == .rowDeleted { return reportDeletedRead(of: property) }
    state.baseline.forgetOutdatedRead(of: property)
  }

  @inline(__always)
  private func observationPath(_ slot: Int) -> ObservationGroup.Path {
    type.observationPaths[slot &* ObservationGroup.largestCapacity &+ Int(state.observationIndex)]
  }
}
