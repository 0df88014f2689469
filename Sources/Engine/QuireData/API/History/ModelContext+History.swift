extension ModelContext {
  /// What the history records as the author of this context's saves and batch deletes.
  public var author: String? {
    get { tracker.session.author }
    set {
      tracker.session.author = newValue
      tracker.stores.noteUseOfHistory()
    }
  }

  /// The saved transactions that match, oldest first unless the descriptor sorts them.
  ///
  /// - Throws: `historyTokenExpired` if the predicate asks for what follows a token, and that token's
  ///   transaction or a later one has been deleted.
  public func fetchHistory<T: HistoryTransaction>(_ descriptor: HistoryDescriptor<T>) throws -> [T]
  {
    let transactions: [DefaultHistoryTransaction] = try tracker.perform {
      let found: [DefaultHistoryTransaction] = try historyFetch(descriptor).transactions()
      // The caller goes on to read the models, which must be at least as new as these.
      try refresher.refresh()
      return found
    }
    return transactions as? [T] ?? []
  }

  /// Deletes the transactions that match, at once. No model changes.
  public func deleteHistory<T: HistoryTransaction>(_ descriptor: HistoryDescriptor<T>) throws {
    try tracker.perform { try historyFetch(descriptor).delete() }
  }

  private func historyFetch<T>(_ descriptor: HistoryDescriptor<T>) throws -> HistoryFetch {
    guard let descriptor = descriptor as? HistoryDescriptor<DefaultHistoryTransaction> else {
      throw SwiftDataError.invalidTransactionFetchRequest.saying(
        "The stores have no transactions of type \(T.self). Use DefaultHistoryTransaction.")
    }
    tracker.stores.noteUseOfHistory()
    // This is also how a store learns of another build's migration.
    try refresher.refresh()
    return HistoryFetch(descriptor, session: tracker.session, stores: tracker.stores)
  }
}
