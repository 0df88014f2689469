import SwiftData

// A selection outlives its rows, so identifiers of models that are not in `value` are skipped.
extension CollectionCompanion {
  /// Deletes the models in ``WritableCompanion/value`` that have these identifiers, as one mutation.
  ///
  /// ```swift
  /// Button("Delete") { $cards.delete(ids: selection) }
  /// ```
  @_disfavoredOverload
  public func delete(ids: Set<Element.ID>) throws(Failure) {
    try delete(selected: models(withIDs: ids))
  }

  /// Deletes the models in ``WritableCompanion/value`` that have these persistent identifiers.
  @_disfavoredOverload
  public func delete(ids: some Sequence<PersistentIdentifier>) throws(Failure) {
    try delete(selected: models(withPersistentIDs: Set(ids)))
  }

  /// Edits each model in ``WritableCompanion/value`` that has one of these identifiers, as one mutation.
  ///
  /// ```swift
  /// Button("Done") { $cards.update(ids: selection) { card in card.isDone = true } }
  /// ```
  ///
  /// An error from `edit` follows the companion's policy.
  public func update(ids: Set<Element.ID>, _ edit: (Element) throws -> Void) throws(Failure) {
    try update(selected: models(withIDs: ids), edit)
  }

  /// Edits each model in ``WritableCompanion/value`` that has one of these persistent identifiers.
  @_disfavoredOverload
  public func update(ids: some Sequence<PersistentIdentifier>, _ edit: (Element) throws -> Void)
    throws(Failure)
  {
    try update(selected: models(withPersistentIDs: Set(ids)), edit)
  }

  private func delete(selected models: [Element]) throws(Failure) {
    try perform(affecting: models) { _ in removeAndDelete(models) }
  }

  private func update(selected models: [Element], _ edit: (Element) throws -> Void) throws(Failure)
  {
    try perform(affecting: models) { mutation in
      (mutation.subjects, mutation.runsUsersCode) = (models, true)
      try models.forEach(edit)
    }
  }

  private func models(withIDs ids: Set<Element.ID>) -> [Element] {
    if let ids = ids as? Set<PersistentIdentifier> { return models(withPersistentIDs: ids) }
    return value.filter { !$0.isGone && ids.contains($0.id) }
  }

  private func models(withPersistentIDs ids: Set<PersistentIdentifier>) -> [Element] {
    // A model that was selected before its first save has another identifier now.
    let renamed: [Element] = ids.filter { $0.storeIdentifier == nil }
      .compactMap { context.registeredModel(for: $0) }
    let ids: Set<PersistentIdentifier> = ids.union(renamed.map(\.persistentModelID))
    return value.filter { ids.contains($0.persistentModelID) && !$0.isGone }
  }
}
