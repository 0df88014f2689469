import QuireStore

/// A persisted property of a model class.
class Property: Hashable, CustomStringConvertible {
  struct Place {
    let owner: any PersistentModel.Type
    let ownerName: String
    let index: Int
    let offset: Int
  }

  final let declaration: PropertyDeclaration
  /// Its offset among the type's properties, which is also the store's name for it.
  final let index: Int
  /// Where its field lies in an instance.
  final let offset: Int
  final let slot: Int
  final let description: String
  /// Its column in a fetched row, or zero if a fetch leaves it out.
  final var column: Int = 0
  private let ownerClass: any PersistentModel.Type

  init(_ declaration: PropertyDeclaration, _ place: Place) {
    self.declaration = declaration
    index = place.index
    offset = place.offset
    slot = declaration.slot
    description = "\(place.ownerName).\(declaration.name)"
    ownerClass = place.owner
  }

  final var owner: _ModelType { ownerClass._modelType }
  final var name: String { declaration.name }
  final var keyPath: AnyKeyPath { declaration.keyPath }
  final var isUnique: Bool { declaration.options?.isUnique ?? false }
  final var originalName: String? {
    declaration.options.flatMap { $0.originalName.isEmpty ? nil : $0.originalName }
  }

  /// The type of its column.
  var valueType: ValueType { .integer }

  static func == (lhs: Property, rhs: Property) -> Bool { lhs === rhs }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

final class AttributeProperty: Property {
  let codec: ValueCodec
  /// Nil unless it is a variable of a common type, stored as that type.
  let scalar: CommonScalar?
  let isConstant: Bool
  let isEphemeral: Bool
  /// Whether it stays in the store until it is first read.
  let isLazy: Bool
  /// Whether its column holds what a predicate or a sort sees.
  let isQueryable: Bool

  override init(_ declaration: PropertyDeclaration, _ place: Place) {
    let options: [Schema.Attribute.Option] =
      (declaration.options as? Schema.Attribute)?.options ?? []
    codec =
      options.lazy.compactMap(\.transformer).first.map {
        ValueCodec.transforming(declaration.valueType, by: $0)
      }
      ?? ValueCodec.codec(for: declaration.valueType) ?? ValueCodec.refusing(declaration.valueType)
    isConstant = declaration.isConstant
    isEphemeral = options.contains(.ephemeral) && !isConstant
    isQueryable = !isEphemeral && options.allSatisfy { $0.transformer == nil }
    scalar = codec.isScalar && !isConstant ? CommonScalar(declaration.valueType) : nil
    // A read cannot throw, so it needs something to return should the load fail.
    isLazy =
      options.contains(.externalStorage) && !isConstant && !isEphemeral
      && (codec.isOptional || declaration.makeDefault != nil
        || (codec.isScalar && codec.placeholder() != nil))
    super.init(declaration, place)
  }

  override var valueType: ValueType { codec.type }

  func load(from row: any StoreRow, into field: UnsafeMutableRawPointer) throws {
    try decode(column == 0 ? .null : row.value(at: column, as: codec.type), into: field)
  }

  /// A required attribute can be null in a row that a build without it wrote.
  func decode(_ value: StoreValue, into field: UnsafeMutableRawPointer) throws {
    do {
      if value.isNull, !codec.isOptional { return try assignDefault(to: field) }
      try codec.decodeIntoField(value, field)
    } catch {
      throw undecodable(error)
    }
  }

  func assignDefault(to field: UnsafeMutableRawPointer) throws {
    if let assign = declaration.assignDefault { return assign(field) }
    try codec.decodeIntoField(codec.isOptional ? .null : codec.placeholder() ?? .null, field)
  }

  private func undecodable(_ error: any Error) -> StoreError {
    StoreError(
      .corrupt, "A stored value of \(self) is not a valid \(declaration.valueType) (\(error)).",
      remedy:
        "Make the type decode what it once encoded, or convert the values in a migration stage.")
  }
}
