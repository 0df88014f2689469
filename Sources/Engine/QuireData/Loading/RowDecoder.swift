import QuireStore

/// Turns rows into models, through the identity map.
struct RowDecoder {
  let tracker: ChangeTracker

  /// Their required links are left for the caller to load.
  func models<Model: AnyObject>(for query: StoreQuery, in table: Table) throws -> [Model] {
    let registry: EntityRegistry = tracker.registry(of: table.type)
    let subclassRow: SubclassRow? = SubclassRow(in: table)
    var retained: [Unmanaged<AnyObject>] = []
    let outcome: Result<Void, any Error> = Result {
      try tracker.session.read(table) { reader in
        try registry.loading {
          try reader.fetch(query, properties: table.hierarchy.loadedProperties) {
            retained.append(.passRetained(try model(for: $0, through: subclassRow, in: registry)))
          }
        }
      }
    }
    // Moving the references spares a retain and a release of each, long after it has left the cache.
    let models: [Model] = [Model](takingRetained: retained)
    tracker.session.retainWhileWriting(models)
    try outcome.get()
    return models
  }

  @inline(__always)
  func model(
    for row: any StoreRow, through subclassRow: SubclassRow?, in registry: EntityRegistry
  )
    throws -> AnyObject
  {
    let key: RowKey = .stored(try row.key())
    if let known = registry.object(for: key) { return known }
    guard let subclassRow else { return try makeModel(registry.type, key, from: row, in: registry) }
    return try makeModel(subclassRow.show(row), key, from: subclassRow, in: registry)
  }

  @inline(__always)
  private func makeModel(
    _ type: _ModelType, _ key: RowKey, from row: any StoreRow, in registry: EntityRegistry
  ) throws -> AnyObject {
    let record: Record
    do {
      record = try Record(type, from: row)
    } catch is UnreadableValue {
      return try salvage(row, as: type, in: registry)
    }
    record.state.lifecycle.load(key, into: tracker)
    registry.add(record)
    return record.object
  }

  /// Loads a row with nil or the default in place of each value that does not decode.
  private func salvage(_ row: any StoreRow, as type: _ModelType, in registry: EntityRegistry) throws
    -> AnyObject
  {
    var values: [StoreValue] = try type.loadedProperties.enumerated().map {
      try row.value(at: $0 + 1, as: type.properties[$1].valueType)
    }
    var failures: [(stored: StoreValue, error: UnreadableValue)] = []
    while true {
      do {
        let record: Record = try Record(type, values: values)
        record.state.lifecycle.load(.stored(try row.key()), into: tracker)
        registry.add(record)
        for (stored, error) in failures { record[error.attribute].noteUnreadable(stored, error) }
        return record.object
      } catch let error as UnreadableValue {
        let attribute: AttributeProperty = error.attribute
        guard attribute.hasFallback, !values[attribute.column - 1].isNull else {
          throw error.storeError(inRow: try row.key())
        }
        failures.append((exchange(&values[attribute.column - 1], with: .null), error))
      }
    }
  }

  /// Stands for a row that has been deleted and was not in memory. It has its type's defaults.
  func placeholder(for key: RowKey, of type: _ModelType) throws -> Record {
    let record: Record = try Record(type, values: type.loadedProperties.map { _ in .null })
    record.state.lifecycle.load(key, into: tracker)
    record.state.lifecycle.commitDeletion()
    record.watchDeletedReads()
    return record
  }
}
