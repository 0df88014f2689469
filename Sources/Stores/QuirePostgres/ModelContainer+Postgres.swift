#if Postgres
  @_exported import QuireData

  @_exported import struct QuireStore.StoreError

  extension ModelContainer {
    /// Opens a store on a PostgreSQL server, and creates or migrates it as needed.
    ///
    /// - Throws: `loadIssueModelContainer`, with the address and the cause, if the store cannot be
    ///   opened or migrated. The store is then as it was.
    public convenience init(
      for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      configurations configuration: PostgresConfiguration
    ) throws {
      self.init(
        try Contents(
          schema: givenSchema, migrationPlan: migrationPlan,
          sources: [(nil, PostgresSource(configuration: configuration))]))
    }

    /// Opens a store on a PostgreSQL server for some model types.
    public convenience init(
      for forTypes: any PersistentModel.Type...,
      migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      configurations configuration: PostgresConfiguration
    ) throws {
      try self.init(
        for: Schema(forTypes), migrationPlan: migrationPlan, configurations: configuration)
    }

    /// The SQL that making this container would run, a statement to a line, without bound values.
    /// It is empty if there is nothing to migrate.
    ///
    /// It runs the migration, custom stages included, and rolls it back. So it changes nothing, but
    /// takes the same time and the same locks.
    ///
    /// - Throws: What making the container would.
    public static func pendingMigration(
      for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      configurations configuration: PostgresConfiguration
    ) throws -> String {
      do {
        _ = try Contents(
          schema: givenSchema, migrationPlan: migrationPlan,
          sources: [(nil, MigrationRehearsal(configuration: configuration))])
        preconditionFailure("A rehearsal opens no store.")
      } catch let transcript as MigrationRehearsal.Transcript {
        return transcript.text
      }
    }
  }
#endif
