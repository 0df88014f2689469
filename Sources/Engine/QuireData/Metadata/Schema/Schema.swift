/// A set of model types, closed over their relationships.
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

  private init(_ models: [any PersistentModel.Type], version: Version, isStated: Bool) {
    types = _ModelType.closure(of: models.map { $0._modelType })
    (self.version, hasStatedVersion) = (version, isStated)
    entities = types.map(Entity.init)
    entitiesByName = Dictionary(entities.map { ($0.name, $0) }) { first, _ in first }
  }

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
    types.firstIndex(of: T._modelType).map { entities[$0] }
  }

  /// A model type's entity name: its class's name, without any enclosing type's.
  public static func entityName<T: PersistentModel>(for type: T.Type) -> String {
    T._modelType.name
  }

  public var debugDescription: String {
    "Schema \(version): \(types.map(\.name).joined(separator: ", "))"
  }

  public static func == (lhs: Schema, rhs: Schema) -> Bool {
    lhs.version == rhs.version && Set(lhs.types) == Set(rhs.types)
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(Set(types)) }

  /// The types of each store. A store without a schema takes those that no other claims.
  func divide(among claims: [Schema?]) throws -> [[_ModelType]] {
    var unclaimed: [_ModelType] = types
    var shares: [[_ModelType]] = []
    for claim in claims {
      if let stray = claim?.types.first(where: { !types.contains($0) }) {
        throw SwiftDataError.configurationSchemaNotFoundInContainerSchema.saying(
          "A configuration names \(stray.name), and its container does not. Add it to the container's types."
        )
      }
      shares.append(unclaimed.filter { claim?.types.contains($0) == true })
      unclaimed.removeAll { claim?.types.contains($0) == true }
    }
    shares[claims.firstIndex(of: nil) ?? 0] += unclaimed
    return shares
  }
}
