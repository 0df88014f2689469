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
    self.init(
      entities: try types.map { type in
        let keys: [([AnyKeyPath], Bool)] =
          type.declaredUniqueKeys.map { ($0, true) }
          + type.declaredIndexes.filter { !type.declaredUniqueKeys.contains($0) }.map {
            ($0, false)
          }
        return Entity(
          name: type.name,
          properties: try type.properties.map { try Self.describe($0, among: types) },
          indexes: try keys.filter { !$0.0.isEmpty }.map {
            Index(properties: try type.indexedProperties($0).map(\.index), isUnique: $1)
          }, scope: type.scope)
      }, version: [version.major, version.minor, version.patch], statesVersion: statesVersion)
  }

  private static func describe(_ property: QuireData.Property, among types: [_ModelType]) throws
    -> Property
  {
    guard let relationship = property as? RelationshipProperty else {
      let attribute: AttributeProperty = unsafeDowncast(property, to: AttributeProperty.self)
      return Property(
        name: property.name, originalName: property.originalName,
        isOptional: attribute.codec.isOptional,
        kind: attribute.isEphemeral ? .ephemeral : .attribute(attribute.valueType),
        typeName: "\(ValueCodec.innermost(property.declaration.valueType))",
        makeDefault: property.declaration.makeDefault.map { make in
          { try attribute.codec.encodeAny(make()) }
        }, makePlaceholder: attribute.codec.placeholder,
        normalize: attribute.normalized)
    }
    guard let destination = types.firstIndex(where: { $0.name == relationship.destination.name })
    else {
      throw SwiftDataError.loadIssueModelContainer.saying(
        "\(property) leads to a model in another store. Put related models in one configuration.")
    }
    let finder: InverseFinder = InverseFinder { link in
      types.first { $0.name == link.destination.name } ?? link.destination
    }
    let link: Relationship = Relationship(
      destination: destination, inverse: try finder.inverse(of: relationship)?.index,
      isToMany: relationship.isToMany, cascades: relationship.deleteRule == .cascade)
    return Property(
      name: property.name, originalName: property.originalName, isOptional: relationship.isOptional,
      kind: .relationship(link), makeDefault: nil)
  }
}

extension _ModelType {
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
