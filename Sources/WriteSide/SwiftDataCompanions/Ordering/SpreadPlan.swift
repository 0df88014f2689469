/// Finds ascending keys for a row of slots that change as few of their present keys as possible.
struct SpreadPlan {
  struct Slot {
    let rank: Rank
    /// What is gained by keeping the present key, or 0 if the slot needs a new one.
    let worth: Int
    /// Whether this slot and the one before it come out in the right order if their keys are equal.
    let mayTieWithPrevious: Bool
  }

  /// The best way to keep keys up to some slot, which is itself kept.
  private struct Chain {
    var worth: Int = 0
    var last: Int?
  }

  let slots: [Slot]
  let scale: any RankScale

  /// A rank for each slot, or nil if there is no room for them in `bounds`.
  func ranks(within bounds: ClosedRange<Rank>) -> [Rank]? {
    var anchors: [(index: Int, rank: Rank)] = keptSlots(within: bounds).map { ($0, slots[$0].rank) }
    if anchors.isEmpty {
      guard let first = slots.first else { return [] }
      let highest: Rank = bounds.upperBound - Rank(slots.count - 1)
      guard bounds.lowerBound <= highest else { return nil }
      anchors = [(0, min(max(first.rank, bounds.lowerBound), highest))]
    }
    var ranks: [Rank] = extend(anchors[0].rank, by: anchors[0].index, step: -1, bounds).reversed()
    for (low, high) in zip(anchors, anchors.dropFirst()) {
      ranks.append(low.rank)
      ranks += fill(high.index - low.index - 1, between: low.rank, and: high.rank)
    }
    let last: (index: Int, rank: Rank) = anchors[anchors.count - 1]
    return ranks + [last.rank]
      + extend(last.rank, by: slots.count - 1 - last.index, step: 1, bounds)
  }

  /// The slots to leave alone.
  ///
  /// Two slots can both be kept if their ranks leave room for the slots between, that is, if rank
  /// minus index does not fall. So this is a heaviest non-decreasing subsequence, found in
  /// O(n log n) with a Fenwick tree of the best chain that ends at or below each such level.
  private func keptSlots(within bounds: ClosedRange<Rank>) -> [Int] {
    let levels: [Rank] = slots.indices.map { slots[$0].rank - Rank($0) }
    let nodes: [Rank: Int] = Dictionary(uniqueKeysWithValues: zip(Set(levels).sorted(), 1...))
    var tree: [Chain] = Array(repeating: Chain(), count: nodes.count + 1)
    var predecessors: [Int?] = Array(repeating: nil, count: slots.count)
    var latest: Chain = Chain()
    var best: Chain = Chain()

    for (index, slot) in slots.enumerated() where slot.worth > 0 && bounds.contains(slot.rank) {
      let node: Int = nodes[levels[index], default: 0]
      var options: [Chain] = sequence(first: node) { $0 > 0 ? $0 & ($0 - 1) : nil }.map { tree[$0] }
      if slot.mayTieWithPrevious, latest.last == index - 1, slots[index - 1].rank == slot.rank {
        options.append(latest)
      }
      let before: Chain = options.max { $0.worth < $1.worth } ?? Chain()
      guard before.last != nil || levels[index] >= bounds.lowerBound else { continue }

      predecessors[index] = before.last
      latest = Chain(worth: before.worth + slot.worth, last: index)
      for node in sequence(first: node, next: { $0 + ($0 & -$0) }).prefix(while: { $0 < tree.count }
      )
      where tree[node].worth < latest.worth {
        tree[node] = latest
      }
      let leavesRoom: Bool = levels[index] + Rank(slots.count - 1) <= bounds.upperBound
      if leavesRoom && latest.worth > best.worth { best = latest }
    }
    return best.last.map { sequence(first: $0) { predecessors[$0] }.reversed() } ?? []
  }

  /// Evenly spaced ranks, strictly between two that have room for them.
  private func fill(_ count: Int, between low: Rank, and high: Rank) -> [Rank] {
    if count == 0 { return [] }
    let round: [Rank] = (1...count).map { scale.rank(at: ($0, count + 1), from: low, to: high) }
    if zip([low] + round, round + [high]).allSatisfy(<) { return round }
    return (1...count).map { evenRank(at: ($0, count + 1), from: low, to: high) }
  }

  /// Ranks that lead away from `origin`, whole units apart if those fit.
  private func extend(_ origin: Rank, by count: Int, step: Int, _ bounds: ClosedRange<Rank>)
    -> [Rank]
  {
    if count == 0 { return [] }
    let round: [Rank] = (1...count).map { scale.rank(Rank($0 * step), unitsFrom: origin) }
    let fits: Bool = zip([origin] + round, round).allSatisfy {
      ($1 - $0).signum() == Rank(step) && bounds.contains($1)
    }
    return fits ? round : (1...count).map { origin + Rank($0 * step) }
  }
}
