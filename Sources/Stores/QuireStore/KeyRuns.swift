/// A list of keys that takes almost no room when they are consecutive.
package struct KeyRuns: Sequence {
  package private(set) var runs: [ClosedRange<Int64>] = []

  package init(_ keys: [Int64] = []) {
    for key in keys { append(key) }
  }

  /// A key that the last run has already is not added again.
  package mutating func append(_ key: Int64) {
    guard let last = runs.last, last.contains(key) || last.upperBound == key &- 1 else {
      return runs.append(key...key)
    }
    runs[runs.count - 1] = last.lowerBound...Swift.max(key, last.upperBound)
  }

  package func makeIterator() -> FlattenSequence<[ClosedRange<Int64>]>.Iterator {
    runs.joined().makeIterator()
  }
}
