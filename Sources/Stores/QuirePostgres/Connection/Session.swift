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

    /// What becomes of one queued statement.
    final class Reply {
      /// Thrown in place of a division by zero, which is how a statement fails on purpose.
      let refusal: (any Error)?
      fileprivate(set) var rows: Rows?
      fileprivate(set) var hasSucceeded: Bool = false

      init(refusal: (any Error)? = nil) {
        self.refusal = refusal
      }
    }

    private static let mostStatements: Int = 256
    /// In round trips.
    private static let planLifetime: Int = 256
    /// How many statements are queued between looks at the results that have come in.
    private static let stride: Int = 256

    let identifier: UUID = UUID()
    private(set) var isLost: Bool = false
    /// The SQLSTATE of the first error since the owner cleared it.
    var errorState: String?
    /// The server's wait for the latest statements.
    private(set) var lastPause: (start: ContinuousClock.Instant, length: Duration) = (.now, .zero)

    private let handle: OpaquePointer
    private var parameters: Parameters = Parameters()
    private var statements: [String: Statement] = [:]
    private var last: Statement?
    private var preparedCount: Int = 0
    /// Whether a preparation has been queued since the last `finish`.
    private var isPreparing: Bool = false
    /// One for each command whose results have not been read to their end.
    private var pending: ArraySlice<Reply?> = []
    /// Whether the last of those is the marker that `finish` sends.
    private var isFinishing: Bool = false
    private var sentCount: Int = 0
    private var finishCount: Int = 0
    private var failure: (any Error)?
    private var idleSince: ContinuousClock.Instant?

    init(_ server: Server) throws {
      handle = try server.connect()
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
    func send(_ sql: String, reply: Reply? = nil) throws {
      try check(!isLost && PQsendQueryParams(handle, sql, 0, nil, nil, nil, nil, 1) == 1)
      pending.append(reply)
    }

    /// Queues a prepared statement. It may throw the error of an earlier one.
    func send(_ sql: String, _ values: [StoreValue], reply: Reply? = nil) throws {
      try check(!isLost)
      try parameters.encode(values)
      let name: String = try statement(for: sql).name
      let handle: OpaquePointer = handle
      try check(
        parameters.withPointers {
          PQsendQueryPrepared(handle, name, Int32($0.count), $0, $1, $2, 1)
        }
          == 1)
      pending.append(reply)
      sentCount += 1
      guard sentCount.isMultiple(of: Self.stride) else { return }
      try flush(until: nil)
      idleSince = .now
      try check(PQconsumeInput(handle) == 1)
      while !pending.isEmpty, PQisBusy(handle) == 0 { try readResult() }
      if failure != nil { try finish() }
    }

    /// Runs a statement with all that is queued, and returns its rows.
    func query(_ sql: String, _ values: [StoreValue]) throws -> Rows? {
      let reply: Reply = Reply()
      try send(sql, values, reply: reply)
      try finish()
      return reply.rows
    }

    /// Waits for all that is queued, and throws the first error.
    func finish(until deadline: ContinuousClock.Instant? = nil) throws {
      finishCount += 1
      // The server keeps a plan that scans a small table until it has analysed that again.
      if finishCount.isMultiple(of: Self.planLifetime) { try send("DISCARD PLANS") }
      try check(!isLost && PQpipelineSync(handle) == 1)
      pending.append(nil)
      isFinishing = true
      defer { isFinishing = false }
      try flush(until: deadline)
      while !pending.isEmpty {
        while PQisBusy(handle) == 1 { try wait(for: POLLIN, until: deadline) }
        try readResult()
      }
      (pending, sentCount, idleSince) = ([], 0, .now)
      let isPreparing: Bool = exchange(&self.isPreparing, with: false)
      guard let failure = exchange(&failure, with: nil) else { return }
      // The server skipped what followed the error, which may have been a preparation. One that is
      // older may be what has failed, if its table has changed.
      if isPreparing || errorState == "0A000" { forgetStatements() }
      throw failure
    }

    /// Ends the session at its next use.
    func discard() { isLost = true }

    func forgetStatements() { (statements, last) = ([:], nil) }

    /// Whether any statement is queued.
    var isBusy: Bool { !pending.isEmpty }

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
        PQsendPrepare(handle, statement.name, sql, Int32(types.count), types) == 1)
      pending.append(nil)
      (statements[sql], last, isPreparing) = (statement, statement, true)
      return statement
    }

    private func notePause() {
      if let since = exchange(&idleSince, with: nil) { lastPause = (since, .now - since) }
    }

    private func readResult() throws {
      // Each command's results end with nil, apart from the marker that `finish` sends.
      guard let result = PQgetResult(handle) else {
        // The marker has an error of its own before it if the commit that it stands for has failed.
        if pending.count > 1 || !isFinishing { pending.removeFirst() }
        return try check(PQstatus(handle) == CONNECTION_OK)
      }
      let status: ExecStatusType = PQresultStatus(result)
      let reply: Reply? = pending.first ?? nil
      reply?.hasSucceeded = status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK
      if let reply, status == PGRES_TUPLES_OK {
        reply.rows = Rows(result)
        return
      }
      defer { PQclear(result) }
      if status == PGRES_PIPELINE_SYNC { pending.removeFirst() }
      guard status == PGRES_FATAL_ERROR else { return }
      func field(_ code: Unicode.Scalar) -> String {
        String(libpq: PQresultErrorField(result, Int32(code.value)))
      }
      let (severity, state, message): (String, String, String) = (
        field("V"), field("C"), field("M")
      )
      guard severity == "ERROR" else { throw lose(because: message) }
      errorState = errorState ?? state
      let refusal: (any Error)? = state == "22012" ? reply?.refusal : nil
      failure = failure ?? refusal ?? StoreError(sqlState: state, message: message)
    }

    private func flush(until deadline: ContinuousClock.Instant?) throws {
      notePause()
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
      notePause()
      isLost = true
      return .connectionLost(cause.isEmpty ? String(libpq: PQerrorMessage(handle)) : cause)
    }
  }
#endif
