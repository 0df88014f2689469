import QuireStore

/// Finds positions that put a stored list in another order, and moves as few members as it can.
///
/// Those that are in order already stay. The others go in the room between, and where there is none a few
/// neighbours are spread out with them.
struct ListPositions {
  enum Place: Equatable {
    case kept(Int64)
    case moved(Int64)
    /// After every position that there is.
    case last
  }

  private(set) var places: [Place]

  /// `stored` has the position of each member, in the order that is wanted, or nil for one that is new there.
  init(stored: [Int64?]) {
    places = stored.map { _ in .last }
    for offset in Self.longestRise(in: stored) { places[offset] = .kept(stored[offset] ?? 0) }
    var start: Int = 0
    while let first = places[start...].firstIndex(of: .last) {
      guard let end = fill(from: first) else { return }
      start = end
    }
  }

  /// Places the members from one offset up to one that stays, and returns that one's. Nil if the rest go last.
  private mutating func fill(from start: Int) -> Int? {
    let low: Int64? = start == 0 ? nil : position(at: start - 1)
    var isWidened: Bool = false
    for end in start..<places.count {
      guard let high = position(at: end).map({ Int128($0) }) else { continue }
      let count: Int128 = Int128(end - start)
      let base: Int128 =
        low.map { Int128($0) }
        ?? max(Int128(Int64.min), high - (count + 1) * Int128(MemberList.spacing))
      var gap: Int128 = (high - base) / (count + 1)
      // A wider run must be emptier, so that the cost of spreading it is seldom paid.
      guard gap >= (isWidened ? min(count * 64, Int128(MemberList.spacing / 2)) : 1) else {
        isWidened = true
        continue
      }
      // Moves tend to come to the same place. A run that had to widen leaves most of its room there, and later
      // members take small steps into that, rather than half of it each.
      if isWidened {
        gap /= 16
      } else if end + 1 < places.count, let next = position(at: end + 1) {
        gap = min(gap, Int128(next) - high)
      }
      for offset in start..<end {
        places[offset] = .moved(Int64(high - gap * Int128(end - offset)))
      }
      return end
    }
    for offset in start..<places.count { places[offset] = .last }
    return nil
  }

  private func position(at offset: Int) -> Int64? {
    switch places[offset] {
    case .kept(let position), .moved(let position): position
    case .last: nil
    }
  }

  /// The offsets of a longest subsequence that rises strictly.
  private static func longestRise(in positions: [Int64?]) -> [Int] {
    // For each length, the rise that ends lowest.
    var ends: [(offset: Int, position: Int64)] = []
    var predecessors: [Int?] = positions.map { _ in nil }
    for case (let offset, let position?) in positions.enumerated() {
      var (low, high): (Int, Int) = (0, ends.count)
      while low < high {
        let middle: Int = (low + high) / 2
        if ends[middle].position < position { low = middle + 1 } else { high = middle }
      }
      if low > 0 { predecessors[offset] = ends[low - 1].offset }
      if low == ends.count {
        ends.append((offset, position))
      } else {
        ends[low] = (offset, position)
      }
    }
    return ends.last.map { Array(sequence(first: $0.offset) { predecessors[$0] }) } ?? []
  }
}
