/// The rows that saves have touched.
///
/// It does not say how they changed. A receiver reads them again, and takes a missing row as
/// deleted, so change sets may be merged, repeated or reordered without harm.
package struct ChangeSet: Sendable {
  /// Keys by entity.
  package var keys: [Int: [Int64]] = [:]
  /// Set when the keys are unknown or too many to list.
  package private(set) var touchesEverything: Bool = false

  package static let everything: ChangeSet = ChangeSet(touchesEverything: true)

  /// Bounds the memory of a receiver that never takes them in.
  private static let mostKeys: Int = 50_000

  package init(touchesEverything: Bool = false) {
    self.touchesEverything = touchesEverything
  }

  package init(_ rows: [(entity: Int, keys: KeyRuns)]) {
    touchesEverything = rows.reduce(0) { $0 + $1.keys.count } > Self.mostKeys
    for (entity, touched) in rows where !touchesEverything { keys[entity, default: []] += touched }
  }

  package var isEmpty: Bool { keys.isEmpty && !touchesEverything }

  package mutating func formUnion(_ other: ChangeSet) {
    let count: Int = [keys, other.keys].joined().reduce(0) { $0 + $1.value.count }
    guard !touchesEverything, !other.touchesEverything, count <= Self.mostKeys else {
      self = .everything
      return
    }
    for (entity, touched) in other.keys { keys[entity, default: []] += touched }
  }
}
