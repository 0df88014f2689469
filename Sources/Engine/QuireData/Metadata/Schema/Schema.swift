/// A set of model types, closed over their relationships and their superclasses.
public final class Schema: Hashable, @unchecked Sendable, CustomDebugStringConvertible {
  /// A schema's version.
  public struct Version: Codable, Comparable, CustomStringConvertible, Hashable, Sendable {
    /// The first number.
    public let major: Int
    /// The second number.
    public let minor: Int
    /// The third number.
    public let patch: Int

    /// Makes a version.
    public init(_ major: Int, _ minor: Int, _ patch: Int) {
      (self.major, self.minor, self.patch) = (major, minor, patch)
    }

    public var description: String { "\(major).\(minor).\(patch)" }

    public static func < (lhs: Version, rhs: Version) -> Bool {
      (lhs.major, lhs.minor, lhs.patch) < (rhs.major, rhs.minor, rhs.patch)
    }
  }

  /// The schema's version.
  public let version: Version
  /// A description of each model type.
  public let entities: [Entity]
  /// The entities, by their classes' names.
  public let entitiesByName: [String: Entity]

  let types: [_ModelType]
  /// False if `version` is only the default.
  let hasStatedVersion: Bool

  /// A decoded schema has entities, and no types.
  init(
    describing entities: [Entity], version: Version, types: [_ModelType] = [], isStated: Bool = true
  ) {
    (self.entities, self.types, self.version, hasStatedVersion) = (
      entities, types, version, isStated
    )
    entitiesByName = Dictionary(entities.map { ($0.name, $0) }) { first, _ in first }
  }

  private convenience init(_ models: [any PersistentModel.Type], version: Version, isStated: Bool) {
    let types: [_ModelType] = _ModelType.closure(of: models.map { $0._modelType })
    self.init(describing: Entity.all(types), version: version, types: types, isStated: isStated)
  }

  private var isDecoded: Bool { types.count < entities.count }

  /// A schema of some types and all that they are related to.
  public convenience init(_ types: [any PersistentModel.Type], version: Version = Version(1, 0, 0))
  {
    self.init(types, version: version, isStated: version != Version(1, 0, 0))
  }

  /// A schema of some types and all that they are related to.
  public convenience init(_ types: any PersistentModel.Type..., version: Version = Version(1, 0, 0))
  {
    self.init(types, version: version)
  }

  /// The schema of one version of an app's models.
  public convenience init(versionedSchema: any VersionedSchema.Type) {
    self.init(versionedSchema.models, version: versionedSchema.versionIdentifier, isStated: true)
  }

  /// The description of a model type, if it is in this schema.
  public func entity<T: PersistentModel>(for type: T.Type) -> Entity? {
    isDecoded
      ? entitiesByName[T._modelType.name] : types.firstIndex(of: T._modelType).map { entities[$0] }
  }

  /// A model type's entity name: its class's name, without any enclosing type's.
  public static func entityName<T: PersistentModel>(for type: T.Type) -> String {
    T._modelType.name
  }

  public var debugDescription: String {
    "Schema \(version): \(entities.map(\.name).joined(separator: ", "))"
  }

  public static func == (lhs: Schema, rhs: Schema) -> Bool {
    lhs.version == rhs.version
      && (lhs.isDecoded || rhs.isDecoded
        ? Set(lhs.entities) == Set(rhs.entities) : Set(lhs.types) == Set(rhs.types))
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(Set(entities)) }

  /// The types of each store. A store without a schema takes those that no other claims. A
  /// subclass goes with its root.
  func divide(among claims: [Schema?]) throws -> [[_ModelType]] {
    guard !([self] + claims).contains(where: { $0?.isDecoded == true }) else {
      throw SwiftDataError.unknownSchema.saying(
        "A decoded schema only describes its models. Make the container's schema from their classes."
      )
    }
    var unclaimed: [_ModelType] = types
    var shares: [[_ModelType]] = []
    for claim in claims {
      if let stray = claim?.types.first(where: { !types.contains($0) }) {
        throw SwiftDataError.configurationSchemaNotFoundInContainerSchema.saying(
          "A configuration names \(stray.name), and its container does not. Add it to the container's types."
        )
      }
      shares.append(unclaimed.filter { claim?.types.contains($0.root) == true })
      unclaimed.removeAll { claim?.types.contains($0.root) == true }
    }
    shares[claims.firstIndex(of: nil) ?? 0] += unclaimed
    return shares
  }
}
