#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore

  /// A place in the pool. It connects when it is used, and again after its session is lost.
  final class PostgresConnection: SQLConnection {
    private let connect: () throws -> Session
    private let log: StatementLog
    private var session: Session?
    private var isInTransaction: Bool = false
    private var isWriting: Bool = false
    /// Whether foreign keys may be waiting to be checked.
    private var hasWrittenRows: Bool = false

    init(_ session: Session?, log: StatementLog, connect: @escaping () throws -> Session) {
      self.session = session
      self.log = log
      self.connect = connect
    }

    func execute(_ sql: String, _ parameters: [StoreValue]) throws {
      guard isInTransaction, let session else { return try query(sql, parameters) { _ in } }
      log.record(.statement, sql)
      guard parameters.isEmpty else {
        hasWrittenRows = true
        return try session.send(sql, parameters)
      }
      switch sql.prefix(while: { $0 != " " }) {
      case "ROLLBACK":
        // An error among the queued statements would have the server skip this one too.
        _ = try? session.finish()
      case "CREATE", "ALTER", "DROP":
        session.forgetStatements()
        // PostgreSQL alters no table that has checks waiting.
        if exchange(&hasWrittenRows, with: false) {
          try session.send("SET CONSTRAINTS ALL IMMEDIATE")
          try session.send("SET CONSTRAINTS ALL DEFERRED")
        }
      default:
        hasWrittenRows = true
      }
      try session.send(sql)
    }

    func query(_ sql: String, _ parameters: [StoreValue], visit: (any StoreRow) throws -> Void)
      throws
    {
      log.record(.statement, sql)
      let rows: Rows? = try withSession { session in
        do {
          try session.send(sql, parameters)
        } catch let error as StoreError where error.code == .unsupportedValue && !isWriting {
          // No row holds such a value, but a predicate may still compare with it.
          throw StoreError(.queryTooComplex, error.problem, remedy: error.remedy)
        }
        return try session.finish()
      }
      try rows?.walk(visit)
    }

    func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result {
      if isInTransaction { return try body() }
      return try withSession { session in
        isInTransaction = true
        defer { rollBack() }
        try execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        return try body()
      }
    }

    /// Starts a transaction once every other that takes the same advisory lock has ended. Even if
    /// this throws, the caller must roll back.
    func begin(locking key: Int64) throws {
      let session: Session = try currentSession()
      (isInTransaction, isWriting, session.hasLostRace) = (true, true, false)
      for sql in ["BEGIN", "SELECT pg_advisory_xact_lock(\(key))"] {
        log.record(.statement, sql)
        try session.send(sql)
      }
      try session.finish()
    }

    func commit() throws {
      try execute("COMMIT")
      try session?.finish()
      (isInTransaction, isWriting, hasWrittenRows) = (false, false, false)
    }

    /// Leaves the connection outside any transaction, if need be by closing it.
    func rollBack() {
      do {
        if isWriting { _ = try? session?.finish() }
        try session?.send("ROLLBACK")
        try session?.finish()
      } catch {
        session = nil
      }
      (isInTransaction, isWriting, hasWrittenRows) = (false, false, false)
    }

    /// Connects if there is no session, or it is known to be lost. A transaction keeps its own.
    func currentSession() throws -> Session {
      if let session, isInTransaction || !session.isLost { return session }
      session = nil
      let fresh: Session = try connect()
      session = fresh
      return fresh
    }

    /// Outside a transaction, work that loses its session or a race is repeated once. A read can
    /// deadlock with a migration, and a standby cancels one that is in the way of its replay.
    private func withSession<Result>(_ work: (Session) throws -> Result) throws -> Result {
      let session: Session = try currentSession()
      if isInTransaction { return try work(session) }
      session.hasLostRace = false
      do {
        return try work(session)
      } catch {
        guard session.isLost || session.hasLostRace else { throw error }
        return try work(currentSession())
      }
    }
  }
#endif
