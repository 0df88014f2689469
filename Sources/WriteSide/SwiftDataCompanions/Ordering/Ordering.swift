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
  private lazy var grouping: Grouping<Model> =
    Grouping(sorts: query?.sort(by: key.keyPath)?.groups ?? [])
  private lazy var isKeyIgnored: Bool = query?.ignores(key.keyPath) ?? false

  init(
    by keyPath: WritableKeyPath<Model, some Comparable>, order: SortOrder?, keys: KeySpacing,
    source: ListSource, in context: ModelContext
  ) {
    key = StoredKey(property: keyPath)
    (statedOrder, spacing, self.source, self.context) = (order, keys, source, context)
  }

  // MARK: Operations

  func move(_ move: Move, in listing: Listing<Model>) throws -> [any Error] {
    if let reason = reasonNotSorted(listing) { return [reason] }
    guard staysInGroups(move, in: listing.shown) else { return [CompanionError.outsideGroup] }

    let chosen: [Model] = move.source.map { listing.shown[$0] }
    var list: CurrentList<Model> = try current(listing, moving: chosen)
    let moved: [Model] = chosen.filter(list.includes)
    guard isSpaced else { return try arrange(moved, by: move, in: listing, list) }
    list.omitted = moved.identities
    return try place(moved, at: move.destination, in: listing, list) { history.note(moved: $0) }
  }

  func insert(_ models: [Model], at offset: Int, in listing: Listing<Model>) throws -> [any Error] {
    if let reason = reasonNotSorted(listing) {
      return try [reason] + (mayOverwrite(with: models) ? append(models, to: listing) : [])
    }
    let list: CurrentList<Model> = try current(listing, adding: models)
    guard models.allSatisfy({ writer.canList($0, beside: list.sample) }) else {
      return try [CompanionError.hiddenByFilter] + append(models, to: listing)
    }
    guard try groupsAllow(models, at: offset, in: listing, list) else {
      return try [CompanionError.outsideGroup] + append(models, to: listing)
    }
    let isOnPage: Bool =
      try query?.page?.contains(listing.position(of: offset, among: list.all(), hasMore: true))
      ?? true
    return try place(models, at: offset, in: listing, list) { history.note(added: $0) }
      + (isOnPage ? [] : [CompanionError.outsidePage])
  }

  /// - Parameter refetching: Whether the snapshot may be long out of date.
  func append(_ models: [Model], to listing: Listing<Model>, refetching: Bool = false) throws
    -> [any Error]
  {
    if models.isEmpty { return [] }
    let list: CurrentList<Model> = try current(listing, adding: models, refetching: refetching)
    let hidden: [Model] = models.filter { !writer.canList($0, beside: list.sample) }
    return try place(models, at: nil, in: listing, list) { history.note(added: $0.without(hidden)) }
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

  // MARK: Changing keys

  /// Keys of a type that cannot be made are only ever dealt out again.
  private var isSpaced: Bool { spacing == .spaced && key.scale != nil }

  private var writer: KeyWriter<Model> {
    KeyWriter(key: key, source: source, query: query, context: context)
  }

  /// Gives the shown models the order that a move asks for.
  private func arrange(
    _ moved: [Model], by move: Move, in listing: Listing<Model>, _ list: CurrentList<Model>
  ) throws -> [any Error] {
    var list: CurrentList<Model> = list
    var groups: [[Model]] = grouping.split(moved)
    // An earlier call may have changed the order anywhere, and this one sets all of it.
    if !list.showsInPlace(placedEarlier) {
      list.allowsCuts = false
      groups = grouping.split(moved + placedEarlier.filter(list.includes))
    }
    return try groups.flatMap { group in
      try list.changing(groupOf: group[0], around: Array(listing.shown[move.span])) { window in
        remember(list, seen: window) { history.note(moved: moved) }
        let offsets: [Int] = move.reordering(listing.shown.offsets(ofAny: window.models))
        return try writer.arrange(
          offsets.map { listing.shown[$0] }, moving: moved, in: window, order: list.order)
      }
    }
  }

  /// Puts models before the shown one at `offset`, or with nil, last in their groups.
  private func place(
    _ models: [Model], at offset: Int?, in listing: Listing<Model>, _ list: CurrentList<Model>,
    note: ([Model]) -> Void
  ) throws -> [any Error] {
    let next: Model? = listing.neighbours(at: offset ?? .max, where: list.includes).next
    return try grouping.split(models).flatMap { group in
      let isPeer: (Model) -> Bool = list.isPeer(of: group[0])
      let hasMore: Bool =
        (listing.isSubset || offset != nil && query?.page != nil) && next.map(isPeer) != false
      let anchor: Model? =
        next ?? (hasMore ? listing.shown.last(where: isPeer) : nil)
        ?? list.snapshot.last(where: isPeer)
      return try list.changing(groupOf: group[0], around: anchor.map { [$0] } ?? []) { window in
        remember(list, seen: window) { note(group) }
        return try writer.place(
          group, at: listing.position(of: offset ?? .max, among: window.models, hasMore: hasMore),
          in: window, order: list.order ?? .forward, isSpaced: isSpaced)
      }
    }
  }

  // MARK: The list

  private var placedEarlier: [Model] { (history.added + history.moved).compactMap { $0 as? Model } }

  /// The list without the models that are being added, and with those that a page hides.
  private func current(
    _ listing: Listing<Model>, moving moved: [Model] = [], adding new: [Model] = [],
    refetching: Bool = false
  ) throws -> CurrentList<Model> {
    let isCertain: Bool = query?.isCertain == true
    let fetched: [Model]? =
      query?.page != nil || refetching && isCertain ? try query?.fetchAllPages(from: context) : nil
    var list: CurrentList<Model> = CurrentList(
      key: key, grouping: grouping, context: context, snapshot: fetched ?? listing.whole,
      omitted: new.identities, filter: isCertain ? query?.descriptor.predicate : nil)
    let showsSnapshot: Bool = listing.shown.isSubsequence(of: list.snapshot)
    if fetched == nil {
      // The snapshot may show another context's move while its models still have their old keys.
      list.needsRefresh = isSpaced || isCertain
      if list.needsRefresh { try context.refresh(moved + new) }
      let unlisted: [Model] =
        source == .query && !showsSnapshot ? listing.shown.without(listing.whole) : []
      list.added = unlisted + history.added.compactMap { $0 as? Model }.without(unlisted)
      list.followsKeys = isSpaced || history.order != nil || !unlisted.isEmpty
    }
    if isKeyIgnored { list.followsKeys = true }
    list.order = isKeyIgnored ? statedOrder ?? .forward : order(of: list.members)
    list.allowsCuts =
      showsSnapshot && list.order != nil && !isKeyIgnored && !hasKeysToMend(list)
      && (!listing.isSubset || list.showsInPlace(placedEarlier))
    return list
  }

  /// Whether a change may have to write keys all over the list: a relationship's ties, or spaced keys
  /// that a sample shows to be dense or mostly tied.
  private func hasKeysToMend(_ list: CurrentList<Model>) -> Bool {
    if source == .relationship, key.hasTies(list.members) { return true }
    guard isSpaced, grouping.isEmpty, let scale = key.scale else { return false }
    let models: [Model] = list.snapshot
    let pairs: [[Model]] = stride(from: 1, to: models.count, by: 1 + models.count / 32)
      .map { [models[$0 - 1], models[$0]] }.filter { $0.allSatisfy(list.includes) }
    let ranks: [Rank] = key.ranks(of: Array(pairs.joined()), on: scale).sorted()
    return SpacedPlan.isMostlyFaulty(pairs.count(where: key.hasTies), of: pairs.count)
      || SpacedPlan.isDense(ranks, count: models.count, on: scale)
  }

  /// A relationship needs no history, since its array is always current. And if the key does not sort
  /// the models, it could not sort them again.
  private func remember(_ list: CurrentList<Model>, seen window: Window<Model>, note: () -> Void) {
    let order: SortOrder = list.order ?? .forward
    guard source == .query, !grouping.isEmpty || !key.shows(order, in: window.models.reversed())
    else { return }
    history.order = order
    note()
  }

  /// The direction of the sort, or nil if the models do not seem to be sorted by the key.
  private func order(of models: @autoclosure () -> [Model]) -> SortOrder? {
    let declared: SortOrder? = query?.sort(by: key.keyPath)?.order
    if query?.isCertain == true, let declared { return declared }
    if let known = statedOrder ?? history.order { return known }
    // The step from one group to the next can look like a direction.
    if !grouping.isEmpty { return declared }
    let models: [Model] = models()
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
    let isSorted: Bool = grouping.split(listing.shown.filter { !$0.isGone })
      .allSatisfy { !key.shows(order, in: $0.reversed()) }
    return isSorted ? nil : .notSortedByKey
  }

  // MARK: Groups

  private func staysInGroups(_ move: Move, in shown: [Model]) -> Bool {
    if grouping.isEmpty { return true }
    let before: [Int] = move.span.filter { !shown[$0].isGone }
    return zip(before, move.reordering(before)).allSatisfy { grouping.joins(shown[$0], shown[$1]) }
  }

  /// Only a model that is to go beside none of its group takes a look at the whole list.
  private func groupsAllow(
    _ models: [Model], at offset: Int, in listing: Listing<Model>, _ list: CurrentList<Model>
  ) throws -> Bool {
    let (previous, next): (Model?, Model?) = listing.neighbours(at: offset, where: list.includes)
    let strangers: [Model] = models.filter { model in
      ![previous, next].contains { $0.map(list.isPeer(of: model)) == true }
    }
    if grouping.isEmpty || strangers.isEmpty { return true }
    let others: [Model] = try list.all()
    let position: Int = listing.position(
      of: offset, among: others, hasMore: listing.isSubset || query?.page != nil)
    return strangers.allSatisfy { grouping.allows($0, at: position, among: others) }
  }
}

/// Where a list's models come from.
enum ListSource {
  /// Equal keys come back in the same order every time, so ties that a change does not touch stay.
  case query
  /// Apple's framework shuffles a relationship's array, so a change leaves no ties.
  case relationship
}
