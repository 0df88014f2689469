// A decoded schema describes models, and has no classes, so no container can be made for it.

extension Schema {
  /// The version of the form in which a schema is encoded.
  public static let schemaEncodingVersion: Version = Version(1, 0, 0)

  /// The same as `schemaEncodingVersion`.
  public var encodingVersion: Version { Self.schemaEncodingVersion }

  /// Writes the schema to a file, as JSON.
  public func save(to url: URL) throws {
    try JSONEncoder().encode(self).write(to: url, options: .atomic)
  }

  /// Reads a schema that `save(to:)` has written.
  public static func load(from url: URL) throws -> Schema {
    try JSONDecoder().decode(Schema.self, from: Data(contentsOf: url))
  }
}

extension Schema: Codable {
  private struct Encoded: Codable {
    let version: Version
    let entities: [Entity]
  }

  public convenience init(from decoder: any Decoder) throws {
    let encoded: Encoded = try Encoded(from: decoder)
    self.init(describing: encoded.entities, version: encoded.version)
  }

  public func encode(to encoder: any Encoder) throws {
    try Encoded(version: version, entities: entities).encode(to: encoder)
  }
}

extension Schema.Entity: Codable {
  private struct Encoded: Codable {
    let name: String
    let hierarchy: [Declaration]
  }

  public convenience init(from decoder: any Decoder) throws {
    let encoded: Encoded = try Encoded(from: decoder)
    // Each class comes after its superclass, so that following those ends.
    let names: [String] = encoded.hierarchy.map(\.name)
    let isTree: Bool = encoded.hierarchy.enumerated().allSatisfy {
      $1.superentityName.map(names[..<$0].contains) ?? true
    }
    guard isTree, let own = encoded.hierarchy.first(where: { $0.name == encoded.name }) else {
      throw DecodingError.dataCorrupted(
        .init(
          codingPath: decoder.codingPath,
          debugDescription: "The classes of \(encoded.name) are not a tree."))
    }
    self.init(own, among: encoded.hierarchy)
  }

  public func encode(to encoder: any Encoder) throws {
    try Encoded(name: name, hierarchy: hierarchy).encode(to: encoder)
  }
}

extension Schema.Entity.Declaration: Codable {
  private enum Property: Codable {
    case attribute(Schema.Attribute)
    case composite(Schema.CompositeAttribute)
    case relationship(Schema.Relationship)

    init?(_ property: any SchemaProperty) {
      switch property {
      case let composite as Schema.CompositeAttribute: self = .composite(composite)
      case let attribute as Schema.Attribute: self = .attribute(attribute)
      case let relationship as Schema.Relationship: self = .relationship(relationship)
      default: return nil
      }
    }

    var value: any SchemaProperty {
      switch self {
      case .attribute(let attribute): attribute
      case .composite(let composite): composite
      case .relationship(let relationship): relationship
      }
    }
  }

  private struct Encoded: Codable {
    let name: String
    let superentityName: String?
    let properties: [Property]
    let uniquenessConstraints: [[String]]
    let indices: [[String]]
  }

  init(from decoder: any Decoder) throws {
    let encoded: Encoded = try Encoded(from: decoder)
    (name, superentityName, properties) = (
      encoded.name, encoded.superentityName, encoded.properties.map(\.value)
    )
    (uniquenessConstraints, indices) = (encoded.uniquenessConstraints, encoded.indices)
  }

  func encode(to encoder: any Encoder) throws {
    try Encoded(
      name: name, superentityName: superentityName,
      properties: properties.compactMap(Property.init),
      uniquenessConstraints: uniquenessConstraints, indices: indices
    ).encode(to: encoder)
  }
}
