import SwiftData

/// A value that is waiting to be put in one property of a model.
struct Assignment<Model: PersistentModel> {
  let keyPath: PartialKeyPath<Model>
  let value: Any
  /// What the property held when the value was made from it. A to-many relationship then takes
  /// only the difference, and so keeps what others have added or removed since.
  var base: Any?

  func holds(in model: Model) -> Bool { isSame(model[keyPath: keyPath], value) }

  func apply(to model: Model) throws {
    let new: Any = merged(into: model) ?? value
    // Linking a deleted model would insert it again.
    if relatedModels(in: new)?.contains(where: \.isGone) == true {
      throw CompanionError.deletedModel
    }
    (keyPath as? any AssignableKeyPath)?.assign(new, in: model)
  }

  private func merged(into model: Model) -> [any PersistentModel]? {
    guard let base, let wanted = value as? [any PersistentModel],
      let before = relatedModels(in: base), let current = relatedModels(in: model[keyPath: keyPath])
    else { return nil }
    let (old, present): ([AnyObject], [AnyObject]) = (before, current)
    let kept: [AnyObject] = (wanted as [AnyObject]).without(old.without(present))
    return (kept + present.without(old + kept)).compactMap { $0 as? any PersistentModel }
      .filter { !$0.isGone }
  }
}

/// Lets a key path be written through although its types are hidden.
protocol AssignableKeyPath {
  /// Does nothing if the property cannot hold the value, as a required relationship cannot hold nil.
  func assign(_ value: Any, in model: AnyObject)
}

extension WritableKeyPath: AssignableKeyPath {
  func assign(_ value: Any, in model: AnyObject) {
    guard var root = model as? Root, let value = value as? Value else { return }
    root[keyPath: self] = value
  }
}

/// The models in a relationship's value. Nil if it is an attribute's, and neither nil nor empty.
func relatedModels(in value: Any) -> [any PersistentModel]? {
  if let model = value as? any PersistentModel { return [model] }
  if case Optional<Any>.none = value { return [] }
  return value as? [any PersistentModel]
}

/// Whether two values of one property are surely the same.
func isSame(_ first: Any, _ second: Any) -> Bool {
  func isEqual<Value: Equatable>(_ first: Value) -> Bool { first == second as? Value }
  if let first = relatedModels(in: first), let second = relatedModels(in: second), !first.isEmpty {
    return first.elementsEqual(second) { $0 === $1 }
  }
  guard let first = first as? any Equatable, isEqual(first) else { return false }
  // A type's own `==` may leave members out, and an edit to those must not be lost.
  return String(reflecting: unwrapped(first)) == String(reflecting: unwrapped(second))
}

private func unwrapped(_ value: Any) -> Any {
  if case Optional<Any>.some(let wrapped) = value { wrapped } else { value }
}
