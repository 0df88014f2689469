import Foundation
import SwiftData

/// The keys of the rows that a list does not show. A new key must be none of them: if the property
/// is unique, saving it would overwrite that row.
struct HiddenKeys<Model: PersistentModel> {
  let key: any OrderKey<Model>
  let scale: any KeyScale
  /// Nil if no hidden row matters.
  let context: ModelContext?
  /// The list's own keys, which it may use again.
  let visible: Set<Rank>
  /// The models that are getting a key, whose present ones do not count.
  let placed: [Model]
  let fetched: Window<Model>.Rows?

  func holdsAny(of ranks: [Rank]) throws -> Bool {
    guard let low = ranks.min(), let high = ranks.max() else { return false }
    return try !Set(fetch(low...high)).isDisjoint(with: ranks)
  }

  /// Runs a plan on the free ranks. Only the neighbourhood of what it chooses is fetched, and that
  /// widens until the plan stays inside it.
  func avoiding(_ plan: (FreeRanks) throws -> [Rank]?) throws -> [Rank]? {
    var free: FreeRanks = FreeRanks(of: scale, without: [])
    var searched: ClosedRange<Rank>?
    var margin: Rank = 16
    while let ranks = try plan(free)?.map(free.rank(atIndex:)) {
      let chosen: [Rank] = ranks.filter { !visible.contains($0) }
      guard let low = chosen.min(), let high = chosen.max() else { return ranks }
      if let searched, searched.contains(low), searched.contains(high) { return ranks }
      let range: ClosedRange<Rank> =
        min(
          low - margin, searched?.lowerBound ?? low)...max(
          high + margin, searched?.upperBound ?? high)
      let taken: [Rank] = try fetch(range)
      if Set(taken).isDisjoint(with: chosen) { return ranks }
      (free, searched, margin) = (FreeRanks(of: scale, without: taken), range, margin * 8)
    }
    return nil
  }

  private func fetch(_ range: ClosedRange<Rank>) throws -> [Rank] {
    guard let context else { return [] }
    let range: ClosedRange<Rank> = range.clamped(to: scale.ranks)
    let models: [Model] =
      if let fetched, range.clamped(to: fetched.range) == range {
        fetched.models
      } else {
        try context.fetch(FetchDescriptor(predicate: key.predicate(for: range, on: scale)))
      }
    return key.ranks(of: models.without(placed), on: scale).filter { !visible.contains($0) }
  }
}

/// A scale with some ranks taken out, and the rest numbered without gaps.
struct FreeRanks: RankScale {
  private let scale: any RankScale
  private let taken: [Rank]

  init(of scale: any RankScale, without taken: [Rank]) {
    self.scale = scale
    self.taken = Set(taken).sorted()
  }

  /// The number of a rank or, if that is taken, of the next free one.
  func index(_ rank: Rank) -> Rank { rank - count { taken[$0] < rank } }

  func rank(atIndex index: Rank) -> Rank { index + count { taken[$0] - Rank($0) <= index } }

  func indices(in bounds: ClosedRange<Rank>) -> ClosedRange<Rank> {
    let low: Rank = index(bounds.lowerBound)
    return low...max(low, index(bounds.upperBound + 1) - 1)
  }

  var spacing: Rank { scale.spacing }

  func rank(at fraction: (part: Int, whole: Int), from low: Rank, to high: Rank) -> Rank {
    index(scale.rank(at: fraction, from: rank(atIndex: low), to: rank(atIndex: high)))
  }

  func rank(_ units: Rank, unitsFrom origin: Rank) -> Rank {
    let target: Rank = scale.rank(units, unitsFrom: rank(atIndex: origin))
    return units < 0 ? index(target + 1) - 1 : index(target)
  }

  /// How many leading offsets of `taken` pass a test, by binary search.
  private func count(where isIncluded: (Int) -> Bool) -> Rank {
    var range: Range<Int> = taken.indices
    while !range.isEmpty {
      let middle: Int = range.lowerBound + range.count / 2
      range = isIncluded(middle) ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return Rank(range.lowerBound)
  }
}
