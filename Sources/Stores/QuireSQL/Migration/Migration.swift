import Foundation
import QuireStore

/// Brings a database to a schema in one transaction: the plan's stages, then what they left.
package struct Migration {
  private let database: any SQLDatabase
  private let request: OpenRequest

  package init(database: any SQLDatabase, request: OpenRequest) {
    self.database = database
    self.request = request
  }

  /// The header of a store that must fit as it is.
  func check() throws -> StoreHeader {
    guard
      let header = try database.read({ try StoreHeader.read(from: $0, dialect: database.dialect) })
    else {
      throw StoreError(
        .notAStore, "There is no store here yet.", remedy: "Open it once with saving allowed.")
    }
    return header
  }

  func run() throws -> StoreHeader {
    // Most openings change nothing, and should not wait for a writer.
    let found: StoreHeader? = try database.read { connection in
      try StoreHeader.read(from: connection, dialect: database.dialect).flatMap {
        try isCurrent($0) ? $0 : nil
      }
    }
    return try found ?? database.write(migrate)
  }

  /// Migrates inside the transaction that `connection` is in.
  package func apply(on connection: any SQLConnection) throws {
    _ = try migrate(on: connection)
  }

  private func isCurrent(_ header: StoreHeader) throws -> Bool {
    guard try steps(from: header.catalog).isEmpty else { return false }
    let rehearsal: SchemaChange = SchemaChange(
      header.catalog, to: request.schema, step: nil, editor: nil)
    return (try? rehearsal.apply()) == header.catalog
  }

  private func steps(from catalog: Catalog) throws -> [MigrationStep] {
    catalog.version.isEmpty ? [] : try request.route(catalog.fingerprint, catalog.version)
  }

  private func migrate(on connection: any SQLConnection) throws -> StoreHeader {
    let dialect: any SQLDialect = database.dialect
    var header: StoreHeader =
      try StoreHeader.read(from: connection, dialect: dialect)
      ?? StoreHeader.create(in: connection, dialect: dialect)
    // Another process may have done the work while this one waited for its turn.
    if try isCurrent(header) { return header }

    func change(to schema: StoreSchema, by step: MigrationStep? = nil) throws {
      let editor: TableEditor = TableEditor(connection: connection, dialect: dialect)
      header.catalog = try SchemaChange(header.catalog, to: schema, step: step, editor: editor)
        .apply()
      try header.write(to: connection, dialect: dialect)
    }
    func call(_ hook: MigrationStep.Hook?, with schema: StoreSchema) throws {
      let nested: NestedDatabase = NestedDatabase(connection, of: database)
      defer { nested.close() }
      try hook?(SQLStore(database: nested, schema: schema, header: header, sequence: 0))
    }

    let steps: [MigrationStep] = try steps(from: header.catalog)
    if let last = steps.last(where: \.isStage) {
      let version: String = last.destination.version.map(String.init).joined(separator: ".")
      try database.keepCopy(named: "before-\(version)", of: connection)
    }
    // The route knows the store by its shape, whatever number it bears.
    header.catalog.version = steps.first?.source.version ?? header.catalog.version
    for step in steps {
      try change(to: step.source)
      try call(step.willMigrate, with: step.source)
      try change(to: step.destination, by: step.isStage ? step : nil)
      try call(step.didMigrate, with: step.destination)
    }
    try change(to: request.schema)
    let feed: ChangeFeed = ChangeFeed(schema: request.schema, dialect: dialect, startingAfter: 0)
    _ = try feed.append(.everything, on: connection)
    return header
  }
}
