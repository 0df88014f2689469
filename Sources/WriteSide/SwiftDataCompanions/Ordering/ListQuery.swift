import Foundation
import SwiftData

/// The filter, sort and page of the query that a companion's models came from.
public struct _ListQuery<Model: PersistentModel> {
  private(set) var descriptor: FetchDescriptor<Model>
  private var sort: [(keyPath: PartialKeyPath<Model>?, order: SortOrder)]
  /// False for the arguments of a `@Query` attribute, which the view's initialiser may have replaced.
  private(set) var isCertain: Bool = false

  public init(_ descriptor: FetchDescriptor<Model>) {
    self.descriptor = descriptor
    sort = descriptor.sortBy.map { ($0.keyPath, $0.order) }
  }

  public init(filter: Predicate<Model>? = nil, sort: [SortDescriptor<Model>] = []) {
    self.init(FetchDescriptor(predicate: filter, sortBy: sort))
  }

  public init<Key>(
    filter: Predicate<Model>? = nil, sort: KeyPath<Model, Key>, order: SortOrder = .forward
  ) {
    descriptor = FetchDescriptor(predicate: filter)
    self.sort = [(sort, order)]
  }

  public init(fetching descriptor: FetchDescriptor<Model>) {
    self.init(descriptor)
    isCertain = true
  }

  /// The descriptor inside a `Query`, which has no public way to it.
  public init?(reflecting query: Any) {
    let members: [Any] = Mirror(reflecting: query).children.map(\.value)
    guard let descriptor = members.lazy.compactMap({ $0 as? FetchDescriptor<Model> }).first else {
      return nil
    }
    self.init(fetching: descriptor)
  }

  /// The same query in sections, whose key is sorted by first.
  public func grouped(by keyPath: KeyPath<Model, String>) -> Self {
    grouped(by: SortDescriptor(keyPath.asSendable))
  }

  @_disfavoredOverload
  public func grouped(by keyPath: KeyPath<Model, String?>) -> Self {
    grouped(by: SortDescriptor(keyPath.asSendable))
  }

  private func grouped(by first: SortDescriptor<Model>) -> Self {
    guard sort.first?.keyPath != first.keyPath else { return self }
    var query: Self = self
    query.descriptor.sortBy.insert(first, at: 0)
    query.sort.insert((first.keyPath, .forward), at: 0)
    return query
  }

  /// The positions that an offset and a limit let through, or nil if there is neither.
  var page: Range<Int>? {
    let offset: Int = max(0, descriptor.fetchOffset ?? 0)
    guard let limit = descriptor.fetchLimit, limit > 0 else {
      return offset > 0 ? offset..<Int.max : nil
    }
    return offset..<offset + min(limit, .max - offset)
  }

  func accepts(_ model: Model) -> Bool {
    (try? descriptor.predicate?.evaluate(model)) ?? true
  }

  /// Every model that the filter accepts, in order. Nil if the sort is not known as descriptors.
  func fetchAllPages(from context: ModelContext) throws -> [Model]? {
    guard descriptor.sortBy.count == sort.count else { return nil }
    return try context.fetch(
      FetchDescriptor(predicate: descriptor.predicate, sortBy: descriptor.sortBy))
  }

  /// The direction in which the query sorts by `keyPath`, and the sorts that come before that one.
  func sort(by keyPath: PartialKeyPath<Model>) -> (
    order: SortOrder, groups: [SortDescriptor<Model>]
  )? {
    sort.firstIndex { $0.keyPath == keyPath }.map {
      (sort[$0].order, Array(descriptor.sortBy.prefix($0)))
    }
  }

  /// Whether `keyPath` surely has no part in the order. Key paths through a protocol or a computed
  /// property may mean the same value without being equal.
  func ignores(_ keyPath: PartialKeyPath<Model>) -> Bool {
    if sort.isEmpty { return isCertain }
    guard sort(by: keyPath) == nil else { return false }
    let stored: [AnyKeyPath?] = Model.storedKeyPaths
    return ([keyPath] + sort.map(\.keyPath)).allSatisfy(stored.contains)
  }
}

extension ReorderableCompanion {
  public func _listing(
    _ query: @autoclosure @escaping () -> _ListQuery<Element>, history: _SnapshotHistory? = nil
  ) -> Self {
    _ordering.makeQuery = query
    if let history { _ordering.history = history }
    return self
  }
}
