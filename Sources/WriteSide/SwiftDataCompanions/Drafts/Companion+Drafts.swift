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
    let (model, links): (Element, [Assignment<Element>]) = try detaching(model)
    let root: TransactionValue = _transactionValue(affecting: [model])
    let pipeline: _MutationPipeline<TransactionValue, any Error> =
      _pipeline.atomic.withPolicy((any Error).self)
    let addition: ModelDraft<Element>.Addition = .init(presets: links + _snapshot.assignments) {
      edits in
      try pipeline.perform(on: root) { mutation in
        // Only a model in the context has its edits recorded, to be taken back.
        try pipeline.requireContainer()
        context.insert(model)
        for link in links { try link.apply(to: model) }
        try add([model])
        for edit in edits { try edit.apply(to: model) }
        mutation.subjects = [model]
        try _placeLast(model, unlessSet: edits.map(\.keyPath))
      }
    }
    return ModelDraft(model, addition: addition, write: _pipeline.writer(for: model, on: root))
  }

  /// Makes a model and takes back its insertion, if any. The links that go with that are returned.
  private func detaching(_ make: () throws -> Element) rethrows -> (Element, [Assignment<Element>])
  {
    let scope: UndoScope = UndoScope(in: context)
    let model: Element
    do {
      model = try make()
    } catch {
      scope.takeBack()
      throw error
    }
    guard model.modelContext === context, !model.wasSaved else {
      scope.keep()
      return (model, [])
    }
    let values: [Assignment<Element>] = Element.storedKeyPaths.map {
      Assignment(keyPath: $0, value: model[keyPath: $0])
    }
    scope.takeBack()
    var links: [Assignment<Element>] = []
    for value in values where !value.holds(in: model) {
      if relatedModels(in: value.value)?.isEmpty == false {
        links.append(value)
      } else {
        try? value.apply(to: model)
      }
    }
    return (model, links)
  }
}

extension _MutationPipeline {
  /// What commits a draft of a model that is in the context.
  fileprivate func writer<Model>(for model: Model, on root: TransactionValue)
    -> ModelDraft<Model>.Writer
  {
    { edits in
      try atomic.withPolicy((any Error).self).perform(on: root) { mutation in
        if model.isGone { throw CompanionError.deletedModel }
        mutation.subjects = [model]
        for edit in edits { try edit.apply(to: model) }
      }
    }
  }
}
