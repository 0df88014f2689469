import QuireStore

extension Schema {
  /// A description of a property that holds a value.
  public class Attribute: SchemaProperty, Codable, @unchecked Sendable {
    /// An option of `@Attribute`.
    public struct Option: Codable, Hashable, Sendable {
      private enum CodingKeys: CodingKey {
        case name
      }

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
      /// The history keeps the value when its model is deleted.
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

      var isTransformable: Bool { name.hasPrefix("transformable") }

      public static func == (lhs: Option, rhs: Option) -> Bool { lhs.name == rhs.name }

      public func hash(into hasher: inout Hasher) { hasher.combine(name) }
    }

    private enum CodingKeys: CodingKey {
      case name, originalName, valueType, options, hashModifier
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

    /// Describes an attribute by hand.
    public init(
      name: String, originalName: String? = nil, options: [Option] = [], valueType: any Any.Type,
      defaultValue: Any? = nil, hashModifier: String? = nil
    ) {
      (self.name, self.originalName, self.options) = (name, originalName ?? name, options)
      (self.valueType, self.hashModifier) = (valueType, hashModifier)
      makeDefault = defaultValue.map { value in { value } }
    }

    /// The default value is left out.
    public required init(from decoder: any Decoder) throws {
      let fields: KeyedDecodingContainer<CodingKeys> = try decoder.container(
        keyedBy: CodingKeys.self)
      name = try fields.decode(String.self, forKey: .name)
      originalName = try fields.decode(String.self, forKey: .originalName)
      valueType = try fields.decode(TypeName.self, forKey: .valueType).type
      options = try fields.decode([Option].self, forKey: .options)
      hashModifier = try fields.decodeIfPresent(String.self, forKey: .hashModifier)
    }

    public func encode(to encoder: any Encoder) throws {
      var fields: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
      try fields.encode(name, forKey: .name)
      try fields.encode(originalName, forKey: .originalName)
      try fields.encode(TypeName(valueType), forKey: .valueType)
      try fields.encode(options, forKey: .options)
      try fields.encodeIfPresent(hashModifier, forKey: .hashModifier)
    }

    static func describing(_ property: Property) -> Attribute {
      let given: Attribute? = property.declaration.options as? Attribute
      let attribute: Attribute = make(
        name: property.name, valueType: property.declaration.valueType,
        options: given?.options ?? [])
      (attribute.originalName, attribute.hashModifier) = (
        property.originalName ?? property.name, given?.hashModifier
      )
      attribute.makeDefault = property.declaration.makeDefault
      return attribute
    }

    fileprivate static func make(name: String, valueType: Any.Type, options: [Option] = [])
      -> Attribute
    {
      let type: Any.Type = ValueCodec.innermost(valueType)
      let isComposite: Bool =
        TypeKind.isStruct(type) && !(type is any Sequence.Type) && !options.contains(.codable)
        && !options.contains(where: \.isTransformable) && ValueCodec.codec(for: type)?.type == .json
      return isComposite
        ? CompositeAttribute(name: name, options: options, valueType: valueType)
        : Attribute(name: name, options: options, valueType: valueType)
    }

    /// The declared default, evaluated anew.
    public var defaultValue: Any? { makeDefault.flatMap { unwrap($0()) } }
    /// Whether it is saved through a transformer.
    public var isTransformable: Bool { options.contains(where: \.isTransformable) }
    /// Whether it is marked `.codable`.
    public var isCodable: Bool { options.contains(.codable) }
    public var isAttribute: Bool { true }
    public var isTransient: Bool { options.contains(.ephemeral) }
    public var isUnique: Bool { options.contains(.unique) }
  }

  /// A description of an attribute that holds a struct. The struct is stored whole, as JSON.
  public final class CompositeAttribute: Attribute, @unchecked Sendable {
    /// A description of each of the struct's stored properties.
    public var properties: [Attribute] {
      FieldLayout(of: ValueCodec.innermost(valueType)).fields.map {
        Self.make(name: $0.name, valueType: $0.type)
      }
    }
  }
}
