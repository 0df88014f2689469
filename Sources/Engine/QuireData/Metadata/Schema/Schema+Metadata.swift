extension Schema {
  /// A description of one property or `#Unique` of a model class.
  public struct PropertyMetadata {
    // As on Apple platforms these are not public, and programs read them by label with a `Mirror`.
    let name: String
    let keypath: AnyKeyPath
    let defaultValue: Any?
    let metadata: (any SchemaProperty)?

    /// Makes a description.
    public init(
      name: String, keypath: AnyKeyPath, defaultValue: Any? = nil,
      metadata: (any SchemaProperty)? = nil
    ) {
      (self.name, self.keypath) = (name, keypath)
      (self.defaultValue, self.metadata) = (defaultValue, metadata)
    }
  }

  /// A description of a model's `#Unique`.
  public final class Unique<T: PersistentModel>: SchemaProperty {
    /// Each unique key's properties.
    public let constraints: [[PartialKeyPath<T>]]

    /// Takes the arguments of `#Unique`.
    public convenience init(_ constraints: [PartialKeyPath<T>]...) { self.init(all: constraints) }

    init(all constraints: [[PartialKeyPath<T>]]) { self.constraints = constraints }

    public var name: String { "SwiftData.Schema.Unique" }
    public var originalName: String { name }
    public var valueType: any Any.Type { T.self }
    public var isAttribute: Bool { false }
    public var isRelationship: Bool { false }
    public var isTransient: Bool { false }
    public var isUnique: Bool { true }
  }
}

extension PersistentModel {
  /// A description of each persisted property, and then of the class's `#Unique` if it has one.
  public static var schemaMetadata: [Schema.PropertyMetadata] {
    let properties: [Schema.PropertyMetadata] = _modelType.properties.map { property in
      Schema.PropertyMetadata(
        name: property.name, keypath: property.keyPath,
        defaultValue: property.declaration.makeDefault.flatMap { unwrap($0()) },
        metadata: property.declaration.options)
    }
    guard let keys = _modelType.compoundUniqueKeys as? [[PartialKeyPath<Self>]], !keys.isEmpty
    else { return properties }
    let unique: Schema.Unique<Self> = Schema.Unique(all: keys)
    return properties + [
      Schema.PropertyMetadata(name: unique.name, keypath: \Self.self, metadata: unique)
    ]
  }
}
