import Foundation
import SwiftData
import SwiftUI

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
      var wanted: [Element] = models
      wanted.move(fromOffsets: valid, toOffset: destination)
      if wanted.elementsEqual(models, by: ===) { return }
      failures += _ordering.arrange(wanted, moving: valid.map { models[$0] }, among: refreshed)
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
      // The order may have changed since the snapshot, so the offset stands for a model.
      let others: [Element] = refreshed.without(models)
      let following: Set<ObjectIdentifier> = value.dropFirst(max(0, offset)).identities
      let position: Int =
        others.firstIndex { following.contains(ObjectIdentifier($0)) } ?? others.count
      try _add(models)
      failures += _ordering.place(models, at: position, among: others)
    }
  }

  private var refreshed: [Element] { _ordering.refreshed(Array(_current)) }
}

extension ReorderableCompanion where Failure == Never {
  /// ``move(fromOffsets:toOffset:)`` as a value, for `.onMove(perform:)`.
  public var move: (IndexSet, Int) -> Void { { move(fromOffsets: $0, toOffset: $1) } }
}
