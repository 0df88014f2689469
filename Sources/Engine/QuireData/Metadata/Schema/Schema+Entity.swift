extension Schema {
  /// A description of one model class.
  public final class Entity: Hashable, @unchecked Sendable, CustomDebugStringConvertible {
    /// What one class declares itself. Related entities share these, and so form no cycle.
    struct Declaration: @unchecked Sendable {
      let name: String
      let superentityName: String?
      let properties: [any SchemaProperty]
      let uniquenessConstraints: [[String]]
      let indices: [[String]]
    }

    /// The class's name.
    public let name: String
    /// The persisted properties that the class itself declares, in their order.
    public let storedProperties: [any SchemaProperty]
    /// Each unique key, inherited or not, as the names of its properties.
    public let uniquenessConstraints: [[String]]
    /// Each index, as `"binary"` and then the names of its properties.
    public let indices: [[String]]
    /// The name of the model class that it inherits from.
    public let superentityName: String?
    /// Those of every class with the same root.
    let hierarchy: [Declaration]
    /// The write side finds this with a `Mirror`, to learn whether any model has validation rules.
    private let modelClass: (any PersistentModel.Type)?

    init(
      _ declaration: Declaration, among hierarchy: [Declaration],
      modelClass: (any PersistentModel.Type)? = nil
    ) {
      (name, storedProperties, superentityName) = (
        declaration.name, declaration.properties, declaration.superentityName
      )
      (uniquenessConstraints, indices) = (declaration.uniquenessConstraints, declaration.indices)
      (self.hierarchy, self.modelClass) = (hierarchy, modelClass)
    }

    /// One for each type.
    static func all(_ types: [_ModelType]) -> [Entity] {
      var entities: [_ModelType: Entity] = [:]
      for classes in ClassHierarchy.all(in: types).map(\.classes) {
        let hierarchy: [Declaration] = classes.map(Declaration.init)
        for (type, declaration) in zip(classes, hierarchy) {
          entities[type] = Entity(declaration, among: hierarchy, modelClass: type.modelClass)
        }
      }
      return types.compactMap { entities[$0] }
    }

    /// The entity that it inherits from.
    public var superentity: Entity? {
      hierarchy.first { $0.name == superentityName }.map { Entity($0, among: hierarchy) }
    }
    /// The entities of the schema that inherit directly from it.
    public var subentities: Set<Entity> {
      Set(hierarchy.filter { $0.superentityName == name }.map { Entity($0, among: hierarchy) })
    }
    /// The persisted properties of the classes that it inherits from.
    public var inheritedProperties: [any SchemaProperty] { superentity?.properties ?? [] }
    /// The inherited properties, and then its own.
    public var properties: [any SchemaProperty] { inheritedProperties + storedProperties }
    /// The properties that hold values.
    public var attributes: Set<Attribute> { Set(attributesByName.values) }
    /// The properties that hold models.
    public var relationships: Set<Relationship> { Set(relationshipsByName.values) }
    /// The properties that hold values, by name.
    public var attributesByName: [String: Attribute] {
      Self.byName(properties).compactMapValues { $0 as? Attribute }
    }
    /// The properties that hold models, by name.
    public var relationshipsByName: [String: Relationship] {
      Self.byName(properties).compactMapValues { $0 as? Relationship }
    }
    /// Its own properties, by name.
    public var storedPropertiesByName: [String: any SchemaProperty] {
      Self.byName(storedProperties)
    }
    /// The inherited properties, by name.
    public var inheritedPropertiesByName: [String: any SchemaProperty] {
      Self.byName(inheritedProperties)
    }

    public var debugDescription: String {
      "\(name)(\(storedProperties.map(\.name).joined(separator: ", ")))"
    }

    public static func == (lhs: Entity, rhs: Entity) -> Bool {
      (lhs.name, lhs.superentityName, lhs.attributes, lhs.relationships)
        == (rhs.name, rhs.superentityName, rhs.attributes, rhs.relationships)
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(name) }

    private static func byName(_ properties: [any SchemaProperty]) -> [String: any SchemaProperty] {
      Dictionary(properties.map { ($0.name, $0) }) { first, _ in first }
    }
  }
}

extension Schema.Entity.Declaration {
  fileprivate init(_ type: _ModelType) {
    func names(_ keyPaths: [AnyKeyPath]) -> [String] {
      keyPaths.compactMap { type.propertiesByKeyPath[$0]?.name }
    }
    (name, superentityName) = (type.name, type.superclass?.name)
    properties = type.ownProperties.map { property -> any SchemaProperty in
      (property as? RelationshipProperty).map(Schema.Relationship.init)
        ?? Schema.Attribute.describing(property)
    }
    uniquenessConstraints = type.ancestry.flatMap(\.declaredUniqueKeys).map(names)
    indices = type.declaredIndexes.map { ["binary"] + names($0) }
  }
}
