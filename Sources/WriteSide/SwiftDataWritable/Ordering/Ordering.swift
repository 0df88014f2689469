import Foundation
import SwiftData

/// Stores the order of a snapshot's models in one of their properties.
public final class _Ordering<Model: PersistentModel> {
  /// Where the models come from.
  enum Source {
    /// Equal keys come back in the same order every time, so ties that a change does not touch stay.
    case query
    /// Apple's framework shuffles a relationship's array, so a change leaves no ties.
    case relationship
  }

  private let key: any OrderKey<Model>
  private let statedOrder: SortOrder?
  private let source: Source
  var history: SnapshotHistory = SnapshotHistory()
  /// The query that the macro found beside it. The view's initialiser may have replaced it.
  var makeDeclaredQuery: (() -> _DeclaredQuery<Model>)?
  private lazy var declaredQuery: _DeclaredQuery<Model>? = makeDeclaredQuery?()

  init(by keyPath: WritableKeyPath<Model, some Comparable>, order: SortOrder?, source: Source) {
    key = StoredKey(property: keyPath)
    statedOrder = order
    self.source = source
  }

  /// The models as a fresh fetch would give them, after what has been done to their snapshot.
  func refreshed(_ models: [Model]) -> [Model] {
    let added: [Model] = history.added.compactMap { $0 as? Model }
    let present: [Model] = (models + added.without(models)).filter { !$0.isGone }
    return history.order.map { key.sorted(present, in: $0) } ?? present
  }

  /// Puts `wanted` in that order among `models`, or changes nothing and says why.
  func arrange(_ wanted: [Model], moving moved: [Model], among models: [Model])
    -> [WritableModelError]
  {
    let offsets: [Int] = models.offsets(arranging: wanted)
    let displaced: [Int] = offsets.indices.filter { offsets[$0] != $0 }
    guard let first = displaced.first, let last = displaced.last else { return [] }
    let order: SortOrder? = order(of: models)
    remember(order ?? .forward, of: models)

    if key.hasTies(affected(first..<last + 1, in: models)) {
      let moved: Set<ObjectIdentifier> = moved.identities
      let rows: [Row] = offsets.map {
        Row(model: models[$0], oldOffset: $0, isMoved: moved.contains(ObjectIdentifier(models[$0])))
      }
      return spread(rows, in: order ?? .forward)
    }
    let holders: [Model] = Array(models[first...last])
    key.copy(
      from: order.map { key.sorted(holders, in: $0) } ?? holders,
      to: offsets[first...last].map { models[$0] })
    return []
  }

  /// Gives new models keys that put them at `position`, or changes nothing and says why.
  func place(_ new: [Model], at position: Int, among others: [Model]) -> [WritableModelError] {
    var rows: [Row] = others.enumerated().map { Row(model: $1, oldOffset: $0, isMoved: false) }
    rows.insert(contentsOf: new.map { Row(model: $0, oldOffset: nil, isMoved: true) }, at: position)
    let order: SortOrder = order(of: others) ?? .forward
    remember(order, of: others, adding: new)

    // A key that the model came with, such as the present date, is kept if it will do.
    let mustRise: [Model] = affected(position..<position + new.count, in: rows.map(\.model))
    let fits: Bool = zip(mustRise, mustRise.dropFirst()).allSatisfy {
      key.places($0, before: $1, in: order)
    }
    return fits && (key.scale == nil || new.allSatisfy(isListed)) ? [] : spread(rows, in: order)
  }

  /// A relationship needs no history, since its array is always current. And if the key alone does
  /// not sort the models, it could not sort them again.
  private func remember(_ order: SortOrder, of models: [Model], adding new: [Model] = []) {
    guard source == .query, !key.shows(order, in: models.reversed()) else { return }
    history.order = order
    history.added = history.added.without(new) + new
  }

  /// The models whose keys must differ for a change to `range` to stick.
  private func affected(_ range: Range<Int>, in models: [Model]) -> [Model] {
    guard source == .query else { return models }
    return Array(models.prefix(range.upperBound + 1).dropFirst(max(0, range.lowerBound - 1)))
  }

  private func isListed(_ model: Model) -> Bool {
    (try? declaredQuery?.filter?.evaluate(model)) ?? true
  }

  /// The direction of the sort, or nil if the models do not seem to be sorted by the key.
  private func order(of models: [Model]) -> SortOrder? {
    if let known = statedOrder ?? history.order { return known }
    let declared: (order: SortOrder, isWithinGroups: Bool)? = declaredQuery?.sort(by: key.keyPath)
    // The step from one group to the next can look like a direction.
    if declared?.isWithinGroups == true { return declared?.order }
    let shown: [SortOrder] = [SortOrder.forward, .reverse].filter { key.shows($0, in: models) }
    return shown.count == 1 ? shown[0] : declared?.order
  }

  // MARK: Making new keys

  /// A model at its place in the order that is wanted.
  private struct Row {
    let model: Model
    /// Nil for a model that is being added.
    let oldOffset: Int?
    let isMoved: Bool
  }

  private func spread(_ rows: [Row], in order: SortOrder) -> [WritableModelError] {
    guard let scale = key.scale else { return [.cannotMakeKeys(type: key.typeName)] }
    let rows: [Row] = order == .forward ? rows : rows.reversed()
    let models: [Model] = rows.map(\.model)
    let original: [Rank] = key.ranks(of: models, on: scale)
    let plan: SpreadPlan = SpreadPlan(slots: slots(rows, ranks: original, in: order), scale: scale)

    let listed: [Model] = declaredQuery?.filter == nil ? [] : listedModels(in: rows)
    let present: [Rank] = plan.slots.filter { $0.worth > 0 }.map(\.rank)
    for bounds in boundsToTry(around: present, within: scale.ranks, in: order) {
      guard let ranks = plan.ranks(within: bounds) else { continue }
      key.assign(ranks, on: scale, to: models)
      if listed.allSatisfy(isListed) { return [] }
    }
    key.assign(original, on: scale, to: models)
    return [.noRoomForKeys(count: rows.count)]
  }

  /// Where new keys may lie, best first.
  ///
  /// A key beyond the present ones can take its model out of the list: the filter may test the key,
  /// and an offset or a limit hides whatever sorts there.
  private func boundsToTry(
    around present: [Rank], within all: ClosedRange<Rank>, in order: SortOrder
  ) -> [ClosedRange<Rank>] {
    guard let lowest = present.min(), let highest = present.max() else { return [all] }
    let inner: ClosedRange<Rank> = (lowest...highest).clamped(to: all)
    var lower: [Rank] = [all.lowerBound, inner.lowerBound]
    var upper: [Rank] = [all.upperBound, inner.upperBound]
    if let hides = declaredQuery?.hides {
      if order == .forward ? hides.earlier : hides.later { lower.reverse() }
      if order == .forward ? hides.later : hides.earlier { upper.reverse() }
    }
    return upper.flatMap { upper in lower.map { $0...upper } }
  }

  private func slots(_ rows: [Row], ranks: [Rank], in order: SortOrder) -> [SpreadPlan.Slot] {
    rows.indices.map { index in
      guard let offset = rows[index].oldOffset else {
        return SpreadPlan.Slot(rank: ranks[index], worth: 0, mayTieWithPrevious: false)
      }
      let previous: Int? = index > 0 ? rows[index - 1].oldOffset : nil
      return SpreadPlan.Slot(
        rank: ranks[index],
        // Fewest writes first. Then spare the rows that stay, so that they keep their places among
        // the rows that a filter hides.
        worth: rows.count + (rows[index].isMoved ? 1 : 2),
        mayTieWithPrevious: source == .query
          && previous.map { order.places($0, before: offset) } ?? false)
    }
  }

  /// The models that the filter accepts. A new one is judged with the key of one that is listed.
  private func listedModels(in rows: [Row]) -> [Model] {
    if let listed = rows.first(where: { $0.oldOffset != nil }) {
      for row in rows where row.oldOffset == nil { key.copy(from: [listed.model], to: [row.model]) }
    }
    return rows.map(\.model).filter(isListed)
  }
}

extension PersistentModel {
  /// Whether the model was deleted. Apple's framework may trap when such a model is read.
  fileprivate var isGone: Bool {
    isDeleted || modelContext == nil && persistentModelID.storeIdentifier != nil
  }
}

extension SortOrder {
  /// Whether this order puts `first` strictly before `second`.
  func places<Key: Comparable>(_ first: Key, before second: Key) -> Bool {
    self == .forward ? first < second : second < first
  }
}
