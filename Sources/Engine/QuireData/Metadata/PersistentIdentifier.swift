/// Names a model across contexts, containers and runs. A store never gives it to another model.
public struct PersistentIdentifier: Hashable, Identifiable, Comparable, Sendable {
  /// The identity of an identifier.
  public struct ID: Hashable, Sendable {
    let origin: Origin
    let key: RowKey

    public static func == (lhs: ID, rhs: ID) -> Bool {
      lhs.key == rhs.key
        && (lhs.origin === rhs.origin
          || (lhs.origin.entity == rhs.origin.entity && lhs.origin.store == rhs.origin.store))
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(key.rawValue) }
  }

  /// Shared by an entity's identifiers, which keeps them to two words.
  final class Origin: Sendable {
    let store: String?
    let entity: String

    init(store: String?, entity: String) {
      self.store = store
      self.entity = entity
    }
  }

  /// The identity of this identifier.
  public let id: ID

  /// The name of the model's type.
  public var entityName: String { id.origin.entity }

  /// The store's UUID, or nil while the identifier is temporary.
  public var storeIdentifier: String? { id.origin.store }

  /// Whether the model had not been saved when it gave this identifier.
  public var isTemporary: Bool { storeIdentifier == nil }

  init(_ origin: Origin, key: RowKey) {
    id = ID(origin: origin, key: key)
  }

  /// The identifier of a row. Its primary key is the integer in its `quire_id` column.
  public static func identifier<Key: Comparable & CustomStringConvertible & Codable & Hashable>(
    for storeIdentifier: String, entityName: String, primaryKey: Key
  ) throws -> PersistentIdentifier {
    guard let key = Int64(primaryKey.description).map(RowKey.init), key.stored != nil else {
      throw SwiftDataError.modelValidationFailure.saying(
        "A primary key of \(entityName) must be a positive integer. Pass the row's quire_id.")
    }
    return PersistentIdentifier(Origin(store: storeIdentifier, entity: entityName), key: key)
  }

  public static func < (lhs: PersistentIdentifier, rhs: PersistentIdentifier) -> Bool {
    (lhs.storeIdentifier ?? "", lhs.entityName, lhs.id.key.rawValue)
      < (rhs.storeIdentifier ?? "", rhs.entityName, rhs.id.key.rawValue)
  }
}

extension PersistentIdentifier: Codable {
  private enum CodingKeys: CodingKey {
    case store, entity, key
  }

  public init(from decoder: any Decoder) throws {
    let fields: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    let origin: Origin = try Origin(
      store: fields.decodeIfPresent(String.self, forKey: .store),
      entity: fields.decode(String.self, forKey: .entity))
    self.init(origin, key: RowKey(rawValue: try fields.decode(Int64.self, forKey: .key)))
  }

  public func encode(to encoder: any Encoder) throws {
    var fields: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try fields.encodeIfPresent(storeIdentifier, forKey: .store)
    try fields.encode(entityName, forKey: .entity)
    try fields.encode(id.key.rawValue, forKey: .key)
  }
}

extension PersistentIdentifier: CustomStringConvertible {
  public var description: String {
    "\(storeIdentifier ?? "temporary")/\(entityName)/\(id.key.rawValue)"
  }
}
