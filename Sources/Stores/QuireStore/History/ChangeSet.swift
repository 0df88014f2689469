/// The rows that saves have touched.
///
/// It does not say what they hold. A receiver reads them again, and takes a missing row as
/// deleted, so change sets may be merged, repeated or reordered without harm.
package struct ChangeSet: Sendable {
  /// Keys by entity.
  package private(set) var keys: [Int: [Int64]] = [:]
  /// For each entity whose rows have only been updated, the properties that have changed in any.
  package private(set) var properties: [Int: [Int]] = [:]
  /// Set when the keys are unknown or too many to list.
  package private(set) var touchesEverything: Bool = false

  package static let everything: ChangeSet = ChangeSet(touchesEverything: true)

  /// Bounds the memory of a receiver that never takes them in.
  private static let mostKeys: Int = 50_000

  package init(touchesEverything: Bool = false) {
    self.touchesEverything = touchesEverything
  }

  /// `properties` is nil unless the rows have only been updated.
  package init(_ rows: [(entity: Int, keys: KeyRuns, properties: [Int]?)]) {
    touchesEverything = rows.reduce(0) { $0 + $1.keys.count } > Self.mostKeys
    for row in rows where !touchesEverything { add(row.keys, of: row.entity, row.properties) }
  }

  package var isEmpty: Bool { keys.isEmpty && !touchesEverything }

  package mutating func formUnion(_ other: ChangeSet) {
    let count: Int = [keys, other.keys].joined().reduce(0) { $0 + $1.value.count }
    guard !touchesEverything, !other.touchesEverything, count <= Self.mostKeys else {
      self = .everything
      return
    }
    for (entity, touched) in other.keys { add(touched, of: entity, other.properties[entity]) }
  }

  private mutating func add(_ touched: some Sequence<Int64>, of entity: Int, _ changed: [Int]?) {
    if let changed, let known = keys[entity] == nil ? [] : properties[entity] {
      properties[entity] = known.isEmpty ? changed : known + changed.filter { !known.contains($0) }
    } else {
      properties[entity] = nil
    }
    keys[entity, default: []] += touched
  }
}
