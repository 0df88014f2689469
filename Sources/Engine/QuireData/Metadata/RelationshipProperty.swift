import Synchronization

final class RelationshipProperty: Property {
  private final class Pairing: Sendable {
    // Properties live as long as their classes, and do not change once their type is made.
    nonisolated(unsafe) let result: Result<RelationshipProperty?, SwiftDataError>

    init(_ result: Result<RelationshipProperty?, SwiftDataError>) { self.result = result }
  }

  let isToMany: Bool
  let isOptional: Bool
  let deleteRule: Schema.Relationship.DeleteRule
  /// Zero means no bound.
  let minimumCount: Int
  let maximumCount: Int

  private let destinationClass: any PersistentModel.Type
  private let statedInverse: AnyKeyPath?
  /// Found at first use, since the two types cannot look at each other while they are being made.
  private let pairing: AtomicLazyReference<Pairing> = AtomicLazyReference()

  init(_ declaration: PropertyDeclaration, _ place: Place, shape: _RelationshipShape) {
    let options: Schema.Relationship? = declaration.options as? Schema.Relationship
    (isToMany, isOptional, destinationClass) = (shape.isToMany, shape.isOptional, shape.destination)
    deleteRule = options?.deleteRule ?? .nullify
    minimumCount = shape.isToMany ? options?.minimumModelCount ?? 0 : 0
    maximumCount = shape.isToMany ? options?.maximumModelCount ?? 0 : 0
    statedInverse = options?.inverseKeyPath
    super.init(declaration, place)
  }

  var destination: _ModelType { destinationClass._modelType }

  var isRequired: Bool { !isToMany && !isOptional }

  var inverse: RelationshipProperty? { try? checkedInverse() }

  /// Whether each link is named from this side, rather than from its inverse. A to-one side comes
  /// before a to-many one.
  var isPrimary: Bool {
    guard let inverse else { return true }
    if isToMany != inverse.isToMany { return !isToMany }
    return (owner.number, index) <= (destination.number, inverse.index)
  }

  /// Whether linking a model here takes it away from the owner that it had.
  var hasExclusiveMembers: Bool { inverse?.isToMany == false }

  /// - Throws: If the stated inverse cannot serve, or none is stated and several could.
  func checkedInverse() throws -> RelationshipProperty? {
    try (pairing.load() ?? pairing.storeIfNil(Pairing(Result(catching: findInverse)))).result.get()
  }

  private func findInverse() throws(SwiftDataError) -> RelationshipProperty? {
    if statedInverse != nil, !pointingBack.contains(where: { $0.keyPath == statedInverse }) {
      throw .loadIssueModelContainer.saying(
        "The inverse of \(self) must be a relationship of \(destination.name) to \(owner.name). Correct its 'inverse:' argument."
      )
    }
    let candidates: [RelationshipProperty] =
      statedPartners.isEmpty ? inferredPartners : statedPartners
    guard candidates.count <= 1 else { throw ambiguity(among: candidates) }
    guard let partner = candidates.first else { return nil }
    let rivals: [RelationshipProperty] =
      statedPartners.isEmpty ? partner.inferredPartners : partner.statedPartners
    guard rivals.count <= 1 else { throw partner.ambiguity(among: rivals) }
    return partner
  }

  private var pointingBack: [RelationshipProperty] {
    destination.relationships.filter { $0.destination === owner }
  }

  private var statedPartners: [RelationshipProperty] {
    pointingBack.filter { $0.keyPath == statedInverse || $0.statedInverse == keyPath }
  }

  /// As on Apple platforms, two arrays or a required to-one side stay independent. So do two
  /// to-one links within one type, which are as likely `mother` and `father` as `next` and
  /// `previous`.
  private var inferredPartners: [RelationshipProperty] {
    pointingBack.filter { other in
      other.statedPartners.isEmpty && !isRequired && !other.isRequired
        && (isToMany != other.isToMany || (!isToMany && destination !== owner))
    }
  }

  private func ambiguity(among candidates: [RelationshipProperty]) -> SwiftDataError {
    .loadIssueModelContainer.saying(
      """
      The inverse of \(self) is ambiguous: it could be \
      \(candidates.map(\.description).joined(separator: " or ")). \
      Pair it with exactly one, using @Relationship(inverse:).
      """)
  }
}
