/// A binding to what is selected, with the type of its tags erased.
@MainActor
package struct Selection {
  package let allowsMany: Bool
  /// The selected tags. A selection of `nil` has none.
  let tags: [AnyHashable]
  private let tagSet: Set<AnyHashable>
  /// Whether a tag has a type that the selection can hold.
  let accepts: (AnyHashable) -> Bool
  let set: ([AnyHashable]) -> Void

  /// - Parameter binding: It may be optional, and then tags may be optional or not.
  init<Value: Hashable>(_ binding: Binding<Value>) {
    allowsMany = false
    tags = plainTag(binding.wrappedValue).map { [$0] } ?? []
    tagSet = Set(tags)
    accepts = { $0.base is Value }
    set = { tags in
      let none: Any? = (Value.self as? any OptionalValue.Type).map { $0.init(nilLiteral: ()) }
      guard let tag: Any = tags.first?.base ?? none, let value: Value = tag as? Value else {
        return
      }
      binding.wrappedValue = value
    }
  }

  init<Value: Hashable>(many binding: Binding<Set<Value>>) {
    allowsMany = true
    tags = binding.wrappedValue.map { $0 }
    tagSet = Set(tags)
    accepts = { $0.base is Value }
    set = { binding.wrappedValue = Set($0.compactMap { $0.base as? Value }) }
  }

  /// The tag that selects an element: its own, the value of its link, or its row's identifier.
  func tag(of element: Element) -> AnyHashable? {
    let given: [AnyHashable] = element.decorations.compactMap {
      if case .tag(let tag) = $0 { tag } else { nil }
    }
    return (given + [element.action?.link?.value, element.origin?.tag].compactMap { $0 }).first(
      where: accepts)
  }

  func includes(_ element: Element) -> Bool {
    guard let tag: AnyHashable = tag(of: element) else { return false }
    return plainTag(tag.base).map(tagSet.contains) ?? tags.isEmpty
  }

  func select(_ elements: [Element]) { set(elements.compactMap(tag)) }
}

/// A value without any layers of `Optional`.
private func plainTag(_ value: Any) -> AnyHashable? {
  guard type(of: value) is any OptionalValue.Type, let optional = value as? any OptionalValue
  else { return value as? AnyHashable }
  return optional.unwrapped.flatMap(plainTag)
}

extension Element {
  var origin: RowOrigin? { decoration { if case .origin(let origin) = $0 { origin } else { nil } } }
}
