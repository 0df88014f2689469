#if Postgres
  import Foundation
  import QuireSQL
  import QuireSQLite
  import QuireStore

  /// Describes a store in a PostgreSQL database.
  ///
  /// ```swift
  /// let container = try ModelContainer(
  ///   for: Book.self, configurations: PostgresConfiguration(url: url))
  /// ```
  ///
  /// Printing or dumping a configuration does not show its password.
  public struct PostgresConfiguration: Sendable, CustomStringConvertible, CustomReflectable {
    private let connectionString: String
    /// The PostgreSQL schema that holds the tables, which is created if it is missing. Nil means the
    /// first in the role's search path.
    public var schemaName: String?
    /// The most connections that fetches and saves use at once. Live queries take one more.
    public var poolSize: Int
    /// Whether the store may be written.
    public var allowsSave: Bool
    /// Whether making a container creates or migrates the store. If false, it checks the schema only,
    /// and throws when there is anything to migrate.
    public var migrates: Bool
    /// Whether the store is copied to a new schema, `SCHEMA_before_VERSION`, before a migration
    /// plan's stages run. It starts true, and the role then needs the right to create schemas.
    public var keepsCopyBeforeStages: Bool = true
    /// How long to wait for each host to accept a connection, and for the server to come back when a
    /// commit's answer is lost. It starts at 10 seconds.
    public var connectionTimeout: Duration = .seconds(10)
    /// How long to wait for other writers, or for a connection of the pool. It starts at 30 seconds.
    public var busyTimeout: Duration = .seconds(30)
    /// How long a save or an `atomically` block may leave the server without a statement. Then the
    /// server rolls it back, which frees its rows for others. It starts at 20 seconds.
    public var stallTimeout: Duration = .seconds(20)

    /// A store at a libpq URL or `keyword=value` string. The `PG…` variables supply what it omits.
    public init(
      url: String, schemaName: String? = nil, poolSize: Int = 10, allowsSave: Bool = true,
      migrates: Bool = true
    ) {
      (connectionString, self.schemaName, self.poolSize) = (url, schemaName, poolSize)
      (self.allowsSave, self.migrates) = (allowsSave, migrates)
    }

    /// A store at a libpq URL. The `PG…` variables supply what it omits.
    public init(
      url: URL, schemaName: String? = nil, poolSize: Int = 10, allowsSave: Bool = true,
      migrates: Bool = true
    ) {
      self.init(
        url: url.absoluteString, schemaName: schemaName, poolSize: poolSize, allowsSave: allowsSave,
        migrates: migrates)
    }

    /// The host, port and database.
    public var description: String {
      "PostgresConfiguration(\((try? server().location) ?? "malformed"))"
    }

    /// Leaves out the connection string.
    public var customMirror: Mirror {
      Mirror(self, children: ["schemaName": schemaName as Any, "poolSize": poolSize])
    }

    /// Copies a SQLite store here, all or nothing: its models, their relationships in order, and
    /// their identifiers. It needs no model types, and does not change the file, which may also be one
    /// that Apple's SwiftData wrote.
    ///
    /// - Throws: `StoreError` if there is a store here already, if `url` holds none, or if PostgreSQL
    ///   cannot hold one of the values.
    public func importStore(at url: URL) throws {
      let database: PostgresDatabase = try PostgresDatabase(self, log: StatementLog())
      database.refusal = allowsSave ? nil : .savingNotAllowed
      try database.copyStore(from: SQLiteSource.database(at: url, creating: false))
    }

    func server() throws -> Server {
      try Server(connectionString: connectionString, timeout: connectionTimeout.clamped)
    }

    func validate() throws {
      func require(_ isMet: Bool, _ rule: String) throws {
        if isMet { return }
        throw StoreError(.cannotOpen, "The configuration is not valid.", remedy: rule)
      }
      try require(poolSize > 0, "Make poolSize at least 1.")
      try require(
        [connectionTimeout, busyTimeout, stallTimeout].allSatisfy { $0 == $0.clamped },
        "Keep each timeout between a millisecond and a day.")
      try require(
        schemaName.map { (1...63).contains($0.utf8.count) && !$0.utf8.contains(0) } ?? true,
        "Use a schema name of 1 to 63 bytes.")
    }
  }

  extension Duration {
    fileprivate var clamped: Duration { min(max(self, .milliseconds(1)), .seconds(86_400)) }
  }
#else
  /// Describes a store in a PostgreSQL database.
  @available(
    *, unavailable, message: "add traits: [\"Postgres\"] to the package's dependency on Quire"
  )
  public struct PostgresConfiguration {}
#endif
