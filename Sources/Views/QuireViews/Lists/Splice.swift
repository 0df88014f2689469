/// One step from an old list of keys to a new one.
package struct Splice: Equatable {
  /// Where the step applies, once the steps before it have been made.
  package let position: Int
  package let removed: Int
  package let inserted: Int

  /// Beyond this many steps it is cheaper for a renderer to replace the whole stretch.
  private static let limit: Int = 64

  /// The steps from `old` to `new`, in linear time. Inserting, deleting or moving one block of rows
  /// needs no hashing, and leaves every other row alone.
  package static func steps(from old: [Int], to new: [Int]) -> [Splice] {
    if old == new { return [] }
    var start: Int = 0
    var (oldEnd, newEnd): (Int, Int) = (old.count, new.count)
    while start < min(oldEnd, newEnd), old[start] == new[start] { start += 1 }
    while start < min(oldEnd, newEnd), old[oldEnd - 1] == new[newEnd - 1] {
      (oldEnd, newEnd) = (oldEnd - 1, newEnd - 1)
    }
    let (before, after): (ArraySlice<Int>, ArraySlice<Int>) = (
      old[start..<oldEnd], new[start..<newEnd]
    )
    let whole: [Splice] = [Splice(position: start, removed: before.count, inserted: after.count)]
    if before.isEmpty || after.isEmpty { return whole }
    return rotation(from: before, to: after) ?? scattered(from: before, to: after) ?? whole
  }

  /// Moving a block swaps two neighbouring stretches. The shorter one is what moved.
  private static func rotation(from old: ArraySlice<Int>, to new: ArraySlice<Int>) -> [Splice]? {
    let start: Int = old.startIndex
    guard old.count == new.count, let cut: Int = old.firstIndex(of: new[start]) else { return nil }
    let (head, tail): (Int, Int) = (cut - start, old.endIndex - cut)
    guard old.suffix(tail) == new.prefix(tail), old.prefix(head) == new.suffix(head) else {
      return nil
    }
    if head <= tail {
      return [
        Splice(position: start, removed: head, inserted: 0),
        Splice(position: start + tail, removed: 0, inserted: head),
      ]
    }
    return [
      Splice(position: cut, removed: tail, inserted: 0),
      Splice(position: start, removed: 0, inserted: tail),
    ]
  }

  /// Walks both lists, and at each mismatch skips to whichever next match is nearer.
  private static func scattered(from old: ArraySlice<Int>, to new: ArraySlice<Int>) -> [Splice]? {
    let oldPlaces: [Int: Int] = Dictionary(zip(old, old.indices)) { first, _ in first }
    let newPlaces: [Int: Int] = Dictionary(zip(new, new.indices)) { first, _ in first }
    func distance(to key: Int?, in places: [Int: Int], from index: Int) -> Int {
      key.flatMap { places[$0] }.flatMap { $0 >= index ? $0 - index : nil } ?? .max
    }
    var steps: [Splice] = []
    var (old, new): (ArraySlice<Int>, ArraySlice<Int>) = (old, new)
    while !old.isEmpty || !new.isEmpty {
      let (oldStart, newStart): (Int, Int) = (old.startIndex, new.startIndex)
      while old.first != new.first {
        let removals: Int = distance(to: new.first, in: oldPlaces, from: old.startIndex)
        let insertions: Int = distance(to: old.first, in: newPlaces, from: new.startIndex)
        if new.isEmpty || !old.isEmpty && (insertions == .max || removals <= insertions) {
          old.removeFirst()
        } else {
          new.removeFirst()
        }
      }
      steps.append(
        Splice(
          position: newStart, removed: old.startIndex - oldStart,
          inserted: new.startIndex - newStart))
      if steps.count > limit { return nil }
      while !old.isEmpty, old.first == new.first { (old, new) = (old.dropFirst(), new.dropFirst()) }
    }
    return steps
  }
}
