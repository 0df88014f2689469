/// Finds the sort keys that Apple's SwiftData cannot follow. It follows to-one relationships, and
/// the stored members of a struct.
enum SortAudit {
  /// What `SortDescriptor` appends to a flag's key path.
  private static var flagSteps: [KeyPathStep] {
    KeyPathStep.steps(of: \Bool.sortRank) + KeyPathStep.steps(of: \Bool?.sortRank)
  }

  static func problem(with keyPath: AnyKeyPath, of root: _ModelType) -> Unportable? {
    if ValueCodec.innermost(type(of: keyPath).valueType) == PersistentIdentifier.self { return nil }
    var owner: _ModelType = root
    var steps: ArraySlice<KeyPathStep> = KeyPathStep.steps(of: keyPath)[...]
    while let step = steps.popFirst() {
      switch owner.property(at: step) {
      case let attribute as AttributeProperty:
        let isStored: Bool = steps.allSatisfy { $0 == .structField || flagSteps.contains($0) }
        return Unportable(reading: attribute) ?? (isStored ? nil : .computedMember(of: attribute))
      case let relationship as RelationshipProperty where !relationship.isToMany:
        owner = relationship.memberType
      default:
        return Unportable(unstored: keyPath, of: owner)
      }
    }
    return nil
  }
}
