#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore

  /// What a container learns from its first connection, and tells each one that follows.
  struct SessionSettings {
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
        // Keepalives are not sent while an answer is waiting to be acknowledged.
        "tcp_user_timeout": "30000",
      ]
      for (name, value) in settings {
        try session.send("SELECT set_config($1, $2, false)", [.text(name), .text(value)])
      }
      try session.finish()
    }

    /// Copies the store to a new schema, inside the transaction that `connection` is in.
    func keepCopy(named label: String, on connection: any SQLConnection) throws {
      func holds(_ test: String, _ values: [StoreValue] = []) throws -> Bool {
        try connection.value("SELECT \(test)", values, as: .boolean) == .boolean(true)
      }
      func search(_ schema: String) throws {
        try connection.execute("SET LOCAL search_path = \(schema.quoted)")
      }
      guard try holds("has_database_privilege(current_database(), 'CREATE')") else {
        throw StoreError(
          .migrationRefused,
          "A migration's stages may drop data, and this role may not create a schema for a copy.",
          remedy: "Grant it CREATE on the database, or back up and turn keepsCopyBeforeStages off.")
      }
      let wanted: String = "\(schema)_\(String(label.map { "-.".contains($0) ? "_" : $0 }))"
      let name: String = try wanted.freeName {
        try holds("EXISTS (SELECT FROM pg_namespace WHERE nspname = $1::name)", [.text($0)])
      }
      let copy: StoreCopy = try StoreCopy(of: connection, dialect: dialect)
      try search(name)
      try copy.write(
        to: connection, dialect: PostgresDialect(missingSchema: name, hasICU: dialect.hasICU),
        sourceSchema: schema)
      try search(schema)
    }
  }
#endif
