extension Schema {
  /// A description of one model type.
  public final class Entity: Hashable, CustomDebugStringConvertible {
    /// The class's name.
    public let name: String
    /// The persisted properties, in the order of their declaration.
    public let storedProperties: [any SchemaProperty]
    /// Each unique key, as the names of its properties.
    public let uniquenessConstraints: [[String]]
    /// Each index, as `"binary"` and then the names of its properties.
    public let indices: [[String]]
    /// The write side finds this with a `Mirror`, to learn whether any model has validation rules.
    private let modelClass: any PersistentModel.Type

    init(_ type: _ModelType) {
      func names(_ keyPaths: [AnyKeyPath]) -> [String] {
        keyPaths.compactMap { type.propertiesByKeyPath[$0]?.name }
      }
      (name, modelClass) = (type.name, type.modelClass)
      storedProperties = type.properties.map { property -> any SchemaProperty in
        if let relationship = property as? RelationshipProperty {
          Relationship(relationship)
        } else {
          Attribute(property)
        }
      }
      uniquenessConstraints = type.declaredUniqueKeys.map(names)
      indices = type.declaredIndexes.map { ["binary"] + names($0) }
    }

    /// The same as `storedProperties`, since models do not inherit.
    public var properties: [any SchemaProperty] { storedProperties }
    /// Always nil, since models do not inherit.
    public var superentity: Entity? { nil }
    /// Always empty, since models do not inherit.
    public var subentities: Set<Entity> { [] }
    /// The properties that hold values.
    public var attributes: Set<Attribute> { Set(attributesByName.values) }
    /// The properties that hold models.
    public var relationships: Set<Relationship> { Set(relationshipsByName.values) }
    /// The properties that hold values, by name.
    public var attributesByName: [String: Attribute] {
      storedPropertiesByName.compactMapValues { $0 as? Attribute }
    }
    /// The properties that hold models, by name.
    public var relationshipsByName: [String: Relationship] {
      storedPropertiesByName.compactMapValues { $0 as? Relationship }
    }
    /// The persisted properties, by name.
    public var storedPropertiesByName: [String: any SchemaProperty] {
      Dictionary(storedProperties.map { ($0.name, $0) }) { first, _ in first }
    }

    public var debugDescription: String {
      "\(name)(\(storedProperties.map(\.name).joined(separator: ", ")))"
    }

    public static func == (lhs: Entity, rhs: Entity) -> Bool {
      (lhs.name, lhs.attributes, lhs.relationships) == (rhs.name, rhs.attributes, rhs.relationships)
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(name) }
  }

  /// The namespace of the kinds of index.
  public final class Index<T: PersistentModel> {
    /// A kind of index, and its properties.
    public enum Types<P: PersistentModel> {
      /// An ordinary index.
      case binary([PartialKeyPath<P>])
      /// A hint for ranges in several dimensions, for which an ordinary index is made.
      case rtree([PartialKeyPath<P>])

      var keyPaths: [AnyKeyPath] {
        switch self {
        case .binary(let keyPaths), .rtree(let keyPaths): keyPaths
        }
      }
    }
  }
}
