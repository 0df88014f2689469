import QuireStore

/// Reads or deletes the transactions that a descriptor matches, in all of a container's stores.
struct HistoryFetch {
  typealias Transaction = DefaultHistoryTransaction

  /// How many are in memory at once, apart from the results, where Swift has to test or sort them.
  private static let pageSize: Int = 200

  private let descriptor: HistoryDescriptor<Transaction>
  private let session: StoreSession
  private let stores: StoreCoordinator
  private let limit: Int?
  /// A further test, which no predicate could make without expanding every change.
  var test: ((Transaction) -> Bool)?

  init(
    _ descriptor: HistoryDescriptor<Transaction>, session: StoreSession, stores: StoreCoordinator
  ) {
    self.descriptor = descriptor
    self.session = session
    self.stores = stores
    limit = descriptor.fetchLimit == 0 ? nil : Int(clamping: descriptor.fetchLimit)
  }

  /// - Throws: `historyTokenExpired` if any transaction may be missing after a token that the
  ///   predicate starts from.
  func transactions() throws -> [Transaction] {
    let translations: [HistoryTranslation] = try translate()
    let found: [Transaction] = try matches(translations)
    // Afterwards, so that a deletion in between cannot go unnoticed.
    for token in translations.flatMap(\.starts) {
      guard let index = stores.storeIdentifiers.firstIndex(of: token.store),
        try session.read(index, { try $0.history.span() }).contains(
          token.number, knownGaps: token.knownGaps)
      else {
        throw SwiftDataError.historyTokenExpired.saying(
          """
          The history no longer goes on from transaction \(token.number) of store \(token.store). Take \
          the newest token, and then fetch the models afresh.
          """)
      }
    }
    return found
  }

  func delete() throws {
    let translations: [HistoryTranslation] = try translate()
    let listed: [Transaction]? =
      limit == nil && translations.allSatisfy(\.isExact) ? nil : try matches(translations)
    for (index, store) in stores.storeIdentifiers.enumerated() {
      let numbers: [StoreValue]? = listed?.filter { $0.storeIdentifier == store }.map {
        .integer($0.id)
      }
      let filter: Condition =
        numbers.map { .isIn(HistoryColumn.number.term, $0, .integer) } ?? translations[index].filter
      try session.write(to: index) { try $0.history.delete(where: filter) }
    }
  }

  private func translate() throws -> [HistoryTranslation] {
    try stores.storeIdentifiers.map { try HistoryTranslation(descriptor, store: $0, in: stores) }
  }

  private func matches(_ translations: [HistoryTranslation]) throws -> [Transaction] {
    let lists: [[Transaction]] = try translations.enumerated().map { index, translation in
      for reason in translation.omissions {
        stores.log.record(.memoryFallback, "Filtering the history in memory: \(reason)")
      }
      do {
        guard translation.isExact, test == nil, let order = translation.order else {
          return try scan(index, where: translation.filter, order: translation.order)
        }
        return try read(index, where: translation.filter, order: order, limit: limit)
      } catch let error as StoreError where error.code == .queryTooComplex {
        return try scan(index, where: .constant(true), order: translation.order)
      }
    }
    return Array(lists.reduce([], merge).prefix(limit ?? .max))
  }

  /// Goes through one store's history a page at a time.
  private func scan(_ store: Int, where filter: Condition, order: [StoreQuery.Ordering]?) throws
    -> [Transaction]
  {
    let number: Term = HistoryColumn.number.term
    let isByNumber: Bool = order.map { $0.first?.term ?? number == number } ?? false
    let isReversed: Bool = isByNumber && order?.first?.isReversed == true
    var found: [Transaction] = []
    var rest: Condition = .constant(true)
    while !isByNumber || found.count < limit ?? .max {
      let page: [Transaction] = try read(
        store, where: filter && rest,
        order: [HistoryColumn.number.ordering(isReversed: isReversed)],
        limit: Self.pageSize)
      found += try page.filter(isMatch)
      if let limit, !isByNumber { found = Array(found.sorted(by: precedes).prefix(limit)) }
      guard page.count == Self.pageSize, let last = page.last else { break }
      rest = .compare(number, isReversed ? .less : .greater, .literal(.integer(last.id)), .integer)
    }
    return isByNumber ? found : found.sorted(by: precedes)
  }

  private func read(
    _ store: Int, where filter: Condition, order: [StoreQuery.Ordering], limit: Int?
  )
    throws -> [Transaction]
  {
    let tables: [Table] = stores.tables.filter { $0.storeIndex == store }
    return try session.read(store) {
      try $0.history.transactions(where: filter, order: order, limit: limit)
    }
    .map { Transaction($0, store: stores.storeIdentifiers[store], tables: tables) }
  }

  private func isMatch(_ transaction: Transaction) throws -> Bool {
    // On a copy, so that the changes which the predicate expands do not stay in memory.
    try test?(transaction) != false
      && descriptor.predicate?.matches(transaction.compactCopy) != false
  }

  // MARK: Order

  /// Each store numbers its own transactions, so between stores their times stand in for that.
  private func precedes(_ lhs: Transaction, _ rhs: Transaction) -> Bool {
    let sequence: ComparisonResult =
      lhs.storeIdentifier == rhs.storeIdentifier
      ? ComparisonResult(lhs.id, rhs.id) : ComparisonResult(lhs.timestamp, rhs.timestamp)
    for sort in descriptor.sortBy {
      guard sort.keyPath.flatMap(HistoryTranslation.column) != .number else {
        return sequence == (sort.order == .forward ? .orderedAscending : .orderedDescending)
      }
      let order: ComparisonResult = sort.compare(lhs, rhs)
      if order != .orderedSame { return order == .orderedAscending }
    }
    return sequence == .orderedAscending
  }

  /// Keeps the order of each list, even where a clock has gone back.
  private func merge(_ first: [Transaction], _ second: [Transaction]) -> [Transaction] {
    var (left, right): (ArraySlice<Transaction>, ArraySlice<Transaction>) = (
      first[...], second[...]
    )
    var merged: [Transaction] = []
    while let lhs = left.first, let rhs = right.first {
      merged.append(precedes(rhs, lhs) ? right.removeFirst() : left.removeFirst())
    }
    return merged + left + right
  }
}
