import QuireStore

/// One context's use of the stores: its author, its open transactions, and its commit of unknown outcome.
final class StoreSession {
  /// Queues a read of the store's external changes.
  typealias ChangeRead = (any StoreReader, _ storeIndex: Int) throws -> Void

  /// The session that has transactions open around the program's code on this thread.
  private static var blockOwner: StoreSession? {
    get {
      UnsafeRawPointer(bitPattern: blockOwnerAddress.value).map {
        Unmanaged.fromOpaque($0).takeUnretainedValue()
      }
    }
    set { blockOwnerAddress.value = newValue.map { Int(bitPattern: ObjectIdentifier($0)) } ?? 0 }
  }

  private static let blockOwnerAddress: ThreadLocal = ThreadLocal()

  var author: String?
  /// Whether `atomically` has its transactions open.
  private(set) var isInBlock: Bool = false
  /// A failure inside the block that the program could not be told of.
  private var blockFailure: (any Error)?
  /// The session whose block this one's is inside.
  private weak var outerBlockOwner: StoreSession?
  let stores: StoreCoordinator
  /// By store. Reads go through these while they are open.
  private var transactions: [Int: any StoreReader] = [:]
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
    if let reader = transactions[storeIndex] { return try body(reader) }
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
    if let writer = transactions[storeIndex] as? any StoreWriter,
      !stores.stores[storeIndex].isReadOnly
    {
      return try body(writer)
    }
    return try open(storeIndex, .rowLocks, body)
  }

  /// Runs `body` with a serializable transaction open in every store.
  ///
  /// - Parameters:
  ///   - committed: Gets the stores that have committed, which may be some even after an error.
  ///   - body: It runs again if a store has to retry.
  func runBlock<Result>(committed: inout Set<Int>, _ body: () throws -> Result) throws -> Result {
    guard !isWriting else { throw Self.reentered }
    func run(in indexes: ArraySlice<Int>) throws -> Result {
      guard let index = indexes.first else {
        (outerBlockOwner, Self.blockOwner) = (Self.blockOwner, self)
        isInBlock = true
        defer { (isInBlock, Self.blockOwner) = (false, outerBlockOwner) }
        return try body()
      }
      guard !stores.stores[index].isReadOnly else {
        return try stores.stores[index].readSnapshot { reader in
          transactions[index] = reader
          defer { transactions[index] = nil }
          return try run(in: indexes.dropFirst())
        }
      }
      let result: Result = try open(index, .serializable) { _ in try run(in: indexes.dropFirst()) }
      committed.insert(index)
      return result
    }
    return try run(in: Array(stores.stores.indices)[...])
  }

  /// Returns false if there is no block to fail.
  func failBlock(with error: any Error) -> Bool {
    if isInBlock { blockFailure = blockFailure ?? error }
    return isInBlock
  }

  /// Runs the program's part of a block. What it makes of an empty value that stands for a failure, a
  /// result or an error, does not count.
  func failingOnUnseenErrors<Value>(_ block: () throws -> Value) throws -> Value {
    blockFailure = nil
    let outcome: Result<Value, any Error> = Result(catching: block)
    if let blockFailure { throw blockFailure }
    return try outcome.get()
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
    guard let innermost = Self.blockOwner, case let store = stores.stores[storeIndex],
      !store.isServer, !store.isReadOnly,
      sequence(first: innermost, next: \.outerBlockOwner).flatMap(\.stores.stores)
        .contains(where: { $0.identifier == store.identifier && !$0.isReadOnly })
    else { return }
    throw StoreError(
      .busy, "Another context was asked to save inside atomically, which holds the store.",
      remedy: "Make the change in the block's own context, or save it after the block.")
  }

  private static let reentered: StoreError = StoreError(
    .busy, "The context was asked to write while it was saving.",
    remedy: "Save after the encoder or predicate that asked has returned.")
}
