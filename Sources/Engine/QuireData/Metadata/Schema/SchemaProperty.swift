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
