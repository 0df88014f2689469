import QuireStore

extension ModelContainer.Contents {
  /// Opens a store for each source. One without a schema takes the types that no other claims.
  package init(
    schema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)?,
    sources: [(schema: Schema?, source: any StoreSource)],
    configurations: [ModelConfiguration] = []
  ) throws {
    let log: StatementLog = StatementLog()
    let shares: [[_ModelType]] = try schema.divide(among: sources.map(\.schema))
    let requests: [OpenRequest] = try shares.map { share in
      try MigrationRoute(plan: migrationPlan, target: schema, share: share, log: log).request()
    }
    let opened: [any Store] = try zip(sources, requests).map { entry, request in
      do {
        return try entry.source.open(request)
      } catch let error as StoreError {
        throw SwiftDataError.loadIssueModelContainer.saying(error.description, cause: error)
      }
    }
    let stores: StoreCoordinator = try StoreCoordinator(
      schema: schema, opened: zip(opened, shares).map { ($0, $1) }, log: log,
      isInMemory: !configurations.isEmpty && configurations.allSatisfy(\.isStoredInMemoryOnly))
    self.init(stores: stores, migrationPlan: migrationPlan, configurations: configurations)
  }
}
