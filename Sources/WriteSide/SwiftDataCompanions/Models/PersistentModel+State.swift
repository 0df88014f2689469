import Foundation
import SwiftData

extension PersistentModel {
  /// Whether the model has, or had, a row.
  var wasSaved: Bool { persistentModelID.storeIdentifier != nil }

  /// Whether the model was deleted. Apple's framework may trap when such a model is read.
  var isGone: Bool { isDeleted || modelContext == nil && wasSaved }

  /// The key path of each persisted property. The metadata has no readable members.
  static var storedKeyPaths: [PartialKeyPath<Self>] {
    schemaMetadata.flatMap { Mirror(reflecting: $0).children }
      .compactMap { $0.value as? PartialKeyPath<Self> }
      .filter { $0 != \Self.self }
  }
}

extension ModelContext {
  /// This context's instance of a saved model, or nil if the row is gone. Apple's `model(for:)`
  /// would trap then.
  func instance<Model: PersistentModel>(of model: Model) throws -> Model? {
    let id: PersistentIdentifier = model.persistentModelID
    if let registered: Model = registeredModel(for: id) { return registered }
    return try fetch(FetchDescriptor<Model>(predicate: #Predicate { $0.persistentModelID == id }))
      .first
  }

  /// The same models, with this context's instance in place of any other context's.
  func ownInstances<Model: PersistentModel>(of models: [Model]) throws -> [Model] {
    try models.map { model in
      guard let home = model.modelContext, home !== self, model.wasSaved else { return model }
      return try instance(of: model) ?? model
    }
  }

  /// Deletes a model that was never saved. Its links to saved models go first, so that it leaves
  /// their arrays at once and no delete rule reaches them.
  func withdraw<Model: PersistentModel>(_ model: Model) {
    for keyPath in Model.storedKeyPaths {
      let value: Any = model[keyPath: keyPath]
      guard let related = relatedModels(in: value), related.contains(where: \.wasSaved) else {
        continue
      }
      let rest: Any =
        value is any PersistentModel ? Model?.none as Any : related.filter { !$0.wasSaved }
      (keyPath as? any AssignableKeyPath)?.assign(rest, in: model)
    }
    delete(model)
  }
}
