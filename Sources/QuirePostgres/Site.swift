#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore

  /// What a container learns from its first connection, and tells each one that follows.
  struct Site {
    let schema: String
    let dialect: PostgresDialect
    private let busyTimeout: Duration

    init(_ configuration: PostgresConfiguration, on session: Session) throws {
      try session.send(
        """
        SELECT name, EXISTS (SELECT FROM pg_namespace WHERE nspname = name), \
        to_regcollation('pg_catalog."und-x-icu"') IS NOT NULL \
        FROM coalesce($1::text, current_schema()::text, 'public') name
        """, [configuration.schemaName.map(StoreValue.text) ?? .null])
      var (schema, exists, hasICU): (String, Bool, Bool) = ("", false, false)
      try session.finish()?.walk { row in
        schema = try row.value(at: 0, as: .text).text ?? ""
        exists = try row.value(at: 1, as: .boolean) == .boolean(true)
        hasICU = try row.value(at: 2, as: .boolean) == .boolean(true)
      }
      self.schema = schema
      dialect = PostgresDialect(missingSchema: exists ? nil : schema, hasICU: hasICU)
      busyTimeout = configuration.busyTimeout
    }

    func prepare(_ session: Session) throws {
      let settings: KeyValuePairs<String, String> = [
        "search_path": schema.quoted,
        // A writer must see what was committed while it waited for its turn.
        "default_transaction_isolation": "read committed",
        "lock_timeout": String(Int((busyTimeout.seconds * 1000).rounded(.up))),
        // Compiling a query costs more than most of these take.
        "jit": "off",
        // So that a machine that vanishes gives up the writers' lock.
        "tcp_keepalives_idle": "10", "tcp_keepalives_interval": "3", "tcp_keepalives_count": "4",
      ]
      for (name, value) in settings {
        try session.send("SELECT set_config($1, $2, false)", [.text(name), .text(value)])
      }
      try session.finish()
    }
  }
#endif
