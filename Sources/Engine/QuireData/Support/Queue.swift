/// First in, first out. Unlike a slice, it lets go of what has left it.
struct Queue<Element> {
  private var incoming: [Element] = []
  /// Reversed.
  private var outgoing: [Element] = []

  var count: Int { incoming.count + outgoing.count }
  var isEmpty: Bool { count == 0 }

  mutating func append(_ element: Element) { incoming.append(element) }

  mutating func popFirst() -> Element? {
    if outgoing.isEmpty { outgoing = exchange(&incoming, with: []).reversed() }
    return outgoing.popLast()
  }
}
