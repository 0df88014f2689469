import Foundation
import SwiftData

/// Works out what order a change to a list asks for, and whether the list can show it.
///
/// Each operation returns what it had to leave undone.
public final class _Ordering<Model: PersistentModel> {
  private let key: any OrderKey<Model>
  private let statedOrder: SortOrder?
  let spacing: KeySpacing
  private let source: ListSource
  private let context: ModelContext
  var history: _SnapshotHistory = _SnapshotHistory()
  var makeQuery: (() -> _ListQuery<Model>)?
  private lazy var query: _ListQuery<Model>? = makeQuery?()
  /// The sorts that come before the key's. The key orders only models that these find equal.
  private lazy var groups: [SortDescriptor<Model>] = query?.sort(by: key.keyPath)?.groups ?? []
  private lazy var isKeyIgnored: Bool = query?.ignores(key.keyPath) ?? false

  init(
    by keyPath: WritableKeyPath<Model, some Comparable>, order: SortOrder?, keys: KeySpacing,
    source: ListSource, in context: ModelContext
  ) {
    key = StoredKey(property: keyPath)
    (statedOrder, spacing, self.source, self.context) = (order, keys, source, context)
  }

  // MARK: Operations

  /// - Parameter wanted: The shown models after the move.
  func move(_ moved: [Model], to offset: Int, giving wanted: [Model], in listing: Listing<Model>)
    throws -> [any Error]
  {
    if let reason = reasonNotSorted(listing) { return [reason] }
    let (before, after): ([Model], [Model]) =
      (listing.shown.filter { !$0.isGone }, wanted.filter { !$0.isGone })
    guard zip(before, after).allSatisfy(isSameGroup) else { return [CompanionError.outsideGroup] }

    let models: [Model] = try current(listing)
    let order: SortOrder? = order(of: models)
    remember(order ?? .forward, of: models)
    guard isSpaced else {
      return try writer.arrange(wanted, moving: moved, among: models, in: order)
    }
    let others: [Model] = models.without(moved)
    return try place(
      moved.filter { !$0.isGone }, at: position(of: offset, in: listing, among: others),
      among: others, in: order ?? .forward)
  }

  func insert(_ models: [Model], at offset: Int, in listing: Listing<Model>) throws -> [any Error] {
    if let reason = reasonNotSorted(listing) {
      return try [reason] + (mayOverwrite(with: models) ? append(models, to: listing) : [])
    }
    let others: [Model] = try current(listing).without(models)
    guard models.allSatisfy({ writer.canList($0, beside: others.first) }) else {
      return try [CompanionError.hiddenByFilter] + append(models, to: listing)
    }
    let position: Int = position(of: offset, in: listing, among: others)
    guard models.allSatisfy({ groupAllows($0, at: position, among: others) }) else {
      return try [CompanionError.outsideGroup] + append(models, to: listing)
    }
    let order: SortOrder = order(of: others) ?? .forward
    remember(order, of: others, adding: models)
    return try place(models, at: position, among: others, in: order)
      + (query?.page?.contains(position) == false ? [CompanionError.outsidePage] : [])
  }

  /// - Parameter refetching: Whether the snapshot may be long out of date.
  func append(_ models: [Model], to listing: Listing<Model>, refetching: Bool = false) throws
    -> [any Error]
  {
    guard let first = models.first else { return [] }
    var others: [Model] = try current(listing, refetching: refetching).without(models)
      .filter { isSameGroup($0, first) }
    let order: SortOrder = (isKeyIgnored ? statedOrder : order(of: others)) ?? .forward
    if isKeyIgnored { others = key.sorted(others, in: order) }
    remember(order, of: others, adding: models.filter { writer.canList($0, beside: others.first) })
    let end: Int = listing.position(of: .max, among: others, hasMore: listing.isSubset)
    return try place(models, at: end, among: others, in: order)
  }

  /// A date says more than a position, so a query's model keeps its own, as it does with `append`.
  func shouldReplaceKey(ofDraftThatSets keyPaths: [AnyKeyPath]) -> Bool {
    key.scale != nil && !keyPaths.contains(key.keyPath)
      && (isSpaced || source == .relationship || key.type != Date.self)
  }

  var mayHaveUniqueKey: Bool { key.mayBeUnique(in: context.container.schema) }

  /// Whether any of the models has the key of another row, where keys may have to be unique.
  func mayOverwrite(with models: [Model]) throws -> Bool {
    guard mayHaveUniqueKey else { return false }
    let others: [Model] = try context.fetch(FetchDescriptor<Model>()).without(models)
    return models.contains { model in others.contains { key.hasTies([model, $0]) } }
  }

  // MARK: The list

  /// Keys of a type that cannot be made are only ever dealt out again.
  private var isSpaced: Bool { spacing == .spaced && key.scale != nil }

  private var writer: KeyWriter<Model> {
    KeyWriter(key: key, source: source, query: query, context: context)
  }

  /// The models as a fresh fetch would give them, with those that a page hides.
  private func current(_ listing: Listing<Model>, refetching: Bool = false) throws -> [Model] {
    if let query, query.page != nil || refetching && query.isCertain,
      let fetched = try query.fetchAllPages(from: context)
    {
      return fetched
    }
    // The snapshot may show another context's move while its models still have their old keys.
    if isSpaced || query?.isCertain == true { try context.refresh(listing.whole) }
    let unlisted: [Model] = source == .query ? listing.shown.without(listing.whole) : []
    let added: [Model] = history.added.compactMap { $0 as? Model }.without(listing.whole + unlisted)
    let models: [Model] = (listing.whole + unlisted + added).filter { !$0.isGone }
    if let order = history.order, groups.isEmpty { return key.sorted(models, in: order) }
    guard isSpaced || !unlisted.isEmpty || !added.isEmpty, let order = order(of: models) else {
      return models
    }
    return grouped(models).flatMap { key.sorted($0, in: order) }
  }

  private func position(of offset: Int, in listing: Listing<Model>, among others: [Model]) -> Int {
    listing.position(of: offset, among: others, hasMore: listing.isSubset || query?.page != nil)
  }

  /// A relationship needs no history, since its array is always current. And if the key does not sort
  /// the models, it could not sort them again.
  private func remember(_ order: SortOrder, of models: [Model], adding new: [Model] = []) {
    guard source == .query, !groups.isEmpty || !key.shows(order, in: models.reversed()) else {
      return
    }
    history.order = order
    history.added = history.added.without(new) + new
  }

  /// The direction of the sort, or nil if the models do not seem to be sorted by the key.
  private func order(of models: [Model]) -> SortOrder? {
    let declared: SortOrder? = query?.sort(by: key.keyPath)?.order
    if query?.isCertain == true, let declared { return declared }
    if let known = statedOrder ?? history.order { return known }
    // The step from one group to the next can look like a direction.
    if !groups.isEmpty { return declared }
    let (rises, falls): (Int, Int) =
      (key.steps(.forward, in: models), key.steps(.reverse, in: models))
    // Other contexts' moves may have changed a few spaced keys since the snapshot.
    guard rises != falls, isSpaced || min(rises, falls) == 0 else { return declared }
    return rises > falls ? .forward : .reverse
  }

  private func reasonNotSorted(_ listing: Listing<Model>) -> CompanionError? {
    if isKeyIgnored { return .notSortedByKey }
    guard listing.isSubset, !listing.shown.isSubsequence(of: listing.whole) else { return nil }
    let order: SortOrder = order(of: listing.whole.filter { !$0.isGone }) ?? .forward
    let isSorted: Bool = grouped(listing.shown.filter { !$0.isGone })
      .allSatisfy { !key.shows(order, in: $0.reversed()) }
    return isSorted ? nil : .notSortedByKey
  }

  // MARK: Groups

  private func isSameGroup(_ first: Model, _ second: Model) -> Bool {
    groups.allSatisfy { $0.compare(first, second) == .orderedSame }
  }

  /// The models of each group, with the groups in the order in which they first appear.
  private func grouped(_ models: [Model]) -> [[Model]] {
    var runs: [[Model]] = []
    for model in models {
      if let index = runs.lastIndex(where: { isSameGroup($0[0], model) }) {
        runs[index].append(model)
      } else {
        runs.append([model])
      }
    }
    return runs
  }

  /// The first of a new group is let in between any two groups, since only the store knows their order.
  private func groupAllows(_ model: Model, at position: Int, among others: [Model]) -> Bool {
    let neighbours: [Model] = Array(others.prefix(position + 1).dropFirst(max(0, position - 1)))
    if others.contains(where: { isSameGroup($0, model) }) {
      return neighbours.contains { isSameGroup($0, model) }
    }
    return neighbours.count < 2 || !isSameGroup(neighbours[0], neighbours[1])
  }

  private func place(
    _ models: [Model], at position: Int, among others: [Model], in order: SortOrder
  )
    throws -> [any Error]
  {
    try grouped(models).flatMap { group in
      let earlier: [Model] = others[..<position].filter { isSameGroup($0, group[0]) }
      let later: [Model] = others[position...].filter { isSameGroup($0, group[0]) }
      return try writer.place(
        group, at: earlier.count, among: earlier + later, in: order, isSpaced: isSpaced)
    }
  }
}

/// Where a list's models come from.
enum ListSource {
  /// Equal keys come back in the same order every time, so ties that a change does not touch stay.
  case query
  /// Apple's framework shuffles a relationship's array, so a change leaves no ties.
  case relationship
}
