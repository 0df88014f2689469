#if Postgres
  import QuireCPostgres
  import Foundation

  /// The baseline: libpq with prepared statements, binary values and pipeline mode.
  final class RawConnection {
    private let handle: OpaquePointer?
    private let scratch: UnsafeMutablePointer<UInt64> = .allocate(capacity: 8)
    private var values: [UnsafePointer<CChar>?] = Array(repeating: nil, count: 7)
    private var lengths: [Int32] = Array(repeating: 0, count: 7)
    private let formats: [Int32] = Array(repeating: 1, count: 7)

    init(url: String, schema: String) throws {
      handle = PQconnectdb(url)
      try execute("SET search_path = \(schema)")
    }

    deinit {
      scratch.deallocate()
      PQfinish(handle)
    }

    func execute(_ sql: String) throws {
      let result: OpaquePointer? = PQexec(handle, sql)
      defer { PQclear(result) }
      try require(PQresultStatus(result) == PGRES_COMMAND_OK)
    }

    func prepare(_ sql: String) throws {
      try execute("PREPARE single (text) AS \(sql)")
    }

    func runPrepared(_ text: String) throws {
      let result: OpaquePointer? = text.withCString {
        PQexecPrepared(handle, "single", 1, [$0], nil, nil, 1)
      }
      defer { PQclear(result) }
      try require(PQresultStatus(result) == PGRES_COMMAND_OK)
    }

    func integer(_ sql: String) throws -> Int {
      try rows(sql) { Int(Int64(bigEndian: Self.load($0, $1, 0))) }[0]
    }

    func reviews(_ rest: String = "ORDER BY quire_id") throws -> [ReviewRow] {
      try rows(#"SELECT quire_id, id, title, author, rating, text, date FROM "Review" \#(rest)"#) {
        result, row in
        func text(_ column: Int32) -> String {
          let bytes: UnsafeRawBufferPointer = UnsafeRawBufferPointer(
            start: PQgetvalue(result, row, column), count: Int(PQgetlength(result, row, column)))
          return String(decoding: bytes, as: UTF8.self)
        }
        let date: Double = Double(bitPattern: UInt64(bigEndian: Self.load(result, row, 6)))
        return ReviewRow(
          key: Int64(bigEndian: Self.load(result, row, 0)),
          id: UUID(uuid: Self.load(result, row, 1)),
          title: text(2), author: text(3), rating: Int(bigEndian: Self.load(result, row, 4)),
          text: text(5), date: Date(timeIntervalSinceReferenceDate: date))
      }
    }

    func insert(_ reviews: [ReviewRow]) throws {
      let sql: String = """
        INSERT INTO "Review" (quire_id, id, rating, date, title, author, text) \
        VALUES ($1, $2, $3, $4, $5, $6, $7)
        """
      try pipeline(sql, count: reviews.count) { index in
        let review: ReviewRow = reviews[index]
        bind(0, (index + 1).bigEndian, at: 0)
        bind(1, review.id.uuid, at: 1)
        bind(2, review.rating.bigEndian, at: 3)
        bind(3, review.date.timeIntervalSinceReferenceDate.bitPattern.bigEndian, at: 4)
        return bind(4, review.title) { bind(5, review.author) { bind(6, review.text) { send(7) } } }
      }
    }

    func updateRatings(_ reviews: [ReviewRow]) throws {
      try pipeline(#"UPDATE "Review" SET rating = $1 WHERE quire_id = $2"#, count: reviews.count) {
        bind(0, reviews[$0].rating.bigEndian, at: 0)
        bind(1, reviews[$0].key.bigEndian, at: 1)
        return send(2)
      }
    }

    /// One transaction with one wait. While it sends, libpq buffers the answers.
    private func pipeline(_ sql: String, count: Int, sendRow: (Int) -> Bool) throws {
      try require(
        PQenterPipelineMode(handle) == 1 && PQsendPrepare(handle, "row", sql, 0, nil) == 1)
      for index in 0..<count { try require(sendRow(index)) }
      try require(PQpipelineSync(handle) == 1)
      for _ in 0...count {
        let result: OpaquePointer? = PQgetResult(handle)
        try require(PQresultStatus(result) == PGRES_COMMAND_OK && PQgetResult(handle) == nil)
        PQclear(result)
      }
      PQclear(PQgetResult(handle))
      try require(PQexitPipelineMode(handle) == 1)
    }

    private func send(_ count: Int32) -> Bool {
      PQsendQueryPrepared(handle, "row", count, values, lengths, formats, 1) == 1
    }

    private func bind<Value: BitwiseCopyable>(_ index: Int, _ value: Value, at word: Int) {
      let place: UnsafeMutableRawPointer = UnsafeMutableRawPointer(scratch + word)
      place.storeBytes(of: value, as: Value.self)
      values[index] = UnsafePointer(place.assumingMemoryBound(to: CChar.self))
      lengths[index] = Int32(MemoryLayout<Value>.size)
    }

    private func bind(_ index: Int, _ text: String, then body: () -> Bool) -> Bool {
      text.withCString {
        (values[index], lengths[index]) = ($0, Int32(text.utf8.count))
        return body()
      }
    }

    private func rows<Row>(_ sql: String, _ read: (OpaquePointer?, Int32) -> Row) throws -> [Row] {
      let result: OpaquePointer? = PQexecParams(handle, sql, 0, nil, nil, nil, nil, 1)
      defer { PQclear(result) }
      try require(PQresultStatus(result) == PGRES_TUPLES_OK)
      return (0..<PQntuples(result)).map { read(result, $0) }
    }

    private static func load<Value: BitwiseCopyable>(
      _ result: OpaquePointer?, _ row: Int32, _ column: Int32
    ) -> Value {
      UnsafeRawPointer(PQgetvalue(result, row, column)).loadUnaligned(as: Value.self)
    }
  }
#endif
