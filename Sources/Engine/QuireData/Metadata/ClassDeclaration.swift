import QuireStore

/// What a model class declares, as its source has it.
struct ClassDeclaration {
  var properties: [PropertyDeclaration] = []
  var identifierPaths: [AnyKeyPath] = []
  var uniqueKeys: [[AnyKeyPath]] = []
  var indexes: [[AnyKeyPath]] = []
  /// In a subclass, a key path from it to each property, the inherited ones first.
  var allKeyPaths: [AnyKeyPath]?
  /// Whether its variables have their defaults even while it is being loaded.
  var evaluatesDefaults: Bool = false
}

struct PropertyDeclaration {
  let slot: Int
  let name: String
  let keyPath: AnyKeyPath
  let valueType: Any.Type
  let options: (any SchemaProperty)?
  let rawValuePath: AnyKeyPath?
  let makeDefault: (() -> Any)?
  /// Puts a new default in an attribute's field.
  let assignDefault: ((UnsafeMutableRawPointer) -> Void)?
  /// Nil for an attribute.
  let shape: _RelationshipShape?
  var isConstant: Bool = false
  /// For a constant with an initial value, which no initialiser may assign: puts the row's in its field.
  var loadConstant: ((any StoreRow, AttributeProperty, UnsafeMutableRawPointer) throws -> Void)?
}

public struct _RelationshipShape {
  let destination: any PersistentModel.Type
  var isToMany: Bool = false
  var isOptional: Bool = false
}
