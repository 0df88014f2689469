/// The keys of the last few results that had models of one type, in their order. A program that reads a
/// relationship of two models that are close together there is likely to go on to their neighbours.
struct RecentResults {
  private struct Result {
    let keys: [Int64]
    /// For each relationship, the offsets for which it was last loaded.
    var lastLoaded: [RelationshipProperty: ClosedRange<Int>] = [:]
  }

  private static let mostResults: Int = 4
  /// On each side.
  private static let mostNeighbours: Int = 256

  /// The latest is last.
  private var results: [Result] = []

  mutating func add(_ keys: [Int64]) {
    if results.count == Self.mostResults {
      // The small fetches that a list's rows make must not push that list out.
      let oldest: Int = results[0].keys.count
      let isSmall: Bool = keys.count * 8 < oldest
      results.remove(at: isSmall ? results.firstIndex { $0.keys.count * 8 < oldest } ?? 0 : 0)
    }
    results.append(Result(keys: keys))
  }

  /// Notes that a model's relationship is about to be loaded, and returns the models to load it for as well.
  mutating func neighbours(of key: Int64, reading relationship: RelationshipProperty) -> [Int64] {
    for index in results.indices.reversed() {
      let keys: [Int64] = results[index].keys
      func around(_ offsets: ClosedRange<Int>) -> ClosedRange<Int> {
        max(
          0, offsets.lowerBound - Self.mostNeighbours)...min(
            keys.count - 1, offsets.upperBound + Self.mostNeighbours)
      }
      let last: ClosedRange<Int>? = results[index].lastLoaded[relationship]
      // Those that were offered last time and are still not loaded have been left out for a reason.
      if let last, last.count > 1, keys[last].contains(key) { return [] }
      if let last, let offset = keys[around(last)].firstIndex(of: key) {
        results[index].lastLoaded[relationship] = around(offset...offset)
        return Array(keys[around(offset...offset)])
      }
      guard let offset = keys.firstIndex(of: key) else { continue }
      results[index].lastLoaded[relationship] = offset...offset
      break
    }
    return []
  }
}
