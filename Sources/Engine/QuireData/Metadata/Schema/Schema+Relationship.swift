extension Schema {
  /// A description of a property that holds models.
  public final class Relationship: SchemaProperty, @unchecked Sendable {
    /// An option of `@Relationship`.
    public struct Option: Codable, Hashable, Sendable {
      /// No two models point to the same one.
      public static var unique: Option { Option() }
    }

    /// What deleting a model does to those that it is related to.
    public enum DeleteRule: String, Codable, Sendable {
      /// The same as `nullify`, so that no link is left dangling.
      case noAction
      /// They stay, without their link to it.
      case nullify
      /// They are deleted too.
      case cascade
      /// The save fails while there are any.
      case deny
    }

    public private(set) var name: String = ""
    public private(set) var originalName: String
    public private(set) var valueType: any Any.Type = Any.self
    /// The options of its `@Relationship`.
    public private(set) var options: [Option]
    /// The delete rule.
    public let deleteRule: DeleteRule
    /// The fewest models that it may hold. Nil or zero means no bound.
    public let minimumModelCount: Int?
    /// The most models that it may hold. Nil or zero means no bound.
    public let maximumModelCount: Int?
    /// The hash modifier, as given. Migration goes by the properties themselves.
    public let hashModifier: String?
    /// The property's key path.
    public private(set) var keypath: AnyKeyPath?
    /// The name of the related entity.
    public private(set) var destination: String = ""
    /// The name of the inverse, stated or inferred.
    public private(set) var inverseName: String?
    /// The key path of the inverse.
    public let inverseKeyPath: AnyKeyPath?
    /// Whether it holds at most one model.
    public private(set) var isToOneRelationship: Bool = false

    /// Takes the arguments of `@Relationship`.
    public init(
      _ options: Option..., deleteRule: DeleteRule = .nullify, minimumModelCount: Int? = 0,
      maximumModelCount: Int? = 0, originalName: String? = nil, inverse: AnyKeyPath? = nil,
      hashModifier: String? = nil
    ) {
      (self.options, self.deleteRule, self.originalName) = (options, deleteRule, originalName ?? "")
      (self.minimumModelCount, self.maximumModelCount) = (minimumModelCount, maximumModelCount)
      (inverseKeyPath, self.hashModifier) = (inverse, hashModifier)
    }

    convenience init(_ property: RelationshipProperty) {
      let given: Relationship? = property.declaration.options as? Relationship
      self.init(
        deleteRule: property.deleteRule, minimumModelCount: property.minimumCount,
        maximumModelCount: property.maximumCount,
        originalName: property.originalName ?? property.name,
        inverse: property.inverse?.keyPath, hashModifier: given?.hashModifier)
      (name, valueType, options) = (
        property.name, property.declaration.valueType, given?.options ?? []
      )
      (keypath, destination, inverseName) = (
        property.keyPath, property.memberType.name, property.inverse?.name
      )
      isToOneRelationship = !property.isToMany
    }

    public var isAttribute: Bool { false }
    public var isTransient: Bool { false }
    public var isUnique: Bool { options.contains(.unique) }
  }
}

// Its key paths are left out.
extension Schema.Relationship: Codable {
  private struct Encoded: Codable {
    let name: String
    let originalName: String
    let valueType: TypeName
    let options: [Option]
    let deleteRule: DeleteRule
    let minimumModelCount: Int?
    let maximumModelCount: Int?
    let hashModifier: String?
    let destination: String
    let inverseName: String?
    let isToOne: Bool
  }

  public convenience init(from decoder: any Decoder) throws {
    let encoded: Encoded = try Encoded(from: decoder)
    self.init(
      deleteRule: encoded.deleteRule, minimumModelCount: encoded.minimumModelCount,
      maximumModelCount: encoded.maximumModelCount, originalName: encoded.originalName,
      hashModifier: encoded.hashModifier)
    (name, valueType, options) = (encoded.name, encoded.valueType.type, encoded.options)
    (destination, inverseName, isToOneRelationship) = (
      encoded.destination, encoded.inverseName, encoded.isToOne
    )
  }

  public func encode(to encoder: any Encoder) throws {
    try Encoded(
      name: name, originalName: originalName, valueType: TypeName(valueType), options: options,
      deleteRule: deleteRule, minimumModelCount: minimumModelCount,
      maximumModelCount: maximumModelCount,
      hashModifier: hashModifier, destination: destination, inverseName: inverseName,
      isToOne: isToOneRelationship
    ).encode(to: encoder)
  }
}
