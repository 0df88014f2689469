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

  /// A description of a model's `#Index`.
  public final class Index<T: PersistentModel>: SchemaProperty {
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

    /// Each index's kind and properties.
    public let indices: [Types<T>]

    /// Takes the arguments of `#Index`.
    public init(_ indices: Types<T>...) { self.indices = indices }

    /// Takes the properties of some ordinary indexes.
    public init(_ binaryIndices: [PartialKeyPath<T>]...) {
      indices = binaryIndices.map(Types.binary)
    }

    public var name: String { "SwiftData.Schema.Index" }
    public var originalName: String { name }
    public var valueType: any Any.Type { T.self }
    public var isAttribute: Bool { false }
    public var isRelationship: Bool { false }
    public var isTransient: Bool { false }
    public var isUnique: Bool { false }
  }
}

extension PersistentModel {
  /// A description of each persisted property, inherited or not, and then of any `#Unique`.
  public static var schemaMetadata: [Schema.PropertyMetadata] {
    let properties: [Schema.PropertyMetadata] = _modelType.properties.map { property in
      Schema.PropertyMetadata(
        name: property.name, keypath: _modelType.keyPaths[property.index],
        defaultValue: property.declaration.makeDefault.flatMap { unwrap($0()) },
        metadata: property.declaration.options)
    }
    let keys: [[PartialKeyPath<Self>]] = _modelType.ancestry.flatMap(\.compoundUniqueKeys).map {
      key in
      key.compactMap { _modelType.ownKeyPath(for: $0) as? PartialKeyPath<Self> }
    }
    if keys.isEmpty { return properties }
    let unique: Schema.Unique<Self> = Schema.Unique(all: keys)
    return properties + [
      Schema.PropertyMetadata(name: unique.name, keypath: \Self.self, metadata: unique)
    ]
  }
}
