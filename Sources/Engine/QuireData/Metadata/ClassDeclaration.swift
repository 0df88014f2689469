/// What a model class declares, as its source has it.
struct ClassDeclaration {
  var properties: [PropertyDeclaration] = []
  var identifierPaths: [AnyKeyPath] = []
  var uniqueKeys: [[AnyKeyPath]] = []
  var indexes: [[AnyKeyPath]] = []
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
}

public struct _RelationshipShape {
  let destination: any PersistentModel.Type
  var isToMany: Bool = false
  var isOptional: Bool = false
}
