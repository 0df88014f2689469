#if Postgres
  import Foundation
  import QuireSQL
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
        defer {
          connection.discardQueued()
          lock.withLock { idle.append(connection) }
        }
        return try body(connection)
      }
    }
  }
#endif
