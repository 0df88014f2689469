import Synchronization

final class RelationshipProperty: Property {
  /// A to-one relationship, and the arrays that all name it as their inverse.
  typealias SharedInverse = (toOne: RelationshipProperty, arrays: [RelationshipProperty])

  // Properties live as long as their classes, and do not change once their type is made.
  private final class Pairing: @unchecked Sendable {
    let result: Result<RelationshipProperty?, SwiftDataError>
    let shared: SharedInverse?

    init(_ relationship: RelationshipProperty) {
      let finder: InverseFinder = InverseFinder()
      result = Result { () throws(SwiftDataError) in try finder.inverse(of: relationship) }
      shared = ([relationship] + finder.statedPartners(of: relationship))
        .map { ($0, finder.arrays(sharing: $0)) }.first { !$0.1.isEmpty }
    }
  }

  let isToMany: Bool
  let isOptional: Bool
  let deleteRule: Schema.Relationship.DeleteRule
  /// Zero means no bound.
  let minimumCount: Int
  let maximumCount: Int
  let statedInverse: AnyKeyPath?

  private let destinationClass: any PersistentModel.Type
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

  /// The class that its members must have.
  var memberType: _ModelType { destinationClass._modelType }
  /// The root of that class, which stands for its table.
  var destination: _ModelType { memberType.root }

  var isRequired: Bool { !isToMany && !isOptional }

  var inverse: RelationshipProperty? { try? resolvedPairing.result.get() }

  /// Whether each link is named from this side, rather than from its inverse. A to-one side comes
  /// before a to-many one.
  var isPrimary: Bool {
    guard let inverse else { return true }
    if isToMany != inverse.isToMany { return !isToMany }
    return (declaringType.number, index) <= (memberType.number, inverse.index)
  }

  /// Whether linking a model here takes it away from the owner that it had.
  var hasExclusiveMembers: Bool { inverse?.isToMany == false }

  /// Nil unless it is one of several arrays that name one inverse, or is that inverse.
  var sharedInverse: SharedInverse? { resolvedPairing.shared }

  private var resolvedPairing: Pairing { pairing.load() ?? pairing.storeIfNil(Pairing(self)) }
}
