/// Something on screen, as a renderer sees it. Elements never change: a render makes new ones along
/// the paths that changed and shares the rest, so a renderer skips any instance that it has seen.
@MainActor
package final class Element {
  /// Stays the same from render to render for as long as the view keeps its identity.
  package let id: Int
  package let kind: Kind
  package let environment: EnvironmentValues
  package let children: [Element]
  /// The modifiers around the view, innermost first.
  package let decorations: [Decoration]

  init(
    id: Int, kind: Kind, environment: EnvironmentValues, children: [Element] = [],
    decorations: [Decoration] = []
  ) {
    self.id = id
    self.kind = kind
    self.environment = environment
    self.children = children
    self.decorations = decorations
  }

  package func with(kind: Kind? = nil, children: [Element]? = nil, adding added: [Decoration] = [])
    -> Element
  {
    Element(
      id: id, kind: kind ?? self.kind, environment: environment,
      children: children ?? self.children, decorations: decorations + added)
  }

  /// The first result of `pick` for the element's decorations, innermost first.
  package func decoration<Value>(_ pick: (Decoration) -> Value?) -> Value? {
    for decoration in decorations {
      if let value: Value = pick(decoration) { return value }
    }
    return nil
  }
}

/// A control's value, and the way to change it.
package struct Input<Value> {
  package let value: Value
  package let set: (Value) -> Void

  package init(value: Value, set: @escaping (Value) -> Void) {
    (self.value, self.set) = (value, set)
  }
}

extension Input {
  init(_ binding: Binding<Value>) {
    self.init(value: binding.wrappedValue, set: { binding.wrappedValue = $0 })
  }
}
