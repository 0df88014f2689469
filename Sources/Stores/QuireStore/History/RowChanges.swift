/// What a transaction did to some rows of one entity.
package struct RowChanges: Sendable {
  package enum Kind: String, Codable, Sendable {
    case insert, update, delete
  }

  /// A transaction with more changes than this is grouped by kind, since its order would take more
  /// room than all else in its record.
  package static let mostInOrder: Int = 1000

  package let kind: Kind
  package let entity: Int
  package var keys: KeyRuns
  /// Those that an update has changed, or that a deletion has preserved.
  package var properties: [Int]
  /// The rows' class. The store fills this in, as it does the next.
  package var classNumber: Int = 0
  /// For each deleted row, the values of `properties`.
  package var tombstones: [[StoreValue]] = []

  package init(_ kind: Kind, in entity: Int, keys: KeyRuns, properties: [Int] = []) {
    self.kind = kind
    self.entity = entity
    self.keys = keys
    self.properties = properties
  }
}
