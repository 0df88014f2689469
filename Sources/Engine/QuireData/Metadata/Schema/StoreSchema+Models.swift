import QuireStore

extension StoreSchema {
  /// The shape of a store for some types.
  ///
  /// - Throws: If the types' declarations contradict each other.
  init(_ types: [_ModelType], version: Schema.Version, statesVersion: Bool = true) throws {
    if let name = Dictionary(grouping: types, by: \.name).first(where: { $0.value.count > 1 })?.key
    {
      throw SwiftDataError.loadIssueModelContainer.saying(
        "Two model classes are named \(name). Rename one, or check which version a relationship refers to."
      )
    }
    if let stray = types.first(where: { $0.superclass.map(types.contains) == false }) {
      throw SwiftDataError.loadIssueModelContainer.saying(
        "\(stray.name) inherits from another version's \(stray.root.name). Give each version its own subclasses."
      )
    }
    let hierarchies: [ClassHierarchy] = ClassHierarchy.all(in: types)
    self.init(
      entities: try hierarchies.map { try Self.describe($0, among: hierarchies) },
      version: [version.major, version.minor, version.patch], statesVersion: statesVersion)
  }

  private static func describe(_ hierarchy: ClassHierarchy, among all: [ClassHierarchy]) throws
    -> Entity
  {
    let properties: [Property] = try hierarchy.properties.map {
      try describe($0, among: all).declared(in: $0.declaringType.subclassName)
    }
    let indexes: [Index] = try hierarchy.classes.flatMap { type in
      let keys: [([AnyKeyPath], Bool)] =
        type.declaredUniqueKeys.map { ($0, true) }
        + type.declaredIndexes.filter { !type.declaredUniqueKeys.contains($0) }.map { ($0, false) }
      return try keys.filter { !$0.0.isEmpty }.map { keyPaths, isUnique in
        Index(
          properties: try type.indexedProperties(keyPaths).map(hierarchy.index), isUnique: isUnique,
          subclass: isUnique ? type.subclassName : nil)
      }
    }
    return Entity(
      name: hierarchy.root.name,
      subclasses: hierarchy.classes.compactMap { type in
        type.superclass.map { Subclass(name: type.name, superclass: $0.name) }
      }, properties: properties + (hierarchy.classIndex == nil ? [] : [.classNumber]),
      indexes: indexes, scope: hierarchy.root.scope)
  }

  private static func describe(_ property: QuireData.Property, among all: [ClassHierarchy]) throws
    -> Property
  {
    guard let relationship = property as? RelationshipProperty else {
      let attribute: AttributeProperty = unsafeDowncast(property, to: AttributeProperty.self)
      var described: Property = Property(
        name: property.name, originalName: property.originalName,
        isOptional: attribute.codec.isOptional,
        kind: attribute.isEphemeral ? .ephemeral : .attribute(attribute.valueType),
        typeName: "\(ValueCodec.innermost(property.declaration.valueType))",
        makeDefault: property.declaration.makeDefault.map { make in
          { try attribute.codec.encodeAny(make()) }
        }, makePlaceholder: attribute.codec.placeholder,
        normalize: attribute.normalized)
      described.isPreserved = attribute.isPreserved
      return described
    }
    guard let destination = all.firstIndex(where: { $0.root.name == relationship.destination.name })
    else {
      throw SwiftDataError.loadIssueModelContainer.saying(
        "\(property) leads to a model in another store. Put related models in one configuration.")
    }
    let finder: InverseFinder = InverseFinder { link in
      all.lazy.flatMap(\.classes).first { $0.name == link.memberType.name } ?? link.memberType
    }
    let link: Relationship = Relationship(
      destination: destination, subclass: relationship.memberType.subclassName,
      inverse: try finder.inverse(of: relationship).map(all[destination].index),
      isToMany: relationship.isToMany, cascades: relationship.deleteRule == .cascade)
    return Property(
      name: property.name, originalName: property.originalName, isOptional: relationship.isOptional,
      kind: .relationship(link), makeDefault: nil)
  }
}

extension _ModelType {
  fileprivate var subclassName: String? { superclass == nil ? nil : name }

  /// The module is left out, since programs that share a store may each compile the models. So is a
  /// private scope, whose name has an address in it.
  fileprivate var scope: String {
    String(reflecting: modelClass).split(separator: ".").dropFirst().dropLast()
      .filter { !$0.hasPrefix("(") }.joined(separator: ".")
  }

  func indexedProperties(_ keyPaths: [AnyKeyPath]) throws -> [Property] {
    try keyPaths.map { keyPath in
      guard let property = propertiesByKeyPath[keyPath],
        (property as? RelationshipProperty)?.isToMany != true,
        (property as? AttributeProperty)?.isEphemeral != true
      else {
        throw SwiftDataError.unsupportedKeyPath.saying(
          """
          A unique key or an index of \(name) names \(propertiesByKeyPath[keyPath]?.name ?? "a key path") \
          that has no column. Use stored attributes and to-one relationships only.
          """)
      }
      return property
    }
  }
}
