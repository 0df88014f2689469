/// Which transactions of the history to fetch or delete.
public struct HistoryDescriptor<TransactionType: HistoryTransaction> {
  /// The test that transactions must pass. Nil matches all.
  public var predicate: Predicate<TransactionType>?
  /// The order. Without one, the oldest comes first.
  public var sortBy: [SortDescriptor<TransactionType>]
  /// The most transactions to take, from the start of that order. Zero means no limit.
  public var fetchLimit: UInt64 = 0

  /// Makes a descriptor of the transactions that pass a test, oldest first.
  public init(predicate: Predicate<TransactionType>? = nil) {
    self.init(predicate: predicate, sortBy: [])
  }

  /// Makes a descriptor with an order.
  public init(
    predicate: Predicate<TransactionType>? = nil, sortBy: [SortDescriptor<TransactionType>] = []
  ) {
    self.predicate = predicate
    self.sortBy = sortBy
  }
}

/// Something that keeps a history.
public protocol HistoryProviding {
  /// The type of its transactions.
  associatedtype HistoryType: HistoryTransaction

  /// The type of its transactions.
  static var historyType: HistoryType.Type { get }

  /// The transactions that match.
  func fetchHistory(_ descriptor: HistoryDescriptor<HistoryType>) throws -> [HistoryType]

  /// Deletes the transactions that match.
  func deleteHistory(_ descriptor: HistoryDescriptor<HistoryType>) throws
}
