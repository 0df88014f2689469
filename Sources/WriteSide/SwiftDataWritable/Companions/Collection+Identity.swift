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
  /// The offsets, reordered so that the elements in `wanted` come in its order and the rest stay put.
  func offsets(arranging wanted: [Element]) -> [Int] {
    let present: [ObjectIdentifier: Int] = Dictionary(
      zip(map { ObjectIdentifier($0) }, indices), uniquingKeysWith: Swift.min)
    let arranged: [Int] = wanted.compactMap { present[ObjectIdentifier($0)] }
    var offsets: [Int] = [Int](indices)
    for (place, offset) in zip(arranged.sorted(), arranged) { offsets[place] = offset }
    return offsets
  }
}
