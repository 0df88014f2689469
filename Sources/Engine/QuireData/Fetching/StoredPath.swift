import QuireStore

/// A key path whose value a column holds: the model's own, or one at the end of to-one relationships.
struct StoredPath {
  private(set) var route: [RelationshipProperty] = []
  /// An attribute that queries can read, or a to-one relationship.
  let property: Property
  /// Whether the key path goes on from a flag to its place in a sort.
  private(set) var isFlagRank: Bool = false

  /// It may end in an attribute's `rawValue`. Nil for anything that is computed.
  init?(_ keyPath: AnyKeyPath, of root: _ModelType) {
    if let own = root.propertiesByKeyPath[keyPath] {
      guard Self.hasColumn(own) else { return nil }
      property = own
      return
    }
    var owner: _ModelType = root
    var steps: ArraySlice<KeyPathStep> = KeyPathStep.steps(of: keyPath)[...]
    while let next = steps.popFirst().flatMap(owner.property(at:)), Self.hasColumn(next) {
      if let relationship = next as? RelationshipProperty, !steps.isEmpty {
        route.append(relationship)
        owner = relationship.memberType
        continue
      }
      // Steps leave out what follows a subscript, so the type must agree too.
      func ends(in suffix: AnyKeyPath?) -> Bool {
        let valueType: Any.Type =
          suffix.map { type(of: $0).valueType } ?? next.declaration.valueType
        return steps.elementsEqual(suffix.map(KeyPathStep.steps) ?? [])
          && ValueCodec.innermost(valueType) == ValueCodec.innermost(type(of: keyPath).valueType)
      }
      isFlagRank = ends(in: \Bool.sortRank) || ends(in: \Bool?.sortRank)
      guard
        isFlagRank || ends(in: nil)
          || (next.valueType != .json && ends(in: next.declaration.rawValuePath))
      else { return nil }
      property = next
      return
    }
    return nil
  }

  var attribute: AttributeProperty? { property as? AttributeProperty }

  func term(in stores: StoreCoordinator) -> Term {
    .attribute(
      route.reduce(.root) { $0.following(stores.index(of: $1)) }, stores.index(of: property))
  }

  private static func hasColumn(_ property: Property) -> Bool {
    (property as? AttributeProperty)?.isQueryable
      ?? ((property as? RelationshipProperty)?.isToMany == false)
  }
}

extension _ModelType {
  /// The property that one step of a key path from this class reads.
  func property(at step: KeyPathStep) -> Property? {
    properties.first { KeyPathStep.steps(of: $0.keyPath) == [step] }
  }
}
