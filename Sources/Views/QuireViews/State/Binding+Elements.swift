/// A binding to a collection, as a `ForEach` sees it.
protocol BoundCollection {
  func binding<Row>(at offset: Int, identify: @escaping (Row) -> AnyHashable) -> Row?
}

extension Binding: BoundCollection where Value: MutableCollection {
  func binding<Row>(at offset: Int, identify: @escaping (Row) -> AnyHashable) -> Row? {
    guard case let all = wrappedValue,
      let position: Index = all.index(all.startIndex, offsetBy: offset, limitedBy: all.endIndex),
      position < all.endIndex
    else { return nil }
    return element(at: position) { (Element.constant($0) as? Row).map(identify) } as? Row
  }

  /// A binding that stays with one element, wherever that moves. Once the element has gone it reads as its last
  /// value, and drops what is written. Without an identity, it stays with the position.
  func element(at position: Index, identity: @escaping (Value.Element) -> AnyHashable?) -> Element {
    var last: Value.Element = wrappedValue[position]
    func find(in all: Value) -> Index? {
      let wanted: AnyHashable? = identity(last)
      if position < all.endIndex, identity(all[position]) == wanted { return position }
      return wanted == nil ? nil : all.firstIndex { identity($0) == wanted }
    }
    return derived(
      step: [identity(last), position as? AnyHashable ?? AnyHashable(UUID())] as [AnyHashable?],
      get: { all in find(in: all).map { all[$0] } ?? last },
      set: { all, new in
        guard let index: Index = find(in: all) else { return }
        // An edit may change the identifier itself.
        (all[index], last) = (new, new)
      })
  }
}
