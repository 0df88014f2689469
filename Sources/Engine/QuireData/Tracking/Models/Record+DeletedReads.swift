import QuireStore

// Under imitation, reads of a model whose row has gone. Each property counts as outdated until it
// is read, which takes its getter to the slow path once.
extension Record {
  /// Call when the model has lost its row.
  func watchDeletedReads() {
    guard status == .rowDeleted, tracker?.stores.imitation != nil else { return }
    for property in type.attributes as [Property] + type.relationships {
      state.baseline.noteOutdatedRead(of: property, value: .null)
    }
  }

  /// Call before the model comes back.
  func stopWatchingDeletedReads() { state.baseline = Baseline() }

  func reportDeletedRead(of property: Property) {
    guard state.baseline.outdatedReads[property] != nil else { return }
    // First, since the handler may read it too.
    state.baseline.forgetOutdatedRead(of: property)
    guard let stores = tracker?.stores, stores.imitation != nil else { return }
    let error: SwiftDataError = .missingModelContext.saying(
      """
      \(property) was read from a \(type.name) whose deletion has been saved, which can stop the \
      program on Apple platforms. Copy the value before deleting, or check that modelContext is \
      not nil.
      """)
    stores.report("Read a deleted \(type.name)", error)
  }
}
