import QuireStore

/// Where a container keeps one model type.
final class Table {
  let type: _ModelType
  let store: any Store
  let storeIndex: Int
  /// The type's offset in its store's schema.
  let entity: Int
  let origin: PersistentIdentifier.Origin
  let uniqueKeys: [[Property]]

  init(_ type: _ModelType, store: any Store, storeIndex: Int, entity: Int) throws {
    self.type = type
    self.store = store
    self.storeIndex = storeIndex
    self.entity = entity
    origin = PersistentIdentifier.Origin(store: store.identifier.uuidString, entity: type.name)
    uniqueKeys = try type.declaredUniqueKeys.map(type.indexedProperties)
  }

  func identifier(_ key: Int64) -> PersistentIdentifier {
    PersistentIdentifier(origin, key: .stored(key))
  }
}
