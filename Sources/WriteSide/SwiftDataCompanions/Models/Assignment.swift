import Foundation
import SwiftData

/// A value that is waiting to be put in one property of a model.
struct Assignment<Model: PersistentModel> {
  let keyPath: AnyKeyPath
  let value: Any
  /// What the property held when the value was made from it. A to-many relationship then takes
  /// only the difference, and so keeps what others have added or removed since.
  var base: Any?

  func holds(in model: Model) -> Bool { isSame(model.value(at: keyPath), value) }

  /// Whether this sets the same property, and does not merely add to and remove from it.
  func replaces(_ other: Assignment) -> Bool {
    keyPath == other.keyPath && !(value is [any PersistentModel] && base != nil)
  }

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
      let before = relatedModels(in: base),
      let current = relatedModels(in: model.value(at: keyPath))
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
  let verdict: Bool? = (first as? any Equatable).map { isEqual($0) }
  guard verdict != false, !(type(of: unwrapped(first)) is AnyClass) else { return false }
  // A type's own `==` may leave members out, and an edit to those must not be lost. A set's elements
  // are encoded in any order.
  guard !(unwrapped(first) is any SetAlgebra), let first = first as? any Encodable,
    let second = second as? any Encodable
  else { return verdict == true }
  let encoder: JSONEncoder = JSONEncoder()
  encoder.outputFormatting = .sortedKeys
  encoder.nonConformingFloatEncodingStrategy = .convertToString(
    positiveInfinity: "+", negativeInfinity: "-", nan: "?")
  return (try? encoder.encode(first) == encoder.encode(second)) ?? false
}

private func unwrapped(_ value: Any) -> Any {
  if case Optional<Any>.some(let wrapped) = value { wrapped } else { value }
}
