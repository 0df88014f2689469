import QuireStore

/// One context's use of the stores: its author, its open transactions, and its commit of unknown outcome.
final class StoreSession {
  var author: String?
  private let stores: StoreCoordinator
  /// By store. Reads go through these while they are open.
  private var transactions: [Int: any StoreWriter] = [:]
  /// Asks whether the last write, whose outcome was unknown, has been committed.
  private var unconfirmedCommit: (@Sendable () throws -> Bool)?
  private var retained: [AnyObject] = []

  init(_ stores: StoreCoordinator) {
    self.stores = stores
  }

  var isWriting: Bool { !transactions.isEmpty }

  func read<Result>(_ table: Table, _ body: (any StoreReader) throws -> Result) throws -> Result {
    try read(table.storeIndex, body)
  }

  func read<Result>(_ storeIndex: Int, _ body: (any StoreReader) throws -> Result) throws -> Result
  {
    if let writer = transactions[storeIndex] { return try body(writer) }
    return try stores.stores[storeIndex].read(body)
  }

  /// Runs `body` in a transaction, more than once if the store has to retry.
  func write<Result>(to storeIndex: Int, _ body: (any StoreWriter) throws -> Result) throws
    -> Result
  {
    guard transactions[storeIndex] == nil else {
      throw StoreError(
        .busy, "The context was asked to write while it was saving.",
        remedy: "Save after the encoder or predicate that asked has returned.")
    }
    if try unconfirmedCommit?() == true {
      throw StoreError(
        .alreadySaved, "The save whose outcome was unknown has been committed.",
        remedy: "Roll back, which brings in what was saved, and repeat only the changes made since."
      )
    }
    unconfirmedCommit = nil
    defer { if !isWriting { _ = exchange(&retained, with: []) } }
    do {
      return try stores.stores[storeIndex].write { writer in
        transactions[storeIndex] = writer
        defer { transactions[storeIndex] = nil }
        return try body(writer)
      }
    } catch let error as StoreError {
      unconfirmedCommit = error.wasCommitted
      throw error
    }
  }

  /// Keeps models that a write transaction loads, so that no `deinit` runs under the store's lock.
  func retainWhileWriting(_ models: [some AnyObject]) {
    if isWriting { retained += models.lazy.map { $0 as AnyObject } }
  }

  func forgetUnconfirmedCommit() { unconfirmedCommit = nil }
}
