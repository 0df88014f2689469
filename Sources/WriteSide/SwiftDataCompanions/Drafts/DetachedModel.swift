import SwiftData

/// A new model that is in no context, even if its initialiser linked it to a model that is in one.
struct DetachedModel<Model: PersistentModel> {
  let model: Model
  /// The links that would have kept it in the context.
  private(set) var links: [Assignment<Model>] = []
  /// Makes the same links for the other new models that came with it.
  private var otherLinks: [() throws -> Void] = []

  /// Makes a model, and takes back whatever that inserted.
  init(in context: ModelContext, by make: () throws -> Model) rethrows {
    let earlier: [AnyObject] = context.insertedModelsArray
    let scope: UndoScope = UndoScope(in: context)
    do {
      model = try make()
    } catch {
      scope.takeBack()
      throw error
    }
    let new: [AnyObject] = (context.insertedModelsArray as [AnyObject]).without(earlier)
    guard new.identities.contains(ObjectIdentifier(model)) else {
      scope.keep()
      return
    }
    let own: [Assignment<Model>] = model.storedValues
    let others: [() -> () throws -> Void] = new.without([model]).compactMap {
      ($0 as? any PersistentModel)?.restorer
    }
    scope.takeBack()
    otherLinks = others.map { $0() }
    links = model.restore(own)
  }

  /// Call once the model is in the context.
  func linkOthers() throws {
    for link in otherLinks { try link() }
  }
}

extension PersistentModel {
  fileprivate var storedValues: [Assignment<Self>] {
    storedKeyPaths.map { Assignment(keyPath: $0, value: value(at: $0)) }
  }

  /// Puts back values that undo has taken, except links into a context, which are returned.
  fileprivate func restore(_ values: [Assignment<Self>]) -> [Assignment<Self>] {
    values.filter { value in
      if value.holds(in: self) { return false }
      if relatedModels(in: value.value)?.contains(where: { $0.modelContext != nil }) == true {
        return true
      }
      try? value.apply(to: self)
      return false
    }
  }

  /// A function that restores today's values, and returns one that makes the links.
  fileprivate var restorer: () -> () throws -> Void {
    { [storedValues] in
      let links: [Assignment<Self>] = self.restore(storedValues)
      return { for link in links { try link.apply(to: self) } }
    }
  }
}
