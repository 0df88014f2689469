import Foundation
import SwiftData

/// The filter and sort of the `@Query` beside a `@Writable`. The macro passes on that attribute's
/// arguments, since a query does not reveal them.
public struct _DeclaredQuery<Model: PersistentModel> {
  let filter: Predicate<Model>?
  private let sort: [(keyPath: PartialKeyPath<Model>?, order: SortOrder)]
  /// Whether an offset or a limit may hide matching models on each side of the snapshot.
  private(set) var hides: (earlier: Bool, later: Bool) = (false, false)

  public init(filter: Predicate<Model>? = nil, sort: [SortDescriptor<Model>] = []) {
    self.filter = filter
    self.sort = sort.map { ($0.keyPath, $0.order) }
  }

  public init<Key>(
    filter: Predicate<Model>? = nil, sort: KeyPath<Model, Key>, order: SortOrder = .forward
  ) {
    self.filter = filter
    self.sort = [(sort, order)]
  }

  public init(_ descriptor: FetchDescriptor<Model>) {
    self.init(filter: descriptor.predicate, sort: descriptor.sortBy)
    hides = (descriptor.fetchOffset ?? 0 > 0, descriptor.fetchLimit ?? 0 > 0)
  }

  /// The direction in which the query sorts by `keyPath`, and whether another property comes first.
  func sort(by keyPath: PartialKeyPath<Model>) -> (order: SortOrder, isWithinGroups: Bool)? {
    sort.firstIndex { $0.keyPath == keyPath }.map { (sort[$0].order, $0 > 0) }
  }
}

extension ReorderableCompanion {
  public func _beside(
    _ query: @autoclosure @escaping () -> _DeclaredQuery<Element>,
    in environment: _WritableEnvironment
  ) -> Self {
    _ordering.makeDeclaredQuery = query
    if let history = environment.history { _ordering.history = history }
    return self
  }
}
