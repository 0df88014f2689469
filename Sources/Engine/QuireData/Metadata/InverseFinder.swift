/// Pairs relationships with their inverses.
struct InverseFinder {
  /// Where a relationship leads. In an old version of a schema, that may not be to its own class.
  var destination: (RelationshipProperty) -> _ModelType = { $0.memberType }

  /// - Throws: If the stated inverse cannot serve, or none is stated and several could.
  func inverse(of relationship: RelationshipProperty) throws(SwiftDataError)
    -> RelationshipProperty?
  {
    if relationship.statedInverse != nil,
      !pointingBack(at: relationship).contains(where: { states(relationship, $0) })
    {
      throw .loadIssueModelContainer.saying(
        """
        The inverse of \(relationship) must be a relationship of \(destination(relationship).name) \
        to \(relationship.declaringType.name), each declared in just that class. Correct its 'inverse:' argument.
        """)
    }
    let stated: [RelationshipProperty] = statedPartners(of: relationship)
    if ([relationship] + stated).contains(where: { !arrays(sharing: $0).isEmpty }) { return nil }
    let candidates: [RelationshipProperty] =
      stated.isEmpty ? inferredPartners(of: relationship) : stated
    guard candidates.count <= 1 else { throw ambiguity(of: relationship, among: candidates) }
    guard let partner = candidates.first else { return nil }
    let rivals: [RelationshipProperty] =
      stated.isEmpty ? inferredPartners(of: partner) : statedPartners(of: partner)
    guard rivals.count <= 1 else { throw ambiguity(of: partner, among: rivals) }
    return partner
  }

  /// The arrays that all name one to-one relationship as their inverse, if there are several. None
  /// of them can be its true inverse, since each keeps its own members.
  func arrays(sharing relationship: RelationshipProperty) -> [RelationshipProperty] {
    let partners: [RelationshipProperty] = statedPartners(of: relationship)
    return !relationship.isToMany && partners.count > 1 && partners.allSatisfy(\.isToMany)
      ? partners : []
  }

  func statedPartners(of relationship: RelationshipProperty) -> [RelationshipProperty] {
    pointingBack(at: relationship).filter { states(relationship, $0) || states($0, relationship) }
  }

  private func states(_ relationship: RelationshipProperty, _ inverse: RelationshipProperty) -> Bool
  {
    relationship.statedInverse.flatMap { relationship.memberType.propertiesByKeyPath[$0] }?.name
      == inverse.name
  }

  private func pointingBack(at relationship: RelationshipProperty) -> [RelationshipProperty] {
    destination(relationship).ownProperties.compactMap { $0 as? RelationshipProperty }
      .filter { destination($0) === relationship.declaringType }
  }

  /// As on Apple platforms, two arrays or a required to-one side stay independent. So do two
  /// to-one links within one type, which are as likely `mother` and `father` as `next` and
  /// `previous`.
  private func inferredPartners(of relationship: RelationshipProperty) -> [RelationshipProperty] {
    let isOneToOne: Bool =
      !relationship.isToMany && destination(relationship) !== relationship.declaringType
    return pointingBack(at: relationship).filter { other in
      statedPartners(of: other).isEmpty && !relationship.isRequired && !other.isRequired
        && (relationship.isToMany != other.isToMany || isOneToOne)
    }
  }

  private func ambiguity(
    of relationship: RelationshipProperty, among candidates: [RelationshipProperty]
  )
    -> SwiftDataError
  {
    .loadIssueModelContainer.saying(
      """
      The inverse of \(relationship) is ambiguous: it could be \
      \(candidates.map(\.description).joined(separator: " or ")). \
      Pair it with exactly one, using @Relationship(inverse:).
      """)
  }
}
