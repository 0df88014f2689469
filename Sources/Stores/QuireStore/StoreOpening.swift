import Foundation

/// Something that can open a store: a file's URL, a server's address.
package protocol StoreSource: Sendable {
  /// Opens the store, creating or migrating it as needed, all or nothing.
  func open(_ request: OpenRequest) throws -> any Store
}

package struct OpenRequest {
  /// What a store remembers of the schema that it was last migrated to.
  package struct StoredSchema {
    package let fingerprint: String
    package let signature: String?

    package init(fingerprint: String, signature: String?) {
      self.fingerprint = fingerprint
      self.signature = signature
    }
  }

  package let schema: StoreSchema
  /// The stages that lead from what the store holds towards `schema`. Whatever they leave undone
  /// is migrated automatically.
  package let route: (StoredSchema, _ version: [Int]) throws -> [MigrationStep]
  package let log: StatementLog
  /// Tells the programmer of something that a migration has done, and that may not have been meant.
  package var notify: (String) -> Void = {
    try? FileHandle.standardError.write(contentsOf: Data("Quire: \($0)\n".utf8))
  }

  package init(
    schema: StoreSchema, log: StatementLog,
    route: @escaping (StoredSchema, [Int]) throws -> [MigrationStep]
  ) {
    self.schema = schema
    self.log = log
    self.route = route
  }
}

/// One step between two versions of a migration plan.
package struct MigrationStep {
  /// Gets a store whose transactions nest inside the migration's.
  package typealias Hook = (any Store) throws -> Void

  package let source: StoreSchema
  package let destination: StoreSchema
  /// A stage drops what `source` names and `destination` does not. Any other step is automatic.
  package var isStage: Bool = true
  /// Both are set for a custom stage, and neither for a lightweight one.
  package let willMigrate: Hook?
  package let didMigrate: Hook?

  package var isCustom: Bool { didMigrate != nil }

  package init(source: StoreSchema, destination: StoreSchema, willMigrate: Hook?, didMigrate: Hook?)
  {
    self.source = source
    self.destination = destination
    self.willMigrate = willMigrate
    self.didMigrate = didMigrate
  }
}
