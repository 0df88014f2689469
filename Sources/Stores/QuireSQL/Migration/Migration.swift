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
    if let stage = try DueSteps(of: header.catalog, for: request).steps.first(where: \.isCustom) {
      throw StoreError(
        .migrationRefused, "The store has yet to pass the custom stage to \(stage.versionName).",
        remedy: "Open it once with saving allowed.")
    }
    return header
  }

  func run() throws -> StoreHeader {
    // Most openings change nothing, and should not wait for a writer.
    let found: StoreHeader? = try database.read {
      try StoreHeader.read(from: $0, dialect: database.dialect)
    }
    let rehearsed: Catalog? = try found.flatMap(rehearse)
    if let found, found.isOfPresentFormat, rehearsed == found.catalog { return found }
    var hasBegun: Bool = false
    do {
      let (header, notices): (StoreHeader, [String]) = try database.write { connection in
        hasBegun = true
        return try migrate(on: connection)
      }
      notices.forEach(request.notify)
      return header
    } catch let error as StoreError
      where error.code == .readOnly || (error.code == .migrationRefused && !hasBegun)
    {
      // A store that may not be written can do without a history, and a record of this build.
      guard let found, var rehearsed, (try? found.layout(of: request.schema)) != nil else {
        throw error
      }
      rehearsed.lineage = found.catalog.lineage
      guard rehearsed == found.catalog else { throw error }
      return found
    }
  }

  /// Migrates inside the transaction that `connection` is in.
  package func apply(on connection: any SQLConnection) throws {
    try migrate(on: connection).notices.forEach(request.notify)
  }

  /// The catalog that a migration would leave, or nil if only running it can tell.
  private func rehearse(_ header: StoreHeader) throws -> Catalog? {
    guard try DueSteps(of: header.catalog, for: request).steps.isEmpty else { return nil }
    return try? SchemaChange(header.catalog, to: request.schema, editor: nil).apply()
  }

  private func migrate(on connection: any SQLConnection) throws -> (
    header: StoreHeader, notices: [String]
  ) {
    let dialect: any SQLDialect = database.dialect
    var header: StoreHeader =
      try StoreHeader.read(from: connection, dialect: dialect)
      ?? StoreHeader.create(in: connection, dialect: dialect)
    // Another process may have done the work while this one waited for its turn.
    if try header.isOfPresentFormat && rehearse(header) == header.catalog { return (header, []) }

    var notices: [String] = []
    @discardableResult
    func change(
      to schema: StoreSchema, as role: PropertyMatcher.Role, by step: MigrationStep? = nil
    )
      throws -> SchemaChange
    {
      let change: SchemaChange = SchemaChange(
        header.catalog, to: schema, role: role, step: step,
        editor: TableEditor(connection: connection, dialect: dialect))
      header.catalog = try change.apply()
      notices += change.notices
      try header.write(to: connection, dialect: dialect)
      return change
    }
    func call(_ hook: MigrationStep.Hook?, with schema: StoreSchema) throws {
      let nested: NestedDatabase = NestedDatabase(connection, of: database)
      defer { nested.close() }
      try hook?(SQLStore(database: nested, schema: schema, header: header, sequence: 0))
    }

    let due: DueSteps = try DueSteps(of: header.catalog, for: request)
    let steps: [MigrationStep] = due.steps
    if let last = steps.last(where: \.isStage) {
      try database.keepCopy(named: "before-\(last.versionName)", of: connection)
    }
    notices += due.late.filter(\.isCustom).map {
      "The custom stage to \($0.versionName) has run late, because a program without the migration "
        + "plan opened the store first. Give the plan to every program that shares it."
    }
    // The route knows the store by its shape, whatever number it bears.
    header.catalog.version = steps.first?.source.version ?? header.catalog.version
    for step in steps {
      do {
        try change(to: step.source, as: .source)
      } catch let error as StoreError where error.code == .migrationRefused && !due.late.isEmpty {
        throw StoreError(
          error.code,
          "The stage to \(step.versionName) has not run, and a program without the migration plan has "
            + "since stored what its first version cannot hold: \(error.problem)",
          remedy: "Correct those rows with that program, or make the stage lightweight.")
      }
      try call(step.willMigrate, with: step.source)
      let done: SchemaChange = try change(
        to: step.destination, as: .destination, by: step.isStage ? step : nil)
      try call(step.didMigrate, with: step.destination)
      try done.subclassChange.checkArrival(of: done.movedClasses, in: header.catalog)
    }
    try change(to: request.schema, as: steps.isEmpty ? .program : .destination)
    _ = try HistoryTable(
      connection: connection, layout: header.layout(of: request.schema), dialect: dialect
    ).append(nil, origin: UUID().uuidString)
    return (header, notices)
  }
}

extension MigrationStep {
  /// The version that it reaches.
  fileprivate var versionName: String {
    destination.version.map(String.init).joined(separator: ".")
  }
}
