import Foundation

extension MutableCollection {
  /// Moves the elements at `source`, keeping their order, to just before the element that is now
  /// at `destination`.
  public mutating func move(fromOffsets source: IndexSet, toOffset destination: Int) {
    let elements: [Element] = Array(self)
    let staying: IndexSet = IndexSet(elements.indices).subtracting(source)
    let order: [Int] =
      staying.filter { $0 < destination } + Array(source) + staying.filter { $0 >= destination }
    let moved: [Element] = order.map { elements[$0] }
    for (index, element) in zip(Array(indices), moved) { self[index] = element }
  }
}

extension RangeReplaceableCollection where Self: MutableCollection {
  /// Removes the elements at `offsets`.
  public mutating func remove(atOffsets offsets: IndexSet) {
    self = Self(enumerated().lazy.filter { !offsets.contains($0.offset) }.map(\.element))
  }
}
