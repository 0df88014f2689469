#if Postgres
  import QuireSQL
  import QuireStore

  /// A source that never opens: it runs the migration, rolls it back, and throws what it saw.
  struct MigrationRehearsal: StoreSource {
    struct Transcript: Error {
      let text: String
    }

    private final class Recorder: SQLConnection {
      let connection: any SQLConnection
      var runs: [(sql: String, count: Int)] = []

      init(_ connection: any SQLConnection) { self.connection = connection }

      func execute(_ sql: String, _ parameters: [StoreValue]) throws {
        if runs.last?.sql == sql { runs[runs.count - 1].count += 1 } else { runs.append((sql, 1)) }
        try connection.execute(sql, parameters)
      }

      func query(_ sql: String, _ parameters: [StoreValue], visit: (any StoreRow) throws -> Void)
        throws
      {
        try connection.query(sql, parameters, visit: visit)
      }

      func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result { try body() }
    }

    let configuration: PostgresConfiguration

    func open(_ request: OpenRequest) throws -> any Store {
      let database: PostgresDatabase = try PostgresDatabase(configuration, log: request.log)
      return try database.locatingErrors {
        try database.write { connection in
          let recorder: Recorder = Recorder(connection)
          try Migration(database: database, request: request).apply(on: recorder)
          // Brings out the errors of queued statements.
          _ = try connection.integer("SELECT 1")
          throw Transcript(
            text: recorder.runs.map { "\($0.sql);\($0.count > 1 ? " -- \($0.count) times" : "")\n" }
              .joined())
        }
      }
    }
  }
#endif
