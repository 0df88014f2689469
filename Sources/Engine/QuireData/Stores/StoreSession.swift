import QuireStore

/// One context's use of the stores: its author, its open transactions, and its commit of unknown outcome.
final class StoreSession {
  /// Queues a read of the store's external changes.
  typealias ChangeRead = (any StoreReader, _ storeIndex: Int) throws -> Void

  /// The session that has transactions open around the program's code on this thread.
  private static let blockOwner: ThreadLocal = ThreadLocal()

  var author: String?
  /// Whether `atomically` has its transactions open.
  private(set) var isInBlock: Bool = false
  private let stores: StoreCoordinator
  /// By store. Reads go through these while they are open.
  private var transactions: [Int: any StoreWriter] = [:]
  /// The stores that a `write` is under way in.
  private var writes: Set<Int> = []
  private var changeRead: ChangeRead?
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
    guard let changeRead else { return try stores.stores[storeIndex].read(body) }
    return try stores.stores[storeIndex].read { reader in
      try changeRead(reader, storeIndex)
      return try body(reader)
    }
  }

  /// Has each read and transaction that `work` starts begin with a read of external changes.
  func starting<Result>(with read: ChangeRead?, _ work: () throws -> Result) rethrows -> Result {
    guard let read else { return try work() }
    changeRead = read
    defer { changeRead = nil }
    return try work()
  }

  /// Runs `body` in a transaction, more than once if the store has to retry. Inside a block it is the
  /// block's transaction.
  func write<Result>(to storeIndex: Int, _ body: (any StoreWriter) throws -> Result) throws
    -> Result
  {
    guard writes.insert(storeIndex).inserted else { throw Self.reentered }
    defer { writes.remove(storeIndex) }
    if let writer = transactions[storeIndex] { return try body(writer) }
    return try open(storeIndex, .rowLocks, body)
  }

  /// Runs `body` with a serializable transaction open in every store that takes writes.
  ///
  /// - Parameters:
  ///   - committed: Gets the stores that have committed, which may be some even after an error.
  ///   - body: It runs again if a store has to retry.
  func runBlock<Result>(committed: inout Set<Int>, _ body: () throws -> Result) throws -> Result {
    guard !isWriting else { throw Self.reentered }
    func run(in indexes: ArraySlice<Int>) throws -> Result {
      guard let index = indexes.first else {
        let outer: Int = Self.blockOwner.value
        (isInBlock, Self.blockOwner.value) = (true, Int(bitPattern: ObjectIdentifier(self)))
        defer { (isInBlock, Self.blockOwner.value) = (false, outer) }
        return try body()
      }
      let result: Result = try open(index, .serializable) { _ in try run(in: indexes.dropFirst()) }
      committed.insert(index)
      return result
    }
    return try run(in: stores.stores.indices.filter { !stores.stores[$0].isReadOnly }[...])
  }

  /// Keeps models that a save loads, so that no `deinit` runs under the store's lock.
  func retainWhileWriting(_ models: [some AnyObject]) {
    if !writes.isEmpty { retained += models.lazy.map { $0 as AnyObject } }
  }

  func forgetUnconfirmedCommit() { unconfirmedCommit = nil }

  private func open<Result>(
    _ storeIndex: Int, _ isolation: Isolation, _ body: (any StoreWriter) throws -> Result
  ) throws -> Result {
    try checkNoBlockHolds(storeIndex)
    if try unconfirmedCommit?() == true {
      throw StoreError(
        .alreadySaved, "The save whose outcome was unknown has been committed.",
        remedy: "Roll back, which brings in what was saved, and repeat only the changes made since."
      )
    }
    unconfirmedCommit = nil
    defer { if !isWriting { _ = exchange(&retained, with: []) } }
    do {
      return try stores.stores[storeIndex].write(isolation) { writer in
        transactions[storeIndex] = writer
        defer { transactions[storeIndex] = nil }
        try changeRead?(writer, storeIndex)
        return try body(writer)
      }
    } catch let error as StoreError {
      unconfirmedCommit = error.wasCommitted
      throw error
    }
  }

  /// A file has one writer, and this thread would wait for itself.
  private func checkNoBlockHolds(_ storeIndex: Int) throws {
    guard let address = UnsafeRawPointer(bitPattern: Self.blockOwner.value),
      case let store = stores.stores[storeIndex], !store.isServer, !store.isReadOnly,
      Unmanaged<StoreSession>.fromOpaque(address).takeUnretainedValue().stores.storeIdentifiers
        .contains(stores.storeIdentifiers[storeIndex])
    else { return }
    throw StoreError(
      .busy, "Another context was asked to save inside atomically, which holds the store.",
      remedy: "Make the change in the block's own context, or save it after the block.")
  }

  private static let reentered: StoreError = StoreError(
    .busy, "The context was asked to write while it was saving.",
    remedy: "Save after the encoder or predicate that asked has returned.")
}
