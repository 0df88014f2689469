#if Postgres
  import Foundation
  import QuireStore

  /// Lends a bounded number of connections, which it opens as they are needed.
  final class ConnectionPool: @unchecked Sendable {
    private let vacancies: Turnstile
    private let makeConnection: () -> PostgresConnection
    private let lock: NSLock = NSLock()
    private var idle: [PostgresConnection]

    init(
      _ configuration: PostgresConfiguration, startingWith first: Session, log: StatementLog,
      connect: @escaping () throws -> Session
    ) {
      let (size, timeout): (Int, Duration) = (configuration.poolSize, configuration.busyTimeout)
      vacancies = Turnstile(
        admitting: size, timeout: timeout,
        refusal: StoreError(
          .busy, "All \(size) connections of the pool have been in use for \(timeout).",
          remedy: "Try again, or raise poolSize."))
      makeConnection = { PostgresConnection(nil, log: log, connect: connect) }
      idle = [PostgresConnection(first, log: log, connect: connect)]
    }

    func lend<Result>(_ body: (PostgresConnection) throws -> Result) throws -> Result {
      try vacancies.pass {
        let connection: PostgresConnection = lock.withLock { idle.popLast() } ?? makeConnection()
        defer { lock.withLock { idle.append(connection) } }
        return try body(connection)
      }
    }
  }

  /// Admits some number of threads at a time, in the order in which they came.
  final class Turnstile: @unchecked Sendable {
    private let timeout: Duration
    private let refusal: StoreError
    private let lock: NSLock = NSLock()
    private var vacancies: Int
    private var waiting: [DispatchSemaphore] = []

    init(admitting count: Int, timeout: Duration, refusal: StoreError) {
      (vacancies, self.timeout, self.refusal) = (count, timeout, refusal)
    }

    func pass<Result>(_ body: () throws -> Result) throws -> Result {
      try enter()
      defer {
        lock.withLock {
          if waiting.isEmpty { vacancies += 1 } else { waiting.removeFirst().signal() }
        }
      }
      return try body()
    }

    private func enter() throws {
      let ticket: DispatchSemaphore? = lock.withLock {
        if vacancies > 0 {
          vacancies -= 1
          return nil
        }
        waiting.append(DispatchSemaphore(value: 0))
        return waiting.last
      }
      guard let ticket, ticket.wait(timeout: .now() + timeout.seconds) == .timedOut else { return }
      try lock.withLock {
        // A ticket that has left the line was called just as its time ran out.
        guard let place = waiting.firstIndex(where: { $0 === ticket }) else { return }
        waiting.remove(at: place)
        throw refusal
      }
    }
  }
#endif
