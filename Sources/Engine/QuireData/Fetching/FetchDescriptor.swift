/// Which models to fetch, and in what order.
public struct FetchDescriptor<T: PersistentModel>: @unchecked Sendable {
  /// The test that models must pass. Nil matches all.
  public var predicate: Predicate<T>?
  /// The order. Models that tie come in the order of their insertion.
  public var sortBy: [SortDescriptor<T>]
  /// The most models to return. Nil or zero means no limit.
  public var fetchLimit: Int?
  /// How many matching models to skip.
  public var fetchOffset: Int? = 0
  /// Whether unsaved insertions, edits and deletions count.
  public var includePendingChanges: Bool = true
  /// A hint that has no effect: all attributes are loaded but those in external storage.
  public var propertiesToFetch: [PartialKeyPath<T>] = []
  /// Relationships to load for all the results at once.
  public var relationshipKeyPathsForPrefetching: [PartialKeyPath<T>] = []

  /// Makes a descriptor.
  public init(predicate: Predicate<T>? = nil, sortBy: [SortDescriptor<T>] = []) {
    self.predicate = predicate
    self.sortBy = sortBy
  }

  var limit: Int? { fetchLimit.flatMap { $0 > 0 ? $0 : nil } }
  var offset: Int { max(0, fetchOffset ?? 0) }
}

extension FetchDescriptor: Equatable {
  /// Predicates cannot be compared, so they count as equal only if one is a copy of the other.
  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.equalsApartFromPredicate(rhs) && lhs.predicateIdentity == rhs.predicateIdentity
  }

  func equalsApartFromPredicate(_ other: Self) -> Bool {
    sortBy == other.sortBy && limit == other.limit && offset == other.offset
      && includePendingChanges == other.includePendingChanges
      && propertiesToFetch == other.propertiesToFetch
      && relationshipKeyPathsForPrefetching == other.relationshipKeyPathsForPrefetching
  }

  /// Each predicate that is made gets a variable of its own.
  private var predicateIdentity: PredicateExpressions.VariableID? { predicate?.variable.key }
}
