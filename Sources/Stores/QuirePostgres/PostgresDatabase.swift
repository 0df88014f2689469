#if Postgres
  import Foundation
  import QuireSQL
  import QuireSQLite
  import QuireStore

  /// One schema of a PostgreSQL database.
  final class PostgresDatabase: SQLDatabase, @unchecked Sendable {
    var dialect: any SQLDialect { settings.dialect }
    let location: String
    let isServer: Bool = true
    let isReadOnly: Bool
    /// Thrown in place of any write. Set before the database is shared.
    var refusal: StoreError?

    private let server: Server
    private let settings: SessionSettings
    private let keepsCopy: Bool
    private let pool: ConnectionPool
    private let channel: Channel
    private let transactions: TransactionRunner
    private let lock: NSLock = NSLock()
    private var listener: Listener?

    init(_ configuration: PostgresConfiguration, log: StatementLog) throws {
      try configuration.validate()
      let server: Server = try configuration.server()
      let (first, settings): (Session, SessionSettings)
      do {
        first = try Session(server)
        settings = try SessionSettings(configuration, on: first)
        try settings.prepare(first)
      } catch var error as StoreError {
        error.location = server.location
        throw error
      }
      (self.server, self.settings, keepsCopy) = (
        server, settings, configuration.keepsCopyBeforeStages
      )
      location = "\(server.location) (schema \(settings.schema))"
      (isReadOnly, channel) = (!configuration.allowsSave, Channel(schema: settings.schema))
      pool = ConnectionPool(configuration, startingWith: first, log: log) {
        let session: Session = try Session(server)
        try settings.prepare(session)
        return session
      }
      transactions = TransactionRunner(
        configuration, pool: pool, dialect: settings.dialect, channel: channel)
    }

    deinit { listener?.stop() }

    func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
      try pool.lend(body)
    }

    func write<Result>(_ isolation: Isolation, _ body: (any SQLConnection) throws -> Result) throws
      -> Result
    {
      if let refusal { throw refusal }
      return try transactions.run(isolation, body)
    }

    /// A notification may still be on its way when a fetch that follows the save begins.
    func mayHaveChanged() -> Bool { true }

    func watch(_ handler: @escaping @Sendable () -> Void) throws {
      let fresh: Listener = try Listener(server: server, channel: channel, handler: handler)
      lock.withLock { exchange(&listener, with: fresh) }?.stop()
    }

    func keepCopy(named label: String, of connection: any SQLConnection) throws {
      if keepsCopy { try settings.keepCopy(named: label, on: connection) }
    }

    func backUp(to url: URL) throws {
      let folder: URL = URL(filePath: "\(url.path).\(UUID().uuidString).partial")
      guard mkdir(folder.path, 0o700) == 0 else {
        throw StoreError(
          .cannotOpen, "Cannot write a copy to \(url.path): \(String(cString: strerror(errno))).",
          remedy: "Check the path and its permissions, then try again.")
      }
      defer { try? FileManager.default.removeItem(at: folder) }
      let draft: any SQLDatabase = try SQLiteSource.database(
        at: folder.appending(path: "store"), creating: true)
      try draft.copyStore(from: self)
      try draft.backUp(to: url)
    }
  }
#endif
