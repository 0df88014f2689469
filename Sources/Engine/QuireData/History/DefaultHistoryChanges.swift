import QuireStore

// As on Apple platforms, these have `==` and `hash(into:)` without the conformances.

/// The insertion of a model into a SQLite or PostgreSQL store.
public struct DefaultHistoryInsert<Model: PersistentModel>: HistoryInsert {
  public let changeIdentifier: Int64
  public let transactionIdentifier: Int64
  public let changedPersistentIdentifier: PersistentIdentifier

  /// Whether both are the same change.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    (lhs.changeIdentifier, lhs.changedPersistentIdentifier) == (
      rhs.changeIdentifier, rhs.changedPersistentIdentifier
    )
  }

  /// Hashes its identifier.
  public func hash(into hasher: inout Hasher) { hasher.combine(changeIdentifier) }
}

/// A change of a model in a SQLite or PostgreSQL store.
public struct DefaultHistoryUpdate<Model: PersistentModel>: HistoryUpdate {
  public let changeIdentifier: Int64
  public let transactionIdentifier: Int64
  public let changedPersistentIdentifier: PersistentIdentifier
  public let updatedAttributes: [any PartialKeyPath<Model> & Sendable]

  /// Whether both are the same change.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    (lhs.changeIdentifier, lhs.changedPersistentIdentifier) == (
      rhs.changeIdentifier, rhs.changedPersistentIdentifier
    )
  }

  /// Hashes its identifier.
  public func hash(into hasher: inout Hasher) { hasher.combine(changeIdentifier) }
}

/// The deletion of a model from a SQLite or PostgreSQL store.
public struct DefaultHistoryDelete<Model: PersistentModel>: HistoryDelete {
  public let changeIdentifier: Int64
  public let transactionIdentifier: Int64
  public let changedPersistentIdentifier: PersistentIdentifier
  public let tombstone: HistoryTombstone<Model>

  /// Whether both are the same change.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    (lhs.changeIdentifier, lhs.changedPersistentIdentifier) == (
      rhs.changeIdentifier, rhs.changedPersistentIdentifier
    )
  }

  /// Hashes its identifier.
  public func hash(into hasher: inout Hasher) { hasher.combine(changeIdentifier) }
}

extension HistoryChange {
  /// A change's identifier is its transaction's, followed by this many bits for its offset.
  private static let offsetBits: Int64 = 26

  /// A change for each row.
  static func expand(_ groups: [(table: Table, changes: RowChanges)], of transaction: Int64)
    -> [HistoryChange]
  {
    var all: [HistoryChange] = []
    func add<Model: PersistentModel>(_ changes: RowChanges, in table: Table, as _: Model.Type) {
      let type: _ModelType = Model._modelType
      let properties: [(offset: Int, element: Property)] = changes.properties
        .map { table.hierarchy.properties[$0] }.enumerated().filter { type.has($1) }
      let keyPaths: [any PartialKeyPath<Model> & Sendable] = properties.map {
        unsafeBitCast(type.keyPaths[$1.index], to: (any PartialKeyPath<Model> & Sendable).self)
      }
      for (rank, key) in changes.keys.enumerated() {
        let number: Int64 = transaction &<< offsetBits &+ Int64(all.count)
        let row: PersistentIdentifier = table.identifier(key, classNumber: changes.classNumber)
        switch changes.kind {
        case .insert:
          all.append(
            .insert(
              DefaultHistoryInsert<Model>(
                changeIdentifier: number, transactionIdentifier: transaction,
                changedPersistentIdentifier: row)))
        case .update:
          all.append(
            .update(
              DefaultHistoryUpdate<Model>(
                changeIdentifier: number, transactionIdentifier: transaction,
                changedPersistentIdentifier: row, updatedAttributes: keyPaths)))
        case .delete:
          let values: [HistoryTombstone<Model>.Preserved] = properties.compactMap {
            offset, property in
            (property as? AttributeProperty).map { ($0, changes.tombstones[rank][offset]) }
          }
          all.append(
            .delete(
              DefaultHistoryDelete<Model>(
                changeIdentifier: number, transactionIdentifier: transaction,
                changedPersistentIdentifier: row, tombstone: HistoryTombstone(values))))
        }
      }
    }
    for (table, changes) in groups {
      add(changes, in: table, as: table.hierarchy.classes[changes.classNumber].modelClass)
    }
    return all
  }
}
