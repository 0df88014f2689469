import Foundation
import SwiftData

/// A companion whose models keep their order in a stored key.
public protocol ReorderableCompanion<Value>: CollectionCompanion {
  var _ordering: _Ordering<Value.Element> { get }
}

extension ReorderableCompanion {
  /// Rewrites keys so that the models sort as an array would after the same move.
  ///
  /// Distinct keys are only dealt out again. Tied integer, floating-point or date keys are spread,
  /// as few as possible. Offsets that are out of range are skipped and count as a failure, as does
  /// a move that the keys cannot express.
  public func move(fromOffsets source: IndexSet, toOffset destination: Int) throws(Failure) {
    let models: [Element] = Array(value)
    let valid: IndexSet = source.intersection(IndexSet(models.indices))
    try perform(affecting: models) { failures in
      guard (0...models.count).contains(destination) else {
        failures += outOfRange([destination])
        return
      }
      failures += outOfRange(Array(source.subtracting(valid)))
      failures += _ordering.move(models, from: valid, to: destination)
    }
  }

  /// Adds a model, with a key that puts it before the one at `offset`.
  ///
  /// If the offset is out of range or no key fits, the model is still added, at the nearer end or
  /// with its own key, and that counts as a failure.
  public func insert(_ model: Element, at offset: Int) throws(Failure) {
    try insert([model], at: offset)
  }

  func insert(_ models: [Element], at offset: Int) throws(Failure) {
    try perform(affecting: models) { failures in
      if !(0...value.count).contains(offset) { failures += outOfRange([offset]) }
      // A relationship may have changed since the snapshot, so the offset stands for a model.
      let others: [Element] = Array(_current).without(models)
      let following: Set<ObjectIdentifier> = identities(value.dropFirst(max(0, offset)))
      let position: Int =
        others.firstIndex { following.contains(ObjectIdentifier($0)) } ?? others.count
      try _add(models)
      failures += _ordering.place(models, at: position, among: others)
    }
  }
}

extension ReorderableCompanion where Failure == Never {
  /// ``move(fromOffsets:toOffset:)`` as a value, for `.onMove(perform:)`.
  public var move: (IndexSet, Int) -> Void { { move(fromOffsets: $0, toOffset: $1) } }
}

/// Models are told apart by instance, since one may declare its own `==`.
private func identities(_ models: some Sequence<some AnyObject>) -> Set<ObjectIdentifier> {
  Set(models.map { ObjectIdentifier($0) })
}

extension RangeReplaceableCollection where Element: AnyObject {
  func without(_ models: [Element]) -> Self {
    let unwanted: Set<ObjectIdentifier> = identities(models)
    return filter { !unwanted.contains(ObjectIdentifier($0)) }
  }
}
