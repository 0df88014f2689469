#if Postgres
  import Foundation
  import QuireSQL
  import QuireSQLite
  import QuireStore

  /// One schema of a PostgreSQL database. Its writers take turns at an advisory lock.
  final class PostgresDatabase: SQLDatabase, @unchecked Sendable {
    private static let mostAttempts: Int = 8

    var dialect: any SQLDialect { settings.dialect }
    let location: String
    /// Thrown in place of any write. Set before the database is shared.
    var refusal: StoreError?

    private let server: Server
    private let settings: SessionSettings
    private let keepsCopy: Bool
    private let pool: ConnectionPool
    private let timeout: Duration
    private let lockKey: Int64
    private let channel: String
    private let origin: String = UUID().uuidString
    /// Keeps this container's waiting writers from taking up the pool. It guards the next property.
    private let writers: Turnstile
    private var hasDiscardedReceipts: Bool = false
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
      timeout = configuration.connectionTimeout
      channel = "quire_\(settings.schema.stableHash)"
      lockKey = Int64(UInt64(channel.stableHash, radix: 16).map { $0 >> 1 } ?? 0)
      writers = Turnstile(
        admitting: 1, timeout: configuration.busyTimeout,
        refusal: StoreError(
          .busy, "Other writers have held the store for \(configuration.busyTimeout).",
          remedy: "Try again, or raise busyTimeout."))
      pool = ConnectionPool(configuration, startingWith: first, log: log) {
        let session: Session = try Session(server)
        try settings.prepare(session)
        return session
      }
    }

    deinit { listener?.stop() }

    func read<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
      do {
        return try pool.lend(body)
      } catch {
        lock.withLock { listener }?.remind()
        throw error
      }
    }

    func write<Result>(_ body: (any SQLConnection) throws -> Result) throws -> Result {
      if let refusal { throw refusal }
      return try writers.pass {
        try pool.lend { connection in
          for attempt in 1... {
            if let result = try transaction(
              on: connection, isLast: attempt == Self.mostAttempts, body)
            {
              return result
            }
            Thread.sleep(forTimeInterval: .random(in: 0...0.005) * Double(1 << attempt))
          }
          preconditionFailure("The last attempt returns or throws.")
        }
      }
    }

    /// Nil if it has been rolled back for a reason that may pass.
    private func transaction<Result>(
      on connection: PostgresConnection, isLast: Bool, _ body: (any SQLConnection) throws -> Result
    ) throws -> Result? {
      let session: Session = try connection.currentSession()
      let receipt: Receipt = Receipt(of: session)
      var committing: Result?
      do {
        try connection.begin(locking: lockKey)
        let result: Result = try body(connection)
        if !exchange(&hasDiscardedReceipts, with: true) { try Receipt.discardOld(on: connection) }
        try receipt.write(on: connection)
        try connection.execute("SELECT pg_notify($1, $2)", [.text(channel), .text(origin)])
        committing = result
        try connection.commit()
        return result
      } catch {
        let isLost: Bool = session.isLost
        connection.rollBack()
        if isLost, let committing {
          if try awaitOutcome(of: receipt, from: session.backend, on: connection) {
            return committing
          }
        } else if isLost {
          try evict(session.backend, on: connection)
        }
        guard isLost || session.hasLostRace, !isLast else { throw error }
        return nil
      }
    }

    /// Whether a commit whose answer was lost took place. It waits for the server to come back.
    private func awaitOutcome(
      of receipt: Receipt, from backend: Int64, on connection: PostgresConnection
    ) throws -> Bool {
      let deadline: ContinuousClock.Instant = .now + timeout
      repeat {
        if let outcome = try? outcome(of: receipt, from: backend, on: connection) { return outcome }
        Thread.sleep(forTimeInterval: 0.1)
      } while .now < deadline
      var error: StoreError = StoreError(
        .outcomeUnknown,
        "The connection was lost during a commit, and the server has not been back for \(timeout).",
        remedy:
          "Save again in the same context, which first finds out whether this save took place.")
      error.wasCommitted = { [self] in
        try locatingErrors { try pool.lend { try outcome(of: receipt, from: backend, on: $0) } }
      }
      throw error
    }

    private func outcome(
      of receipt: Receipt, from backend: Int64, on connection: PostgresConnection
    )
      throws -> Bool
    {
      try evict(backend, on: connection)
      defer { connection.rollBack() }
      try connection.begin(locking: lockKey)
      return try receipt.exists(on: connection, dialect: dialect)
    }

    /// Ends the server's side of a lost session, if it has not noticed and still holds the lock.
    private func evict(_ backend: Int64, on connection: PostgresConnection) throws {
      _ = try connection.currentSession()
      // If the role may not, the server's keepalives end it.
      try? connection.execute(
        """
        SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND granted \
        AND pid = $1 AND (classid::bigint << 32 | objid::bigint) = $2 \
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        """, [.integer(backend), .integer(lockKey)])
    }

    /// A notification may still be on its way when a fetch that follows the save begins.
    func mayHaveChanged() -> Bool { true }

    func watch(_ handler: @escaping @Sendable () -> Void) throws {
      let fresh: Listener = try Listener(
        server: server, channel: channel, ignoring: origin, handler: handler)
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
