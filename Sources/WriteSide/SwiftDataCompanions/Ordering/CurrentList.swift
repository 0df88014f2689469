import Foundation
import SwiftData

/// A list as a fresh fetch would give it, which is read a window at a time.
///
/// The snapshot says where to look. If keys may have changed since, a fetch by key finds the models
/// that have come there from elsewhere.
struct CurrentList<Model: PersistentModel> {
  let key: any OrderKey<Model>
  let grouping: Grouping<Model>
  let context: ModelContext
  /// The models in the order that they had, with any that are gone.
  let snapshot: [Model]
  /// The models that the snapshot lacks, or may have in another group.
  var added: [Model] = []
  /// The models that are getting a place, which the list leaves out.
  var omitted: Set<ObjectIdentifier> = []
  /// A test that every listed model passes.
  var filter: Predicate<Model>?
  /// The direction of the sort, or nil if the models do not seem to be sorted by the key.
  var order: SortOrder?
  /// Whether the keys decide the order, and not the snapshot.
  var followsKeys: Bool = false
  var needsRefresh: Bool = false
  /// False if a change must see all of its group.
  var allowsCuts: Bool = true

  func includes(_ model: Model) -> Bool {
    !model.isGone && !omitted.contains(ObjectIdentifier(model))
  }

  /// Any one of the models.
  var sample: Model? { snapshot.first(where: includes) ?? added.first(where: includes) }

  /// Every model, without sorting.
  var members: [Model] { (snapshot + added.missing(from: snapshot)).filter(includes) }

  /// Every model, group by group.
  func all() throws -> [Model] {
    if needsRefresh { try context.refresh(snapshot) }
    return followsKeys ? grouping.split(members).flatMap(sorted) : members
  }

  /// Makes a change in a window on one model's group, which widens until it is enough for the change.
  ///
  /// - Parameter anchors: The models that the window must reach.
  func changing<Result>(
    groupOf peer: Model, around anchors: [Model], _ change: (Window<Model>) throws -> Result
  ) throws -> Result {
    let offsets: [Int] = snapshot.offsets(ofAny: anchors)
    let core: Range<Int> = (offsets.first ?? 0)..<(offsets.last.map { $0 + 1 } ?? 0)
    var margin: Int = allowsCuts && !core.isEmpty ? 16 : snapshot.count
    while true {
      if let window = try window(on: peer, around: core, margin: margin),
        !window.isCut || !anchors.missing(from: window.models).contains(where: isPeer(of: peer))
      {
        do { return try change(window) } catch is Window<Model>.TooNarrow {}
      }
      margin *= 4
    }
  }

  /// Whether the keys of some models still put them between their neighbours in the snapshot.
  func showsInPlace(_ models: [Model]) -> Bool {
    snapshot.offsets(ofAny: models).allSatisfy { offset in
      let nearby: ArraySlice<Model> = snapshot.prefix(offset + 2).dropFirst(max(0, offset - 1))
      if nearby.contains(where: \.isGone) { return false }
      let peers: [Model] = nearby.filter { grouping.joins($0, snapshot[offset]) }
      return key.steps(order ?? .forward, in: peers) == peers.count - 1
    }
  }

  func isPeer(of peer: Model) -> (Model) -> Bool {
    { includes($0) && grouping.joins($0, peer) }
  }

  // MARK: One window

  /// Nil if the margin is too narrow to tell.
  private func window(on peer: Model, around core: Range<Int>, margin: Int) throws -> Window<Model>?
  {
    let span: Range<Int> =
      (core.lowerBound - margin..<core.upperBound + margin).clamped(to: snapshot.indices)
    let nearby: [Model] = Array(snapshot[span])
    if needsRefresh { try context.refresh(nearby) }
    // One model of another group may only have been edited since the snapshot.
    func isBeyondGroup(_ models: ArraySlice<Model>) -> Bool {
      models.contains(where: includes) && !models.contains(where: isPeer(of: peer))
    }
    var window: Window<Model> = Window(
      models: nearby.filter(isPeer(of: peer)),
      isCutAtStart: span.lowerBound > 0 && !isBeyondGroup(nearby.prefix(margin / 2)),
      isCutAtEnd: span.upperBound < snapshot.count && !isBeyondGroup(nearby.suffix(margin / 2)))
    if window.models.isEmpty, span != snapshot.indices { return nil }
    guard followsKeys else { return window }

    let order: SortOrder = order ?? .forward
    let first: Model? = window.isCutAtStart ? window.models.first : nil
    let last: Model? = window.isCutAtEnd ? window.models.last : nil
    var arrivals: [Model] = added
    if window.isCut {
      let (low, high): (Model?, Model?) = order == .forward ? (first, last) : (last, first)
      guard let found = try fetch(from: low, to: high, expecting: nearby.count + added.count) else {
        return nil
      }
      arrivals += found.rows.models
      window.fetched = found.isFiltered ? nil : found.rows
    }
    // Ties keep the snapshot's order.
    let candidates: [Model] =
      arrivals.isEmpty
      ? nearby
      : snapshot.offsets(ofAny: nearby + arrivals).map { snapshot[$0] }
        + added.missing(from: snapshot)
    window.models = sorted(
      candidates.filter(isPeer(of: peer)).filter { model in
        first.map { key.places(model, before: $0, in: order) } != true
          && last.map { key.places($0, before: model, in: order) } != true
      })
    return window
  }

  private func sorted(_ models: [Model]) -> [Model] {
    order.map { key.sorted(models, in: $0) } ?? models
  }

  /// The rows whose keys lie between two models', or beyond if one is missing. Nil if no fetch can
  /// find those, or if they are far more than expected.
  private func fetch(from low: Model?, to high: Model?, expecting count: Int) throws -> (
    rows: Window<Model>.Rows, isFiltered: Bool
  )? {
    guard let scale = key.scale else { return nil }
    let lowest: Rank = low.map { key.ranks(of: [$0], on: scale)[0] } ?? scale.ranks.lowerBound
    let highest: Rank = high.map { key.ranks(of: [$0], on: scale)[0] } ?? scale.ranks.upperBound
    guard lowest <= highest, scale.ranks.contains(lowest), scale.ranks.contains(highest),
      let inRange = key.predicate(for: lowest...highest, on: scale)
    else { return nil }

    // The rows that the filter hides will be wanted too, and without an index each fetch is a scan.
    if let models = try context.fetch(inRange, ifAtMost: count + 1024) {
      return ((lowest...highest, models), false)
    }
    guard let filter else { return nil }
    let isListed: Predicate<Model> = #Predicate { inRange.evaluate($0) && filter.evaluate($0) }
    return try context.fetch(isListed, ifAtMost: count + 1024).map {
      ((lowest...highest, $0), true)
    }
  }
}
