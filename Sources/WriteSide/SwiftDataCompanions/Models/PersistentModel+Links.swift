import SwiftData

// A model's relationships, reached without knowing its class.
extension PersistentModel {
  /// The models that this one links to.
  var linkedModels: [any PersistentModel] {
    storedKeyPaths.filter { $0.relatedType != nil }
      .flatMap { relatedModels(in: value(at: $0)) ?? [] }
  }

  /// Takes some models out of the relationships that lead to some types. A required one stays.
  func unlink(
    through isWanted: (any PersistentModel.Type) -> Bool = { _ in true },
    from isUnwanted: (any PersistentModel) -> Bool
  ) {
    for keyPath in storedKeyPaths where keyPath.relatedType.map(isWanted) == true {
      let value: Any = value(at: keyPath)
      guard let related = relatedModels(in: value), related.contains(where: isUnwanted) else {
        continue
      }
      let rest: Any =
        value is any PersistentModel ? Self?.none as Any : related.filter { !isUnwanted($0) }
      (keyPath as? any AssignableKeyPath)?.assign(rest, in: self)
    }
  }

  func hasSameAttributes(as other: any PersistentModel) -> Bool {
    guard let other = other as? Self, type(of: other) == type(of: self) else { return false }
    return storedKeyPaths.allSatisfy {
      $0.relatedType != nil || isSame(value(at: $0), other.value(at: $0))
    }
  }
}

extension AnyKeyPath {
  /// The model that a relationship leads to. Nil for an attribute.
  var relatedType: (any PersistentModel.Type)? {
    var type: Any.Type = Self.valueType
    while let wrapper = type as? any Wrapper.Type { type = wrapper.wrappedType }
    return type as? any PersistentModel.Type
  }
}

private protocol Wrapper {
  static var wrappedType: Any.Type { get }
}

extension Optional: Wrapper {
  fileprivate static var wrappedType: Any.Type { Wrapped.self }
}

extension Array: Wrapper {
  fileprivate static var wrappedType: Any.Type { Element.self }
}
