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
      schema = try configuration.schemaName ?? Self.firstInSearchPath(on: session)
      var (exists, isUsable, hasICU): (Bool, Bool, Bool) = (false, false, false)
      try session.query(
        """
        SELECT n.oid IS NOT NULL, has_schema_privilege(n.oid, 'USAGE'), \
        to_regcollation('pg_catalog."und-x-icu"') IS NOT NULL \
        FROM (SELECT) t LEFT JOIN pg_namespace n ON nspname = $1::name
        """, [.text(schema)]
      )?.walk { row in
        exists = try row.value(at: 0, as: .boolean) == .boolean(true)
        isUsable = try row.value(at: 1, as: .boolean) == .boolean(true)
        hasICU = try row.value(at: 2, as: .boolean) == .boolean(true)
      }
      guard isUsable || !exists else {
        throw StoreError(
          .cannotOpen, "The role lacks the right USAGE on the schema \(schema).",
          remedy: "Grant it, or choose another schema.")
      }
      dialect = PostgresDialect(missingSchema: exists ? nil : schema, hasICU: hasICU)
      busyTimeout = configuration.busyTimeout
    }

    /// PostgreSQL would skip a schema that is missing, and two tenants would then share the next. Only
    /// `$user` is optional.
    private static func firstInSearchPath(on session: Session) throws -> String {
      var (schema, fallback): (String, String?) = ("public", nil)
      try session.query(
        #"""
        SELECT name::text, (SELECT nspname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace \#
        WHERE relname = 'quire_store' AND nspname = coalesce(current_schema(), 'public') AND nspname <> name) \#
        FROM regexp_matches(current_setting('search_path'), '"((?:[^"]|"")+)"|([^",[:space:]]+)', 'g') \#
        WITH ORDINALITY m (part, place), \#
        coalesce(replace(part[1], '""', '"'), lower(part[2] COLLATE "C")) word, \#
        CAST(CASE word WHEN '$user' THEN current_user ELSE word END AS name) name \#
        WHERE NOT starts_with(word, 'pg_') AND (word <> '$user' OR name = ANY (current_schemas(false))) \#
        ORDER BY place LIMIT 1
        """#, []
      )?.walk { row in
        schema = try row.value(at: 0, as: .text).text ?? schema
        fallback = try row.value(at: 1, as: .text).text
      }
      guard let fallback else { return schema }
      throw StoreError(
        .cannotOpen,
        "The search path starts with \(schema), which is missing or closed to this role, and \(fallback) holds a store.",
        remedy:
          "Set schemaName to \(fallback) to use that store, or to \(schema) for one of its own.")
    }

    func prepare(_ session: Session) throws {
      let settings: KeyValuePairs<String, String> = [
        "search_path": schema.quoted,
        // A writer must see what was committed while it waited for a lock.
        "default_transaction_isolation": "read committed",
        "lock_timeout": busyTimeout.setting,
        // Compiling a query costs more than most of these take.
        "jit": "off",
        // So that a machine that vanishes gives up its locks.
        "tcp_keepalives_idle": "10", "tcp_keepalives_interval": "3", "tcp_keepalives_count": "4",
        // Keepalives are not sent while an answer is waiting to be acknowledged.
        "tcp_user_timeout": "30000",
      ]
      for (name, value) in settings {
        try session.send("SELECT set_config($1, $2, false)", [.text(name), .text(value)])
      }
      try session.send("SELECT pg_advisory_lock($1)", [Receipt.lockKey(of: session.identifier)])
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
