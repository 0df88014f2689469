import Foundation
import SwiftData

extension PersistentModel {
  /// Whether the model has, or had, a row.
  var wasSaved: Bool { persistentModelID.storeIdentifier != nil }

  /// Whether the model was deleted. Apple's framework may trap when such a model is read.
  var isGone: Bool { isDeleted || modelContext == nil && wasSaved }
}

extension ModelContext {
  /// A context that shows what is stored, without this one's unsaved changes.
  func makeStoreReader() -> ModelContext {
    let reader: ModelContext = ModelContext(container)
    reader.autosaveEnabled = false
    return reader
  }

  /// This context's instance of a saved model, or nil if the row is gone. Apple's `model(for:)`
  /// would trap then.
  func instance<Model: PersistentModel>(of model: Model) throws -> Model? {
    try instance(withID: model.persistentModelID)
  }

  func instance<Model: PersistentModel>(withID id: PersistentIdentifier) throws -> Model? {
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

  /// The models that match, or nil if there are more than `limit`.
  func fetch<Model: PersistentModel>(_ predicate: Predicate<Model>, ifAtMost limit: Int) throws
    -> [Model]?
  {
    var descriptor: FetchDescriptor<Model> = FetchDescriptor(predicate: predicate)
    // Apple's framework may apply the limit before it drops the rows that unsaved changes take out.
    descriptor.fetchLimit = limit + 1 + changedModelsArray.count + deletedModelsArray.count
    let models: [Model] = try fetch(descriptor)
    return models.count <= limit ? models : nil
  }

  /// Brings loaded models up to date with other contexts' saves, which on Apple platforms only a fetch
  /// that returns them does.
  func refresh<Model: PersistentModel>(_ models: [Model]) throws {
    let ids: [PersistentIdentifier] = models.filter(\.wasSaved).map(\.persistentModelID)
    if ids.isEmpty { return }
    _ = try fetch(
      FetchDescriptor<Model>(predicate: #Predicate { ids.contains($0.persistentModelID) }))
  }
}
