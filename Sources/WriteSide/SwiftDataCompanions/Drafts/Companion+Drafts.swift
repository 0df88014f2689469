import SwiftData

extension WritableCompanion where Value == TransactionValue, Value: PersistentModel {
  /// A draft of the model, for a sheet with Cancel and Save.
  ///
  /// ```swift
  /// Button("Edit") { draft = $card.makeDraft() }
  ///   .sheet(item: $draft) { CardSheet(draft: $0) }
  /// ```
  public func makeDraft() -> ModelDraft<Value> {
    ModelDraft(value, write: _pipeline.writer(for: value, on: value))
  }
}

extension CollectionCompanion {
  /// A draft of one of the list's models.
  public func makeDraft(editing model: Element) -> ModelDraft<Element> {
    ModelDraft(
      model, write: _pipeline.writer(for: model, on: _transactionValue(affecting: [model])))
  }

  /// A draft of a new model, which is added to this list when the draft is committed.
  ///
  /// ```swift
  /// Button("New Card") { draft = $cards.makeDraft(adding: Card()) }
  /// ```
  ///
  /// - Parameter model: Create it right here. An initialiser that links to a stored model inserts the
  ///   new one, and that can be put off until the commit only if it happens inside this call.
  public func makeDraft(adding model: @autoclosure () throws -> Element) rethrows
    -> ModelDraft<Element>
  {
    let detached: DetachedModel<Element> = try DetachedModel(in: context, by: model)
    let model: Element = detached.model
    let presets: [Assignment<Element>] = detached.links + _snapshot.assignments
    let root: TransactionValue = _transactionValue(affecting: [model])
    let pipeline: _MutationPipeline<TransactionValue, any Error> =
      _pipeline.atomic.withPolicy((any Error).self)
    let addition: ModelDraft<Element>.Addition = .init(presets: presets) { edits in
      try pipeline.perform(on: root) { mutation in
        // Only a model in the context has its edits recorded, to be taken back.
        try pipeline.requireContainer()
        context.insert(model)
        try detached.linkOthers()
        // An edit replaces a preset, which may lead to a model that has been deleted since.
        for preset in presets where !edits.contains(where: { $0.replaces(preset) }) {
          try preset.apply(to: model)
        }
        try _add([model])
        for edit in edits { try edit.apply(to: model) }
        mutation.subjects = [model]
        try _placeLast(model, unlessSet: edits.map(\.keyPath))
      }
    }
    return ModelDraft(model, addition: addition, write: _pipeline.writer(for: model, on: root))
  }
}

extension _MutationPipeline {
  /// What commits a draft of a model that is in the context.
  fileprivate func writer<Model>(for model: Model, on root: TransactionValue)
    -> ModelDraft<Model>.Writer
  {
    let wasInserted: Bool = model.modelContext != nil
    return { edits in
      try atomic.withPolicy((any Error).self).perform(on: root) { mutation in
        if model.isGone || (wasInserted && model.modelContext == nil) {
          throw CompanionError.deletedModel
        }
        mutation.subjects = [model]
        for edit in edits { try edit.apply(to: model) }
      }
    }
  }
}
