#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore

  /// A place in the pool. It connects when it is used, and again after its session is lost.
  final class PostgresConnection: SQLConnection {
    private enum State {
      case idle, snapshot, writing
      /// A serializable transaction that has only read so far. The program's own code is running.
      case reading
      /// One of those has failed. Its reads go on outside it, since a getter cannot throw, and its
      /// first write or its commit throws the error.
      case doomed(any Error)
    }

    private struct QueuedRead {
      let sql: String
      let parameters: [StoreValue]
      let visit: (any StoreRow) throws -> Void
      let check: () throws -> Void
    }

    private let connect: () throws -> Session
    private let log: StatementLog
    private var session: Session?
    private var state: State = .idle
    private var queued: [QueuedRead] = []
    /// Whether foreign keys may be waiting to be checked.
    private var hasUncheckedRows: Bool = false
    /// Whether the transaction has anything to commit.
    private(set) var hasWritten: Bool = false
    /// Whether it has come as far as `startReading`.
    private(set) var hasRunProgram: Bool = false
    private(set) var followUps: [() throws -> Void] = []
    /// Why the transaction has failed, if that may pass.
    var setback: Setback? { doomingSetback ?? session.flatMap(Setback.init) }
    private var doomingSetback: Setback?

    init(_ session: Session?, log: StatementLog, connect: @escaping () throws -> Session) {
      self.session = session
      self.log = log
      self.connect = connect
    }

    // MARK: Statements

    func execute(_ sql: String, _ parameters: [StoreValue]) throws {
      try stopReading()
      guard isInTransaction, let session else { return try query(sql, parameters) { _ in } }
      try flush()
      hasWritten = true
      log.record(.statement, sql)
      guard parameters.isEmpty else {
        hasUncheckedRows = true
        return try session.send(sql, parameters)
      }
      switch sql.prefix(while: { $0 != " " }) {
      case "ROLLBACK":
        // An error among the queued statements would have the server skip this one too.
        try? session.finish()
        session.errorState = nil
      case "CREATE", "ALTER", "DROP":
        session.forgetStatements()
        // PostgreSQL alters no table that has checks waiting.
        if exchange(&hasUncheckedRows, with: false) {
          try session.send("SET CONSTRAINTS ALL IMMEDIATE")
          try session.send("SET CONSTRAINTS ALL DEFERRED")
        }
      default:
        hasUncheckedRows = true
      }
      try session.send(sql)
    }

    func query(_ sql: String, _ parameters: [StoreValue], visit: (any StoreRow) throws -> Void)
      throws
    {
      var rows: Rows?
      try roundTrip { session in
        log.record(.statement, sql)
        rows = try session.query(sql, parameters)
      }
      try rows?.walk(visit)
    }

    func enqueue(
      _ sql: String, _ parameters: [StoreValue], visit: @escaping (any StoreRow) throws -> Void,
      then check: @escaping () throws -> Void
    ) throws {
      try stopReading()
      queued.append(QueuedRead(sql: sql, parameters: parameters, visit: visit, check: check))
    }

    func flush() throws {
      if !queued.isEmpty { try roundTrip { try $0.finish() } }
    }

    /// The server must decide, so that it skips the commit which follows in the same round trip.
    func refuse(unlessZero count: String, _ parameters: [StoreValue], with error: any Error) throws
    {
      try stopReading()
      try flush()
      let sql: String = "SELECT 1 / ((\(count)) = 0)::int"
      log.record(.statement, sql)
      try currentSession().send(sql, parameters, reply: Session.Reply(refusal: error))
    }

    func afterCommit(_ work: @escaping () throws -> Void) { followUps.append(work) }

    /// Drops the reads that no round trip has come for.
    func discardQueued() { queued = [] }

    // MARK: Transactions

    func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result {
      if isInTransaction { return try body() }
      let (former, reads): (State, [QueuedRead]) = (state, queued)
      return try repeatingOnce {
        (state, queued) = (.snapshot, reads)
        defer {
          endTransaction()
          state = former
        }
        try send("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        return try body()
      }
    }

    /// Starts a transaction with some statements. Even if this throws, the caller must roll back.
    func begin(_ statement: String, then preparations: [String]) throws {
      try currentSession().errorState = nil
      state = .writing
      try send(statement)
      for sql in preparations {
        log.record(.statement, sql)
        try session?.send(sql, [])
      }
    }

    func startReading() throws {
      try flush()
      try send("SAVEPOINT reading")
      (state, hasRunProgram) = (.reading, true)
    }

    /// Commits, and runs what `followUp` enqueues in the same round trip.
    ///
    /// - Parameter followUp: Its errors are not thrown, since the commit stands.
    func commit(then followUp: () throws -> Void) throws {
      try stopReading()
      try flush()
      let reply: Session.Reply = Session.Reply()
      do {
        try send("COMMIT", reply: reply)
        try followUp()
        try roundTrip { try $0.finish() }
      } catch {
        guard reply.hasSucceeded else { throw error }
      }
      reset()
    }

    func rollBack() {
      if isInTransaction { endTransaction() }
      reset()
    }

    /// Connects if there is no session, or it is known to be lost. A transaction keeps its own.
    func currentSession() throws -> Session {
      if let session, isInTransaction || !session.isLost { return session }
      session = nil
      let fresh: Session = try connect()
      session = fresh
      return fresh
    }

    // MARK: Private

    private var isInTransaction: Bool {
      switch state {
      case .idle, .doomed: false
      case .snapshot, .writing, .reading: true
      }
    }

    private func send(_ sql: String, reply: Session.Reply? = nil) throws {
      log.record(.statement, sql)
      try currentSession().send(sql, reply: reply)
    }

    private func stopReading() throws {
      if case .doomed(let error) = state { throw error }
      guard case .reading = state else { return }
      state = .writing
      try send("RELEASE reading")
    }

    /// Leaves the session outside any transaction, if need be by closing it.
    private func endTransaction() {
      guard let session else { return }
      let errorState: String? = session.errorState
      defer { session.errorState = errorState }
      do {
        if session.isBusy { try? session.finish() }
        try session.send("ROLLBACK")
        try session.finish()
      } catch {
        session.discard()
      }
    }

    private func reset() {
      (state, queued, followUps, doomingSetback) = (.idle, [], [], nil)
      (hasWritten, hasUncheckedRows, hasRunProgram) = (false, false, false)
    }

    /// Sends the queued reads, has `finish` wait for the server, and then visits their rows. What they
    /// throw comes first, since it may be the reason why a later statement has failed.
    private func roundTrip(_ finish: (Session) throws -> Void) throws {
      let reads: [QueuedRead] = exchange(&queued, with: [])
      var replies: [Session.Reply] = []
      let outcome: Result<Void, any Error> = Result {
        try recovering {
          let session: Session = try currentSession()
          replies = reads.map { _ in Session.Reply() }
          do {
            for (read, reply) in zip(reads, replies) {
              log.record(.statement, read.sql)
              try session.send(read.sql, read.parameters, reply: reply)
            }
            try finish(session)
          } catch let error as StoreError where error.code == .unsupportedValue {
            if case .writing = state { throw error }
            if session.isBusy { try session.finish() }
            // No row holds such a value, but a predicate may still compare with it.
            throw StoreError(.queryTooComplex, error.problem, remedy: error.remedy)
          }
        }
      }
      for (read, reply) in zip(reads, replies) where reply.hasSucceeded {
        try reply.rows?.walk(read.visit)
        try read.check()
      }
      try outcome.get()
    }

    private func recovering(_ work: () throws -> Void) throws {
      guard case .reading = state else { return try isInTransaction ? work() : repeatingOnce(work) }
      do {
        try work()
      } catch {
        guard let setback else {
          session?.errorState = nil
          try send("ROLLBACK TO reading")
          throw error
        }
        endTransaction()
        (state, doomingSetback) = (.doomed(error), setback)
        try repeatingOnce(work)
      }
    }

    /// Outside a transaction, work that loses its session or a race is repeated once. A read can
    /// deadlock with a migration, and a standby cancels one that is in the way of its replay.
    private func repeatingOnce<Result>(_ work: () throws -> Result) throws -> Result {
      let session: Session = try currentSession()
      session.errorState = nil
      do {
        return try work()
      } catch {
        guard session.isLost || Setback(session) == .race else { throw error }
        _ = try currentSession()
        return try work()
      }
    }
  }
#endif
