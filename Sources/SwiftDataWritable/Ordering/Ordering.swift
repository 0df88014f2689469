import Foundation
import SwiftData
import SwiftUI

/// Stores the order of a snapshot's models in one of their properties.
public final class _Ordering<Model: PersistentModel> {
  /// Whether models with equal keys come back in the same order every time.
  enum Ties {
    /// They do in a query, so ties that a change does not touch can stay.
    case stable
    /// Apple's framework shuffles a relationship's array, so a change leaves no ties.
    case unstable
  }

  private let key: any OrderKey<Model>
  private let ties: Ties
  /// Kept once it is known, because the snapshot's keys no longer show it after a move.
  private var knownOrder: SortOrder?
  /// The query that the macro found beside it. The view's initialiser may have replaced it.
  var makeDeclaredQuery: (() -> _DeclaredQuery<Model>)?
  private lazy var declaredQuery: _DeclaredQuery<Model>? = makeDeclaredQuery?()

  init(by keyPath: ReferenceWritableKeyPath<Model, some Comparable>, order: SortOrder?, ties: Ties)
  {
    key = StoredKey(property: keyPath)
    knownOrder = order
    self.ties = ties
  }

  /// Makes a move stick, or changes nothing and says why.
  func move(_ models: [Model], from source: IndexSet, to destination: Int) -> [WritableModelError] {
    var offsets: [Int] = Array(models.indices)
    offsets.move(fromOffsets: source, toOffset: destination)
    let displaced: [Int] = offsets.indices.filter { offsets[$0] != $0 }
    guard let first = displaced.first, let last = displaced.last else { return [] }
    let order: SortOrder? = order(of: models)

    if key.hasTies(affected(first..<last + 1, in: models)) {
      return spread(
        offsets.map { Row(model: models[$0], oldOffset: $0, isMoved: source.contains($0)) },
        in: order ?? .forward)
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

    // A key that the model came with, such as the present date, is kept if it will do.
    let mustRise: [Model] = affected(position..<position + new.count, in: rows.map(\.model))
    let fits: Bool = zip(mustRise, mustRise.dropFirst()).allSatisfy {
      key.places($0, before: $1, in: order)
    }
    return fits && (key.scale == nil || new.allSatisfy(isListed)) ? [] : spread(rows, in: order)
  }

  /// The models whose keys must differ for a change to `range` to stick.
  private func affected(_ range: Range<Int>, in models: [Model]) -> [Model] {
    guard ties == .stable else { return models }
    return Array(models.prefix(range.upperBound + 1).dropFirst(max(0, range.lowerBound - 1)))
  }

  private func isListed(_ model: Model) -> Bool {
    (try? declaredQuery?.filter?.evaluate(model)) ?? true
  }

  /// The direction of the sort, or nil if the models do not seem to be sorted by the key.
  private func order(of models: [Model]) -> SortOrder? {
    if let knownOrder { return knownOrder }
    let shown: [SortOrder] = [SortOrder.forward, .reverse].filter { order in
      zip(models, models.dropFirst()).contains { key.places($0, before: $1, in: order) }
    }
    let declared: SortOrder? = declaredQuery?.order(of: key.keyPath)
    // An earlier move among ties, which the query does not show yet, can look like a direction.
    let misleads: Bool = models.contains(where: \.hasChanges) && key.hasTies(models)
    knownOrder = shown.count == 1 && !(misleads && declared != nil) ? shown[0] : declared
    return knownOrder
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
        mayTieWithPrevious: ties == .stable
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

extension SortOrder {
  /// Whether this order puts `first` strictly before `second`.
  func places<Key: Comparable>(_ first: Key, before second: Key) -> Bool {
    self == .forward ? first < second : second < first
  }
}
