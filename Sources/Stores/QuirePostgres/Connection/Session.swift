#if Postgres
  import QuireCPostgres
  import Foundation
  import QuireStore

  /// One libpq connection in pipeline mode, from connecting until it is lost.
  ///
  /// `send` queues statements, and only `finish` waits for the server. One thread uses it at a time.
  final class Session {
    private struct Statement {
      let sql: String
      let name: String
      let types: [Oid]
    }

    private static let mostStatements: Int = 256
    /// How many statements are queued between looks at the results that have come in.
    private static let stride: Int = 256

    let identifier: UUID = UUID()
    let backend: Int64
    private(set) var isLost: Bool = false
    /// Set by a deadlock or a serialization failure, until the owner clears it.
    var hasLostRace: Bool = false

    private let handle: OpaquePointer
    private var parameters: Parameters = Parameters()
    private var statements: [String: Statement] = [:]
    private var last: Statement?
    private var preparedCount: Int = 0
    /// Commands whose results have not been read to their end.
    private var pending: Int = 0
    private var sentCount: Int = 0
    private var rows: Rows?
    private var failure: StoreError?

    init(_ server: Server) throws {
      handle = try server.connect()
      backend = Int64(PQbackendPID(handle))
      PQsetNoticeProcessor(handle, { _, _ in }, nil)
      let encoding: String = String(libpq: PQparameterStatus(handle, "server_encoding"))
      guard PQserverVersion(handle) >= 14_00_00, encoding == "UTF8" else {
        throw StoreError(
          .unsupported,
          "The server is PostgreSQL \(PQserverVersion(handle) / 1_00_00), and the database is in \(encoding).",
          remedy: "Use PostgreSQL 14 or later, and a database created with ENCODING 'UTF8'.")
      }
      // A blocking pipeline deadlocks once both ends' buffers are full.
      try check(PQsetnonblocking(handle, 1) == 0 && PQenterPipelineMode(handle) == 1)
    }

    deinit { PQfinish(handle) }

    /// Queues a statement that is not worth preparing.
    func send(_ sql: String) throws {
      try check(!isLost && PQsendQueryParams(handle, sql, 0, nil, nil, nil, nil, 1) == 1)
      pending += 1
    }

    /// Queues a prepared statement. It may throw the error of an earlier one.
    func send(_ sql: String, _ values: [StoreValue]) throws {
      try parameters.encode(values)
      let name: String = try statement(for: sql).name
      let handle: OpaquePointer = handle
      try check(
        parameters.withPointers {
          PQsendQueryPrepared(handle, name, Int32($0.count), $0, $1, $2, 1)
        }
          == 1)
      pending += 1
      sentCount += 1
      guard sentCount.isMultiple(of: Self.stride) else { return }
      try flush(until: nil)
      try check(PQconsumeInput(handle) == 1)
      while pending > 0, PQisBusy(handle) == 0 { try readResult() }
      if failure != nil { try finish() }
    }

    /// Waits for all that is queued, and returns the last rows or throws the first error.
    @discardableResult
    func finish(until deadline: ContinuousClock.Instant? = nil) throws -> Rows? {
      try check(!isLost && PQpipelineSync(handle) == 1)
      pending += 1
      try flush(until: deadline)
      while pending > 0 {
        while PQisBusy(handle) == 1 { try wait(for: POLLIN, until: deadline) }
        try readResult()
      }
      let rows: Rows? = exchange(&self.rows, with: nil)
      guard let failure = exchange(&failure, with: nil) else { return rows }
      // The server skipped what followed the error, which may have been a preparation.
      forgetStatements()
      throw failure
    }

    func forgetStatements() { (statements, last) = ([:], nil) }

    var socket: Int32 { PQsocket(handle) }

    /// The payloads of the notifications that have arrived.
    func notifications() throws -> [String] {
      try check(PQconsumeInput(handle) == 1)
      var payloads: [String] = []
      while let notification = PQnotifies(handle) {
        payloads.append(String(cString: notification.pointee.extra))
        PQfreemem(notification)
      }
      return payloads
    }

    /// A prepared statement that takes the types in `parameters`. A null fits any type.
    private func statement(for sql: String) throws -> Statement {
      let known: Statement? = last?.sql == sql ? last : statements[sql]
      if let known, zip(parameters.types, known.types).allSatisfy({ $0 == 0 || $0 == $1 }) {
        last = known
        return known
      }
      let types: [Oid] = zip(parameters.types, known?.types ?? parameters.types).map {
        $0 == 0 ? $1 : $0
      }
      guard types.count <= UInt16.max else {
        throw StoreError(
          .queryTooComplex, "The query has more parameters than PostgreSQL takes.",
          remedy: "Simplify the predicate.")
      }
      preparedCount += 1
      if preparedCount.isMultiple(of: Self.mostStatements) {
        forgetStatements()
        try send("DEALLOCATE ALL")
      }
      let statement: Statement = Statement(sql: sql, name: "q\(preparedCount)", types: types)
      try check(
        !isLost && PQsendPrepare(handle, statement.name, sql, Int32(types.count), types) == 1)
      pending += 1
      (statements[sql], last) = (statement, statement)
      return statement
    }

    private func readResult() throws {
      // Each command's results end with nil, apart from the marker that `finish` sends.
      guard let result = PQgetResult(handle) else {
        pending -= 1
        return try check(PQstatus(handle) == CONNECTION_OK)
      }
      let status: ExecStatusType = PQresultStatus(result)
      if status == PGRES_TUPLES_OK {
        rows = Rows(result)
        return
      }
      defer { PQclear(result) }
      if status == PGRES_PIPELINE_SYNC { pending -= 1 }
      guard status == PGRES_FATAL_ERROR else { return }
      func field(_ code: Unicode.Scalar) -> String {
        String(libpq: PQresultErrorField(result, Int32(code.value)))
      }
      let (severity, state, message): (String, String, String) = (
        field("V"), field("C"), field("M")
      )
      guard severity == "ERROR" else { throw lose(because: message) }
      hasLostRace = hasLostRace || state == "40001" || state == "40P01"
      failure = failure ?? StoreError(sqlState: state, message: message)
    }

    private func flush(until deadline: ContinuousClock.Instant?) throws {
      while case let state = PQflush(handle), state != 0 {
        try check(state == 1)
        try wait(for: POLLIN | POLLOUT, until: deadline)
      }
    }

    private func wait(for events: Int32, until deadline: ContinuousClock.Instant?) throws {
      try check(socket >= 0)
      var request: pollfd = pollfd(fd: socket, events: Int16(events), revents: 0)
      // TLS may hold back bytes that the socket no longer shows, so no wait is long.
      if poll(&request, 1, 250) == 0, let deadline, deadline < .now {
        throw lose(because: "the server has stopped answering")
      }
      try check(PQconsumeInput(handle) == 1)
    }

    private func check(_ succeeded: Bool) throws {
      if !succeeded { throw lose(because: "") }
    }

    private func lose(because cause: String) -> StoreError {
      isLost = true
      return .connectionLost(cause.isEmpty ? String(libpq: PQerrorMessage(handle)) : cause)
    }
  }
#endif
