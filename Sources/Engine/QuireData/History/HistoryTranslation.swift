import QuireStore

/// A predicate and a sort of transactions, as one store's query has them.
final class HistoryTranslation {
  private typealias Transaction = DefaultHistoryTransaction

  private struct Row: CustomOperand {
    unowned let translation: HistoryTranslation

    func member(_ keyPath: AnyKeyPath) throws -> Operand {
      // By its type, which a key path from generic code shows too.
      if type(of: keyPath).valueType == DefaultHistoryToken.self {
        return .custom(Token(translation: translation))
      }
      if keyPath == \Transaction.storeIdentifier {
        return .term(.literal(.text(translation.store)))
      }
      guard let column = column(at: keyPath) else {
        throw Untranslatable("SQL cannot read this member of a transaction")
      }
      return .term(column.term)
    }
  }

  private struct Token: CustomOperand {
    unowned let translation: HistoryTranslation

    func compare(_ comparison: Condition.Comparison, with value: Any) throws -> Condition {
      guard let token = unwrap(value) as? DefaultHistoryToken else { return .constant(false) }
      let isLater: Bool = comparison == .greater || comparison == .greaterOrEqual
      if comparison != .equal, isLater != translation.translator.isNegated {
        translation.starts.append(token)
      }
      guard token.store == translation.store else { return .constant(isLater) }
      return .compare(
        HistoryColumn.number.term, comparison, .literal(.integer(token.number)), .integer)
    }
  }

  /// Lets through every transaction that matches, and others too unless `isExact`.
  private(set) var filter: Condition = .constant(true)
  /// Nil if the store cannot sort this way.
  let order: [StoreQuery.Ordering]?
  /// The tokens that the predicate goes on from.
  private(set) var starts: [DefaultHistoryToken] = []
  private let store: String
  private let translator: PredicateTranslator

  var omissions: [String] { translator.omissions }
  var isExact: Bool { omissions.isEmpty }

  init(
    _ descriptor: HistoryDescriptor<DefaultHistoryTransaction>, store: String,
    in stores: StoreCoordinator
  )
    throws
  {
    self.store = store
    let columns: [StoreQuery.Ordering] = descriptor.sortBy.compactMap { sort in
      let column: HistoryColumn? = sort.keyPath.flatMap(Self.column)
      return column?.type == .text ? nil : column?.ordering(isReversed: sort.order == .reverse)
    }
    order = columns.count == descriptor.sortBy.count ? columns : nil
    // Not every database searches and orders text as Swift does.
    var abilities: QueryAbilities = QueryAbilities()
    (abilities.textTests, abilities.collations) = ([], [])
    (abilities.countsCharacters, abilities.hasRealArithmetic) = (false, false)
    translator = PredicateTranslator(session: StoreSession(stores), abilities: abilities)
    guard let predicate = descriptor.predicate else { return }
    filter = try translator.filter(for: predicate, of: .custom(Row(translation: self)))
  }

  static func column(at keyPath: AnyKeyPath) -> HistoryColumn? {
    switch keyPath {
    case \Transaction.transactionIdentifier, \Transaction.id, \Transaction.token: .number
    case \Transaction.timestamp: .time
    case \Transaction.author: .author
    case \Transaction.bundleIdentifier: .program
    case \Transaction.processIdentifier: .process
    default: nil
    }
  }
}
