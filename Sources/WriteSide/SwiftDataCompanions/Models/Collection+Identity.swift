import Foundation

// Models are told apart by instance, since one may declare its own `==`.

extension Sequence where Element: AnyObject {
  var identities: Set<ObjectIdentifier> { Set(map { ObjectIdentifier($0) }) }
}

extension RangeReplaceableCollection where Element: AnyObject {
  func without(_ models: [Element]) -> Self {
    let unwanted: Set<ObjectIdentifier> = models.identities
    return filter { !unwanted.contains(ObjectIdentifier($0)) }
  }
}

extension Array where Element: AnyObject {
  /// The same move as SwiftUI's `move(fromOffsets:toOffset:)`, which this module cannot import.
  func moving(_ source: IndexSet, to destination: Int) -> [Element] {
    let moved: [Element] = source.map { self[$0] }
    return Array(self[..<destination].without(moved) + moved + self[destination...].without(moved))
  }

  /// The offsets, reordered so that the elements in `wanted` come in its order and the rest stay put.
  func offsets(arranging wanted: [Element]) -> [Int] {
    let present: [ObjectIdentifier: Int] = Dictionary(
      zip(map { ObjectIdentifier($0) }, indices), uniquingKeysWith: Swift.min)
    let arranged: [Int] = wanted.compactMap { present[ObjectIdentifier($0)] }
    var offsets: [Int] = [Int](indices)
    for (place, offset) in zip(arranged.sorted(), arranged) { offsets[place] = offset }
    return offsets
  }

  /// The elements in the order of `pattern`, followed by those that it lacks.
  func ordered(like pattern: [Element]) -> [Element] {
    let known: [Element] = pattern.without(pattern.without(self))
    return known + without(known)
  }

  func isSubsequence(of whole: [Element]) -> Bool {
    let own: Set<ObjectIdentifier> = identities
    return whole.filter { own.contains(ObjectIdentifier($0)) }.elementsEqual(self, by: ===)
  }
}
