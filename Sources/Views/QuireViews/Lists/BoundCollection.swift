/// A binding to a collection, as a `ForEach` sees it.
protocol BoundCollection {
  /// A binding that stays with one element, wherever that moves. Once the element has gone it reads as its last
  /// value, and drops what is written.
  func binding<Row>(at offset: Int, identify: @escaping (Row) -> AnyHashable) -> Row?
}

extension Binding: BoundCollection where Value: MutableCollection {
  func binding<Row>(at offset: Int, identify: @escaping (Row) -> AnyHashable) -> Row? {
    func id(of element: Value.Element) -> AnyHashable? {
      (Element.constant(element) as? Row).map(identify)
    }
    func index(in all: Value) -> Index? {
      all.index(all.startIndex, offsetBy: offset, limitedBy: all.endIndex)
    }
    guard case let all = wrappedValue, let start: Index = index(in: all), start < all.endIndex
    else { return nil }
    var last: Value.Element = all[start]
    func find(in all: Value) -> Index? {
      let wanted: AnyHashable? = id(of: last)
      if let index: Index = index(in: all), index < all.endIndex, id(of: all[index]) == wanted {
        return index
      }
      return all.firstIndex { id(of: $0) == wanted }
    }
    let row: Element = derived(
      step: [id(of: last), offset] as [AnyHashable?],
      get: { all in find(in: all).map { all[$0] } ?? last },
      set: { all, new in
        guard let index: Index = find(in: all) else { return }
        // An edit may change the identifier itself.
        (all[index], last) = (new, new)
      })
    return row as? Row
  }
}
