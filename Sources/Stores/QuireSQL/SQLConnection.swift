import QuireStore

/// Runs statements. One thread uses it at a time.
package protocol SQLConnection: AnyObject {
  /// Runs a statement that returns nothing. In a transaction the connection may queue it, and
  /// throw its error from a later call.
  func execute(_ sql: String, _ parameters: [StoreValue]) throws

  /// Runs a statement and visits its rows. `visit` does not use the connection.
  func query(_ sql: String, _ parameters: [StoreValue], visit: (any StoreRow) throws -> Void) throws

  /// Runs `body` so that all its queries see one state of the database. It may call `body` again
  /// after a query of its own has failed.
  func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result

  /// Runs a statement now, or in the same round trip as the next `query` or `flush`. That then calls
  /// `visit` and `check`, and throws what they throw. `check` may use the connection.
  func enqueue(
    _ sql: String, _ parameters: [StoreValue], visit: @escaping (any StoreRow) throws -> Void,
    then check: @escaping () throws -> Void) throws

  /// Waits for what has been enqueued, if there is anything.
  func flush() throws

  /// Fails the transaction with an error, from this call or a later one, unless a count is zero.
  func refuse(unlessZero count: String, _ parameters: [StoreValue], with error: any Error) throws

  /// Says that the program's own reads come next in a serializable transaction, which has written nothing.
  /// One that fails then costs no more than itself, and one that loses a race still gets an answer.
  func startReading() throws

  /// Enqueues statements that follow the commit, in a transaction of their own that is not waited for
  /// on disk. They may run twice, or fail unnoticed.
  func afterCommit(_ work: @escaping () throws -> Void) throws
}

// What a connection does if it queues nothing.
extension SQLConnection {
  package func enqueue(
    _ sql: String, _ parameters: [StoreValue], visit: @escaping (any StoreRow) throws -> Void,
    then check: @escaping () throws -> Void
  ) throws {
    try query(sql, parameters, visit: visit)
    try check()
  }

  package func flush() throws {}

  package func startReading() throws {}

  package func refuse(unlessZero count: String, _ parameters: [StoreValue], with error: any Error)
    throws
  {
    guard try integer(count, parameters) == 0 else { throw error }
  }

  package func afterCommit(_ work: @escaping () throws -> Void) throws { try work() }
}

extension SQLConnection {
  /// For a database in which a savepoint starts a transaction if none is open.
  package func inSnapshot<Result>(_ body: () throws -> Result) throws -> Result {
    try execute("SAVEPOINT snapshot")
    defer { try? execute("RELEASE snapshot") }
    return try body()
  }

  package func execute(_ sql: String) throws {
    try execute(sql, [])
  }

  package func enqueue(
    _ sql: String, _ parameters: [StoreValue] = [],
    visit: @escaping (any StoreRow) throws -> Void = { _ in }
  ) throws {
    try enqueue(sql, parameters, visit: visit) {}
  }

  /// The first column of the last row, or null if there are no rows.
  package func value(_ sql: String, _ parameters: [StoreValue] = [], as type: ValueType) throws
    -> StoreValue
  {
    var value: StoreValue = .null
    try query(sql, parameters) { value = try $0.value(at: 0, as: type) }
    return value
  }

  package func integer(_ sql: String, _ parameters: [StoreValue] = []) throws -> Int64 {
    try value(sql, parameters, as: .integer).integer ?? 0
  }
}
