#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore
  import Synchronization

  /// Runs write transactions until they commit, or fail for good.
  ///
  /// Each holds a lock on `quire_changes`, which only an exclusive one keeps from the others.
  final class TransactionRunner: @unchecked Sendable {
    private enum Outcome<Result> {
      case committed(Result)
      case failed(any Error, Setback?)
    }

    /// For how many milliseconds a writer waits for a row before it lets others use its connection. It
    /// varies, so that of two writers that wait for each other, one gives up first.
    private static let lockWaits: ClosedRange<Int> = 300...700

    private let configuration: PostgresConfiguration
    private let pool: ConnectionPool
    private let dialect: PostgresDialect
    private let channel: Channel
    /// Keeps this container's waiting exclusive writers from taking up the pool.
    private let exclusiveWriters: Turnstile
    /// Leaves half of it to those who have not had to wait for a row.
    private let waiters: Turnstile
    private let hasDiscardedReceipts: Atomic<Bool> = Atomic(false)

    init(
      _ configuration: PostgresConfiguration, pool: ConnectionPool, dialect: PostgresDialect,
      channel: Channel
    ) {
      (self.configuration, self.pool) = (configuration, pool)
      (self.dialect, self.channel) = (dialect, channel)
      let timeout: Duration = configuration.busyTimeout
      let refusal: StoreError = StoreError(
        .busy, "Other writers have held the store for \(timeout).",
        remedy: "Try again, or raise busyTimeout.")
      exclusiveWriters = Turnstile(admitting: 1, timeout: timeout, refusal: refusal)
      waiters = Turnstile(
        admitting: max(1, configuration.poolSize / 2), timeout: timeout, refusal: refusal)
    }

    func run<Result>(_ isolation: Isolation, _ body: (any SQLConnection) throws -> Result) throws
      -> Result
    {
      guard isolation == .exclusive else { return try retry(isolation, body) }
      return try exclusiveWriters.pass { try retry(isolation, body) }
    }

    private func retry<Result>(_ isolation: Isolation, _ body: (any SQLConnection) throws -> Result)
      throws -> Result
    {
      var retries: Retries = Retries(busyTimeout: configuration.busyTimeout)
      var isWaiting: Bool = false
      func attempt() throws -> Outcome<Result> {
        try pool.lend { connection in
          let first: Outcome<Result> = try self.attempt(
            isolation, on: connection, retries.timeLeft, body)
          guard case .failed(_, .readOnly) = first else { return first }
          // A session that was opened while the server was read-only stays so.
          try connection.currentSession().discard()
          return try self.attempt(isolation, on: connection, retries.timeLeft, body)
        }
      }
      while true {
        let start: ContinuousClock.Instant = .now
        switch try isWaiting ? waiters.pass(attempt) : attempt() {
        case .committed(let result):
          return result
        case .failed(let error, let setback):
          guard let pause = setback.flatMap({ retries.pause(after: $0, ofAttemptAt: start) }) else {
            throw setback == .race && isolation == .serializable ? Self.tooManyRaces : error
          }
          isWaiting = setback == .lockWait
          Thread.sleep(forTimeInterval: pause.seconds)
        }
      }
    }

    private func attempt<Result>(
      _ isolation: Isolation, on connection: PostgresConnection, _ timeLeft: Duration,
      _ body: (any SQLConnection) throws -> Result
    ) throws -> Outcome<Result> {
      let session: Session = try connection.currentSession()
      let receipt: Receipt = Receipt(of: session)
      var committing: Result?
      var followUps: [() throws -> Void] = []
      let start: ContinuousClock.Instant = .now
      do {
        try begin(isolation, on: connection, timeLeft)
        let result: Result = try body(connection)
        let hasWritten: Bool = connection.hasWritten
        if hasWritten {
          try receipt.write(on: connection)
          (committing, followUps) = (result, connection.followUps)
        }
        try connection.commit { if hasWritten { try follow(with: followUps, on: connection) } }
        if hasWritten, session.isLost { try? repeatFollowUps(followUps, on: connection) }
        return .committed(result)
      } catch {
        let isEarly: Bool = isolation == .serializable && !connection.hasRunProgram
        let setback: Setback? =
          isEarly && connection.setback == .race ? .earlyRace : connection.setback
        let hasStalled: Bool =
          isolation != .exclusive && session.lastPause.start > start
          && session.lastPause.length >= configuration.stallTimeout
        connection.rollBack()
        if setback == .lockWait { evictStalledWriters(on: connection) }
        guard setback == .lostConnection else { return .failed(error, setback) }
        if let committing, try awaitOutcome(of: receipt, on: connection) {
          try? repeatFollowUps(followUps, on: connection)
          return .committed(committing)
        }
        if hasStalled { return .failed(stalled, nil) }
        _ = try connection.currentSession()
        receipt.evictSession(on: connection)
        return .failed(error, setback)
      }
    }

    private func begin(
      _ isolation: Isolation, on connection: PostgresConnection, _ timeLeft: Duration
    )
      throws
    {
      guard isolation != .exclusive else {
        // Before there is a store there is no table to lock, and format 1 knows this lock alone.
        try connection.begin("BEGIN", then: ["SELECT pg_advisory_xact_lock(\(channel.lockKey))"])
        if try connection.integer(dialect.nameLookup, [.text("quire_changes")]) > 0 {
          try connection.enqueue("LOCK quire_changes IN EXCLUSIVE MODE")
          try connection.flush()
        }
        return
      }
      // The lock comes first, since any query would fix what a serializable transaction sees.
      try connection.begin(
        isolation == .serializable ? "BEGIN ISOLATION LEVEL SERIALIZABLE" : "BEGIN",
        then: ["LOCK quire_changes IN ROW EXCLUSIVE MODE"])
      let slice: Duration = min(.milliseconds(Int.random(in: Self.lockWaits)), timeLeft)
      try connection.enqueue(
        """
        SELECT set_config('lock_timeout', $1, true), \
        set_config('idle_in_transaction_session_timeout', $2, true)
        """, [slice, configuration.stallTimeout].map { .text($0.setting) })
    }

    // MARK: After the commit

    /// Inside the transaction, a notification would make commits take turns at the disk.
    private func follow(with followUps: [() throws -> Void], on connection: PostgresConnection)
      throws
    {
      try connection.enqueue(
        """
        SELECT set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '2s', true), \
        pg_notify($1, $2)
        """, [.text(channel.name), .text(channel.origin)])
      for followUp in followUps { try followUp() }
      if !hasDiscardedReceipts.exchange(true, ordering: .relaxed) {
        try Receipt.discardOld(on: connection)
      }
    }

    private func repeatFollowUps(
      _ followUps: [() throws -> Void], on connection: PostgresConnection
    )
      throws
    {
      try follow(with: followUps, on: connection)
      try connection.flush()
    }

    // MARK: Faults

    /// Whether a commit whose answer was lost took place. It waits for the server to come back.
    private func awaitOutcome(of receipt: Receipt, on connection: PostgresConnection) throws -> Bool
    {
      let timeout: Duration = configuration.connectionTimeout
      let deadline: ContinuousClock.Instant = .now + timeout
      repeat {
        if let outcome = try? outcome(of: receipt, on: connection) { return outcome }
        Thread.sleep(forTimeInterval: 0.1)
      } while .now < deadline
      var error: StoreError = StoreError(
        .outcomeUnknown,
        "The connection was lost during a commit, and the server has not been back for \(timeout).",
        remedy:
          "Save again in the same context, which first finds out whether this save took place.")
      error.wasCommitted = { [self] in try pool.lend { try outcome(of: receipt, on: $0) } }
      throw error
    }

    private func outcome(of receipt: Receipt, on connection: PostgresConnection) throws -> Bool {
      _ = try connection.currentSession()
      receipt.evictSession(on: connection)
      return try receipt.exists(on: connection, dialect: dialect)
    }

    /// The server times out a writer that is silent between round trips, but not in the middle of one.
    private func evictStalledWriters(on connection: PostgresConnection) {
      try? connection.execute(
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() \
        AND state = 'active' AND wait_event_type = 'Client' \
        AND state_change < now() - $1::bigint * interval '1 millisecond' AND pid IN (SELECT pid FROM pg_locks \
        WHERE relation = 'quire_changes'::regclass GROUP BY pid \
        HAVING bool_or(mode = 'RowExclusiveLock') AND NOT bool_or(mode = 'ExclusiveLock'))
        """, [.text(configuration.stallTimeout.setting)])
    }

    private var stalled: StoreError {
      StoreError(
        .busy,
        "The server has ended a transaction that was silent for \(configuration.stallTimeout).",
        remedy: "Move slow work out of atomically's block, or raise stallTimeout.")
    }

    private static let tooManyRaces: StoreError = StoreError(
      .conflict, "The block has conflicted with other writers \(Retries.mostRaces) times.",
      remedy: "Try again later, or have it read and write fewer rows.")
  }
#endif
