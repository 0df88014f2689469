#if Postgres
  import Foundation
  import QuireSQL
  import QuireSQLite
  import QuireStore

  /// A store on a PostgreSQL server.
  package struct PostgresSource: StoreSource {
    private let configuration: PostgresConfiguration

    package init(configuration: PostgresConfiguration) { self.configuration = configuration }

    package func open(_ request: OpenRequest) throws -> any Store {
      let database: PostgresDatabase = try PostgresDatabase(configuration, log: request.log)
      // Opening writes only if there is something to migrate.
      if !configuration.migrates {
        database.refusal = StoreError(
          .migrationRefused, "The store needs a migration, and was opened with migrates: false.",
          remedy: "See it with ModelContainer.pendingMigration, and run it with migrates: true.")
      }
      defer { database.refusal = configuration.allowsSave ? nil : .savingNotAllowed }
      return try SQLStore(
        database: database, request: request,
        migrates: configuration.allowsSave || !configuration.migrates)
    }
  }

  extension SQLiteSource {
    /// The database of a SQLite store, whatever its models.
    static func database(at url: URL, creating: Bool) throws -> any SQLDatabase {
      let request: OpenRequest = OpenRequest(
        schema: StoreSchema(entities: [], version: []), log: StatementLog(), route: { _, _ in [] })
      let store: any Store = try SQLiteSource(url: url, allowsSave: creating, isPrivate: true)
        .open(request)
      return unsafeDowncast(store, to: SQLStore.self).database
    }
  }
#endif
