import QuireStore

/// A description of a persisted property.
public protocol SchemaProperty: Hashable {
  /// The property's name.
  var name: String { get }
  /// Its name in an earlier version, or its own if it has had no other.
  var originalName: String { get }
  /// Its Swift type.
  var valueType: any Any.Type { get }
  /// Whether it holds a value.
  var isAttribute: Bool { get }
  /// Whether it holds models.
  var isRelationship: Bool { get }
  /// Whether it is kept out of the store.
  var isTransient: Bool { get }
  /// Whether its type is optional.
  var isOptional: Bool { get }
  /// Whether it is a unique key by itself.
  var isUnique: Bool { get }
}

extension SchemaProperty {
  public var isRelationship: Bool { !isAttribute }
  public var isOptional: Bool { valueType is any AnyOptional.Type }

  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.name == rhs.name && lhs.valueType == rhs.valueType && lhs.isUnique == rhs.isUnique
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

extension Schema {
  /// A description of a property that holds a value.
  public final class Attribute: SchemaProperty {
    /// An option of `@Attribute`.
    public struct Option: Hashable, Sendable {
      private let name: String
      private(set) var transformer: (@Sendable () throws -> ValueTransformer)?

      private init(_ name: String = #function) { self.name = name }

      /// No two models have the same value; inserting a second updates the first.
      public static var unique: Option { Option() }
      /// The value is loaded when it is first read.
      public static var externalStorage: Option { Option() }
      /// The value is observed and not saved.
      public static var ephemeral: Option { Option() }
      /// The value is saved through `Codable`, as it would be anyway.
      public static var codable: Option { Option() }
      /// For history, which Linux lacks.
      public static var preserveValueOnDeletion: Option { Option() }
      /// For CloudKit, which Linux lacks.
      public static var allowsCloudEncryption: Option { Option() }
      /// For Spotlight, which Linux lacks.
      public static var spotlight: Option { Option() }

      /// The value is saved as the `Data` that a transformer makes of it.
      public static func transformable(by transformerType: ValueTransformer.Type) -> Option {
        var option: Option = Option("transformable \(transformerType)")
        option.transformer = { transformerType.init() }
        return option
      }

      /// The value is saved as the `Data` that a registered transformer makes of it.
      public static func transformable(by transformerName: String) -> Option {
        var option: Option = Option("transformable \(transformerName)")
        option.transformer = {
          guard let transformer = ValueTransformer(forName: NSValueTransformerName(transformerName))
          else {
            throw StoreError(
              .unsupportedValue, "No transformer is named '\(transformerName)'.",
              remedy: "Register it with ValueTransformer.setValueTransformer(_:forName:).")
          }
          return transformer
        }
        return option
      }

      public static func == (lhs: Option, rhs: Option) -> Bool { lhs.name == rhs.name }

      public func hash(into hasher: inout Hasher) { hasher.combine(name) }
    }

    public private(set) var name: String = ""
    public private(set) var originalName: String
    public private(set) var valueType: any Any.Type = Any.self
    /// The options of its `@Attribute`.
    public private(set) var options: [Option]
    /// The hash modifier, as given. Migration goes by the properties themselves.
    public private(set) var hashModifier: String?
    private var makeDefault: (() -> Any)?

    /// Takes the arguments of `@Attribute`.
    public init(_ options: Option..., originalName: String? = nil, hashModifier: String? = nil) {
      (self.options, self.originalName, self.hashModifier) = (
        options, originalName ?? "", hashModifier
      )
    }

    convenience init(_ property: Property) {
      let given: Attribute? = property.declaration.options as? Attribute
      self.init(
        originalName: property.originalName ?? property.name, hashModifier: given?.hashModifier)
      (name, valueType, options) = (
        property.name, property.declaration.valueType, given?.options ?? []
      )
      makeDefault = property.declaration.makeDefault
    }

    /// The declared default, evaluated anew.
    public var defaultValue: Any? { makeDefault.flatMap { unwrap($0()) } }
    /// Whether it is saved through a transformer.
    public var isTransformable: Bool { options.contains { $0.transformer != nil } }
    public var isAttribute: Bool { true }
    public var isTransient: Bool { options.contains(.ephemeral) }
    public var isUnique: Bool { options.contains(.unique) }
  }

  /// A description of a property that holds models.
  public final class Relationship: SchemaProperty {
    /// An option of `@Relationship`.
    public struct Option: Hashable, Sendable {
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
        property.keyPath, property.destination.name, property.inverse?.name
      )
      isToOneRelationship = !property.isToMany
    }

    public var isAttribute: Bool { false }
    public var isTransient: Bool { false }
    public var isUnique: Bool { options.contains(.unique) }
  }
}
