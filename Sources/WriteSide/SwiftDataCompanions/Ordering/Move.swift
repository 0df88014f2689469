import Foundation

/// The same move as SwiftUI's `move(fromOffsets:toOffset:)`, which this module cannot import.
struct Move {
  let source: IndexSet
  let destination: Int
  /// The offsets that it moves or passes.
  let span: Range<Int>

  /// Nil for a move that changes nothing.
  init?(from source: IndexSet, to destination: Int) {
    guard let first = source.first, let last = source.last else { return nil }
    (self.source, self.destination) = (source, destination)
    span = min(first, destination)..<max(last + 1, destination)
    if span.count == source.count { return nil }
  }

  /// Some ascending offsets, in the order that their elements have afterwards.
  func reordering(_ offsets: [Int]) -> [Int] {
    let others: [Int] = offsets.filter { !source.contains($0) }
    return others.filter { $0 < destination } + offsets.filter(source.contains)
      + others.filter { $0 >= destination }
  }
}
