/// A list of keys that takes almost no room when they are consecutive.
package struct KeyRuns: Sequence, Sendable {
  package private(set) var runs: [ClosedRange<Int64>] = []

  package init(_ keys: [Int64] = []) {
    for key in keys { append(key) }
  }

  package init(_ run: ClosedRange<Int64>) {
    runs = [run]
  }

  /// Many keys are often a few runs, and a database scans a run faster than it seeks each key.
  package static func worthScanning(_ keys: [Int64]) -> [ClosedRange<Int64>]? {
    guard keys.count > 64, case let runs = KeyRuns(keys).runs, runs.count <= 8 else { return nil }
    return runs
  }

  /// A key that the last run has already is not added again.
  package mutating func append(_ key: Int64) {
    guard let last = runs.last, last.contains(key) || last.upperBound == key &- 1 else {
      return runs.append(key...key)
    }
    runs[runs.count - 1] = last.lowerBound...Swift.max(key, last.upperBound)
  }

  package mutating func append(_ run: ClosedRange<Int64>) {
    guard let last = runs.last, last.upperBound == run.lowerBound &- 1 else {
      return runs.append(run)
    }
    runs[runs.count - 1] = last.lowerBound...run.upperBound
  }

  package var count: Int { runs.reduce(0) { $0 + $1.count } }

  /// No key may be there twice.
  package mutating func sort() {
    for run in exchange(&runs, with: []).sorted(by: { $0.lowerBound < $1.lowerBound }) {
      append(run)
    }
  }

  package func makeIterator() -> FlattenSequence<[ClosedRange<Int64>]>.Iterator {
    runs.joined().makeIterator()
  }
}
