/// Finds keys for one run of new slots among others, and keeps room between all of them.
///
/// The run takes the middle of its gap. When a gap is used up, a window around it grows until it has
/// room to spare, and the keys inside are spread again.
struct SpacedPlan {
  private let slots: [SpreadPlan.Slot]
  private let scale: any RankScale
  /// The new slots.
  private let run: Range<Int>

  /// A list whose keys are closer than this on average was not made with room between them.
  private static let denseGap: Rank = 16

  init(slots: [SpreadPlan.Slot], scale: any RankScale) {
    let start: Int = slots.firstIndex { $0.worth == 0 } ?? 0
    (self.slots, self.scale) = (slots, scale)
    run = start..<start + slots.count { $0.worth == 0 }
  }

  /// A rank for each slot, or nil if there is no room for them in `bounds`.
  func ranks(within bounds: ClosedRange<Rank>) -> [Rank]? {
    let present: [Rank] = slots.filter { $0.worth > 0 }.map(\.rank)
    let faults: Int =
      zip(present, present.dropFirst()).count { $0 >= $1 } + present.count { !bounds.contains($0) }
    if Self.isMostlyFaulty(faults, of: present.count)
      || Self.isDense(present, count: present.count, on: scale)
    {
      return ranks(for: slots.indices, bounds)
    }
    // Two contexts that move rows to the same place make a tie, which is no reason to write every row.
    if faults > 0 { return SpreadPlan(slots: slots, scale: scale).ranks(within: bounds) }

    var window: Range<Int> = run
    while true {
      if isWideEnough(window, bounds), let ranks = ranks(for: window, bounds) { return ranks }
      if window == slots.indices { return nil }
      window = grown(window, bounds)
    }
  }

  static func isMostlyFaulty(_ faults: Int, of count: Int) -> Bool { faults * 4 > count }

  /// Whether `count` keys are crowded between the first and the last of `ranks`.
  static func isDense(_ ranks: [Rank], count: Int, on scale: any RankScale) -> Bool {
    guard let first = ranks.first, let last = ranks.last else { return false }
    return last - first < Rank(count - 1) * min(denseGap, scale.spacing / 4)
  }

  // MARK: The window

  /// The rank of a slot. One past either end of the list is just outside the bounds.
  private func rank(at index: Int, _ bounds: ClosedRange<Rank>) -> Rank {
    index < 0
      ? bounds.lowerBound - 1 : index < slots.count ? slots[index].rank : bounds.upperBound + 1
  }

  private func span(of window: Range<Int>, _ bounds: ClosedRange<Rank>) -> Rank {
    rank(at: window.upperBound, bounds) - rank(at: window.lowerBound - 1, bounds)
  }

  /// The windows with one more slot, for each side that has one.
  private func extensions(of window: Range<Int>) -> [Range<Int>] {
    [window.lowerBound - 1..<window.upperBound, window.lowerBound..<window.upperBound + 1]
      .filter { $0.clamped(to: slots.indices) == $0 }
  }

  /// The narrowest extension that gains half as much room again. Moves to one place leave gaps that
  /// double outwards, and stopping among those would leave little room for the next ones.
  private func bargain(for window: Range<Int>, _ bounds: ClosedRange<Rank>) -> Range<Int>? {
    extensions(of: window).filter { span(of: $0, bounds) * 2 > span(of: window, bounds) * 3 }
      .min { span(of: $0, bounds) < span(of: $1, bounds) }
  }

  /// A larger window must be emptier, so that the cost of spreading it is seldom paid.
  private func isWideEnough(_ window: Range<Int>, _ bounds: ClosedRange<Rank>) -> Bool {
    if window == run || window == slots.indices { return true }
    let (count, span): (Rank, Rank) = (Rank(window.count), span(of: window, bounds))
    if span / (count + 1) >= scale.spacing { return true }
    return bargain(for: window, bounds) == nil && span / (count + 1) >= count * count
  }

  private func grown(_ window: Range<Int>, _ bounds: ClosedRange<Rank>) -> Range<Int> {
    func imbalance(_ window: Range<Int>) -> Int {
      abs((run.lowerBound - window.lowerBound) - (window.upperBound - run.upperBound))
    }
    return bargain(for: window, bounds)
      ?? extensions(of: window).min { imbalance($0) < imbalance($1) } ?? slots.indices
  }

  // MARK: Keys

  /// Every slot's rank, with new ones in the window.
  private func ranks(for window: Range<Int>, _ bounds: ClosedRange<Rank>) -> [Rank]? {
    let (low, high): (Rank, Rank) =
      (rank(at: window.lowerBound - 1, bounds), rank(at: window.upperBound, bounds))
    let candidates: [[Rank]] = steps(through: window) + shares(of: window, from: low, to: high)
    guard let new = candidates.first(where: { zip([low] + $0, $0 + [high]).allSatisfy(<) }) else {
      return nil
    }
    var ranks: [Rank] = slots.map(\.rank)
    ranks.replaceSubrange(window, with: new)
    return ranks
  }

  /// Ranks that are full steps apart, for a window at an end of the list.
  private func steps(through window: Range<Int>) -> [[Rank]] {
    func steps(_ counts: Range<Int>, from origin: Rank) -> [Rank] {
      counts.map { scale.rank(Rank($0) * scale.spacing, unitsFrom: origin) }
    }
    let onwards: Range<Int> = 1..<window.count + 1
    switch (window.lowerBound == 0, window.upperBound == slots.count) {
    case (true, true): return [steps(onwards, from: slots[0].rank), steps(onwards, from: 0)]
    case (true, false): return [steps(-window.count..<0, from: slots[window.upperBound].rank)]
    case (false, true): return [steps(onwards, from: slots[window.lowerBound - 1].rank)]
    case (false, false): return []
    }
  }

  /// Ranks that divide a span: round ones, then plain ones. The next move is likeliest to land beside
  /// this one, so a window that had to grow leaves extra room there.
  private func shares(of window: Range<Int>, from low: Rank, to high: Rank) -> [[Rank]] {
    let count: Rank = Rank(window.count)
    let extra: Int = window == run ? 0 : Int(min(32 * count, (high - low) / (count + 1) / 8))
    let whole: Int = window.count + 1 + 2 * extra
    let parts: [Int] = window.map { index in
      index - window.lowerBound + 1 + (index >= run.lowerBound ? extra : 0)
        + (index >= run.upperBound ? extra : 0)
    }
    return [
      parts.map { scale.rank(at: ($0, whole), from: low, to: high) },
      parts.map { evenRank(at: ($0, whole), from: low, to: high) },
    ]
  }
}
