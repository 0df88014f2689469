import QuireStore
import Synchronization

/// A persisted property of a model class.
class Property: Hashable, CustomStringConvertible {
  struct Place {
    let owner: any PersistentModel.Type
    let ownerName: String
    let index: Int
    let offset: Int
    let slot: Int
    let isInRoot: Bool
  }

  final let declaration: PropertyDeclaration
  /// Its offset among the properties of any class that has it.
  final let index: Int
  /// Whether it is declared in a class that inherits from no other, so that every row has it.
  final let isInRoot: Bool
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
    (slot, isInRoot) = (place.slot, place.isInRoot)
    description = "\(place.ownerName).\(declaration.name)"
    ownerClass = place.owner
  }

  final var declaringType: _ModelType { ownerClass._modelType }
  /// The root of that class, which stands for its table.
  final var owner: _ModelType { declaringType.root }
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
  let isPreserved: Bool
  /// Whether it stays in the store until it is first read.
  let isLazy: Bool
  /// Whether its column holds what a predicate or a sort sees.
  let isQueryable: Bool
  /// Set once any context has met a stored value that does not decode, which spares the rest a look.
  private let hasUnreadableValue: Atomic<Bool> = Atomic(false)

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
    isPreserved = options.contains(.preserveValueOnDeletion)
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

  @inline(__always)
  var mayBeUnreadable: Bool { hasUnreadableValue.load(ordering: .relaxed) }

  func noteUnreadableValue() { hasUnreadableValue.store(true, ordering: .relaxed) }

  /// Whether it has something to read as when its stored value does not decode.
  var hasFallback: Bool { codec.isOptional || declaration.makeDefault != nil }

  /// A required attribute can be null in a row that a build without it wrote.
  func decode(_ value: StoreValue, into field: UnsafeMutableRawPointer) throws(UnreadableValue) {
    do {
      if value.isNull, !codec.isOptional { return try assignDefault(to: field) }
      try completing(value) { try codec.decodeIntoField($0, field) }
    } catch {
      throw UnreadableValue(attribute: self, cause: error)
    }
  }

  func decodeAny(_ value: StoreValue) throws -> Any { try completing(value, codec.decodeAny) }

  /// Its value in a row, where that is of the attribute's own type.
  func value<Value>(in row: any StoreRow) throws -> Value {
    var value: Value? = nil
    try withUnsafeMutablePointer(to: &value) { try load(from: row, into: $0) }
    return value.unsafelyUnwrapped
  }

  /// The stored form of the declared default, if there is one.
  var storedDefault: StoreValue? { try? declaration.makeDefault.map { try codec.encodeAny($0()) } }

  func assignDefault(to field: UnsafeMutableRawPointer) throws {
    if let assign = declaration.assignDefault { return assign(field) }
    try codec.decodeIntoField(codec.isOptional ? .null : codec.placeholder() ?? .null, field)
  }

  /// A stored value as this build would store it. Another may have used other bytes.
  func normalized(_ value: StoreValue) throws -> StoreValue {
    try completing(value, codec.readBack)
  }

  /// Whether a stored value is the one that was read. A default may differ each time, so the members
  /// that it lacks are taken from what was read.
  func isUnchanged(_ stored: StoreValue, since read: StoreValue) -> Bool {
    (try? completing(stored, from: read, codec.readBack))?.isIdentical(to: read) == true
  }

  /// Decodes a value, with any members that it lacks taken from `model`, or else from the default.
  private func completing<Result>(
    _ value: StoreValue, from model: StoreValue? = nil, _ decode: (StoreValue) throws -> Result
  )
    throws -> Result
  {
    do {
      return try decode(value)
    } catch let error as DecodingError {
      guard case .keyNotFound(let key, let context) = error, let json = value.text,
        let source = (model ?? storedDefault)?.text,
        let fuller = JSONMembers.copying(
          (context.codingPath + [key]).map(\.stringValue), from: source, into: json)
      else { throw error }
      return try completing(.text(fuller), from: model, decode)
    }
  }
}

/// A stored value that its attribute's type cannot decode.
struct UnreadableValue: Error {
  nonisolated(unsafe) let attribute: AttributeProperty
  let cause: any Error

  /// What the program is told.
  func storeError(inRow key: Int64) -> StoreError {
    StoreError(
      .corrupt,
      "The stored value of \(attribute) in row \(key) is not a valid \(attribute.declaration.valueType) (\(cause)).",
      remedy: attribute.hasFallback
        ? "Make the type decode what it once encoded, or assign another value."
        : "Make the type decode what it once encoded, or give the property a default.")
  }
}
