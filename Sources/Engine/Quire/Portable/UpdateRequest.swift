import Foundation
import SwiftData

/// One bulk update.
package struct UpdateRequest<Model: PersistentModel, Value> {
  private let property: ReferenceWritableKeyPath<Model, Value>
  private let predicate: Predicate<Model>?
  /// The new value, or the amount.
  private let operand: Value
  /// Nil unless the operand is added.
  private let addition: ((Value) throws -> Value)?

  package init(
    setting property: ReferenceWritableKeyPath<Model, Value>, to value: Value,
    where predicate: Predicate<Model>?
  ) {
    (self.property, self.predicate, operand, addition) = (property, predicate, value, nil)
  }

  package init(
    changing property: ReferenceWritableKeyPath<Model, Value>, by amount: Value,
    where predicate: Predicate<Model>?,
    addition: @escaping (Value) throws -> Value
  ) {
    (self.property, self.predicate, operand, self.addition) = (
      property, predicate, amount, addition
    )
  }

  func run(in context: ModelContext) throws {
    #if os(Linux)
      try context.updateStoredModels(
        property, where: predicate, with: operand,
        addition: addition.map { add in { value in try (value as? Value).map(add) ?? operand } },
        edit: edit)
    #else
      try runPlainly(in: context)
    #endif
  }

  /// Fetches, edits and saves in a context of its own, so that no unsaved change goes along.
  package func runPlainly(in context: ModelContext) throws {
    let other: ModelContext = ModelContext(context.container)
    (other.autosaveEnabled, other.author) = (false, context.author)
    let models: [Model] = try other.fetch(FetchDescriptor(predicate: predicate))
    for model in models { try edit(model, in: other) }
    try other.save()
    // On Apple platforms a loaded model shows another context's save once a fetch returns it.
    let identifiers: [PersistentIdentifier] = models.map(\.persistentModelID)
      .filter { (context.registeredModel(for: $0) as Model?) != nil }
    _ = try context.fetch(
      FetchDescriptor<Model>(predicate: #Predicate { identifiers.contains($0.persistentModelID) }))
  }

  private func edit(_ model: Model, in context: ModelContext) throws {
    model[keyPath: property] = try addition?(model[keyPath: property]) ?? operand(in: context)
  }

  /// A model belongs to one context, so another needs its own instance.
  private func operand(in context: ModelContext) throws -> Value {
    func counterpart(of model: any PersistentModel) throws -> any PersistentModel {
      if model.modelContext === context { return model }
      guard model.persistentModelID.storeIdentifier != nil,
        case let own = context.model(for: model.persistentModelID), type(of: own) == type(of: model)
      else {
        throw UnsavedValue(
          description:
            "A bulk update cannot link to a \(type(of: model)) that is not in the store. Save it first."
        )
      }
      return own
    }
    if let model = operand as? any PersistentModel {
      return try counterpart(of: model) as? Value ?? operand
    }
    guard let models = operand as? [any PersistentModel] else { return operand }
    return try models.map(counterpart) as? Value ?? operand
  }
}

private struct UnsavedValue: LocalizedError, CustomStringConvertible {
  let description: String

  var errorDescription: String? { description }
}
