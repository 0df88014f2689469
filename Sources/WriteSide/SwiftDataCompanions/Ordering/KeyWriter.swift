import Foundation
import SwiftData

/// Gives models the keys that put them in a wanted order. An operation that cannot changes nothing,
/// and returns the reason, or throws if a wider window might do.
struct KeyWriter<Model: PersistentModel> {
  /// A model at its place in the order that is wanted.
  private struct Row {
    let model: Model
    /// Nil for a model whose present key means nothing.
    let oldOffset: Int?
    let isMoved: Bool
  }

  let key: any OrderKey<Model>
  let source: ListSource
  let query: _ListQuery<Model>?
  let context: ModelContext

  /// Puts `wanted` in that order in a window, with the keys that they have if those are distinct.
  func arrange(
    _ wanted: [Model], moving moved: [Model], in window: Window<Model>, order: SortOrder?
  ) throws -> [any Error] {
    let models: [Model] = window.models
    let offsets: [Int] = models.offsets(arranging: wanted)
    let displaced: [Int] = offsets.indices.filter { offsets[$0] != $0 }
    guard let first = displaced.first, let last = displaced.last else { return [] }
    try window.requireNeighbours(of: first..<last + 1)

    if key.hasTies(affected(first..<last + 1, in: models)) {
      let moved: Set<ObjectIdentifier> = moved.identities
      let rows: [Row] = offsets.map {
        Row(model: models[$0], oldOffset: $0, isMoved: moved.contains(ObjectIdentifier(models[$0])))
      }
      return try write(rows, in: window, order: order ?? .forward, isSpaced: false)
    }
    let holders: [Model] = Array(models[first...last])
    key.copy(
      from: order.map { key.sorted(holders, in: $0) } ?? holders,
      to: offsets[first...last].map { models[$0] })
    return []
  }

  /// Gives models keys that put them at `position`.
  func place(
    _ new: [Model], at position: Int, in window: Window<Model>, order: SortOrder, isSpaced: Bool
  ) throws -> [any Error] {
    try window.requireNeighbours(of: position..<position)
    var rows: [Row] = window.models.enumerated().map {
      Row(model: $1, oldOffset: $0, isMoved: false)
    }
    rows.insert(contentsOf: new.map { Row(model: $0, oldOffset: nil, isMoved: true) }, at: position)

    // A key that the model came with, such as the present date, is kept if it will do.
    let mustRise: [Model] = affected(position..<position + new.count, in: rows.map(\.model))
    if !isSpaced, key.steps(order, in: mustRise) == mustRise.count - 1 {
      guard let scale = key.scale else { return [] }
      let hidden: HiddenKeys<Model> = hiddenKeys(beside: rows, in: window, on: scale)
      if new.allSatisfy(isListed), try !hidden.holdsAny(of: key.ranks(of: new, on: scale)) {
        return []
      }
    }
    return try write(rows, in: window, order: order, isSpaced: isSpaced)
  }

  /// Whether the filter accepts a model, at least once it has a key like a listed one's.
  func canList(_ model: Model, beside listed: Model?) -> Bool {
    isListed(model)
      || listed.map { key.borrowing(from: $0, for: model) { isListed(model) } } == true
  }

  private func isListed(_ model: Model) -> Bool {
    query?.accepts(model) ?? true
  }

  /// The models whose keys must differ for a change to `range` to stick.
  private func affected(_ range: Range<Int>, in models: [Model]) -> [Model] {
    guard source == .query else { return models }
    return Array(models.prefix(range.upperBound + 1).dropFirst(max(0, range.lowerBound - 1)))
  }

  // MARK: Making new keys

  private func write(_ rows: [Row], in window: Window<Model>, order: SortOrder, isSpaced: Bool)
    throws -> [any Error]
  {
    guard let scale = key.scale else {
      return [WritableModelError.cannotMakeKeys(type: String(describing: key.type))]
    }
    let rows: [Row] = order == .forward ? rows : rows.reversed()
    let original: [Rank] = key.ranks(of: rows.map(\.model), on: scale)
    let (start, end): (Int, Int) = order == .forward ? (0, rows.count - 1) : (rows.count - 1, 0)
    let edges: [Int] = (window.isCutAtStart ? [start] : []) + (window.isCutAtEnd ? [end] : [])
    let hidden: HiddenKeys<Model> = hiddenKeys(beside: rows, in: window, on: scale)
    let listed: Model? = rows.first { $0.oldOffset != nil }?.model

    for bounds in boundsToTry(around: hidden.visible, within: scale.ranks) {
      let ranks: [Rank]? = try hidden.avoiding { free in
        let slots: [SpreadPlan.Slot] = slots(
          rows, ranks: original.map(free.index), in: order, allowsTies: !isSpaced)
        let bounds: ClosedRange<Rank> = free.indices(in: bounds)
        let plan: [Rank]? =
          isSpaced
          ? SpacedPlan(slots: slots, scale: free).ranks(within: bounds)
          : SpreadPlan(slots: slots, scale: free).ranks(within: bounds)
        // The plan takes the edges for the list's ends. If it leaves them alone, that did not matter.
        guard edges.allSatisfy({ plan?[$0] == slots[$0].rank }) else {
          throw Window<Model>.TooNarrow()
        }
        return plan
      }
      guard let ranks else { continue }
      let changed: [Int] = rows.indices.filter { ranks[$0] != original[$0] || rows[$0].isMoved }
      let models: [Model] = changed.map { rows[$0].model }
      let mustStay: [Model] = models.filter { canList($0, beside: listed) }
      key.assign(changed.map { ranks[$0] }, on: scale, to: models)
      if mustStay.allSatisfy(isListed) { return [] }
      key.assign(changed.map { original[$0] }, on: scale, to: models)
    }
    if window.isCut { throw Window<Model>.TooNarrow() }
    return [WritableModelError.noRoomForKeys(count: rows.count)]
  }

  private func hiddenKeys(beside rows: [Row], in window: Window<Model>, on scale: any KeyScale)
    -> HiddenKeys<Model>
  {
    HiddenKeys(
      key: key, scale: scale,
      // Each owner's members have keys of their own, which others' can share unless they are unique.
      context: source == .query || key.mayBeUnique(in: context.container.schema) ? context : nil,
      visible: Set(key.ranks(of: rows.filter { $0.oldOffset != nil }.map(\.model), on: scale)),
      placed: rows.filter { $0.oldOffset == nil }.map(\.model), fetched: window.fetched)
  }

  /// Where new keys may lie, best first. The filter may test the key, so that one beyond the present
  /// ones takes its model out of the list.
  private func boundsToTry(around present: Set<Rank>, within all: ClosedRange<Rank>)
    -> [ClosedRange<Rank>]
  {
    guard let lowest = present.min(), let highest = present.max() else { return [all] }
    let inner: ClosedRange<Rank> = (lowest...highest).clamped(to: all)
    return [all, inner.lowerBound...all.upperBound, all.lowerBound...inner.upperBound, inner]
  }

  private func slots(_ rows: [Row], ranks: [Rank], in order: SortOrder, allowsTies: Bool)
    -> [SpreadPlan.Slot]
  {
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
        mayTieWithPrevious: allowsTies && source == .query
          && previous.map { order.places($0, before: offset) } ?? false)
    }
  }
}
