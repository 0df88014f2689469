import QuireViews

/// Something on screen that a test can ask for by name.
@MainActor
struct Named<Value> {
  /// The first is its proper name.
  var names: [String]
  var isEnabled: Bool = true
  let value: Value
}

extension Named {
  /// An element answers to its name, its identifier, and each text and symbol in its label.
  init(_ element: Element, _ value: Value) {
    var label: Element = element
    if case .control = element.kind { label = element.children[0] }
    let parts: [String] = label.descendants.compactMap { part in
      if case .image(let image) = part.kind { image.name } else { part.string }
    }
    self.init(
      names: [element.name] + parts + [element.accessibility.identifier].compactMap { $0 },
      isEnabled: element.environment.isEnabled, value: value)
  }
}

typealias Target = Named<@MainActor () -> Void>

extension Target {
  static func all(in items: [MenuItem]) -> [Target] {
    items.flatMap(\.leaves).compactMap { item in
      item.perform.map { Target(names: [item.title], isEnabled: item.isEnabled, value: $0) }
    }
  }
}

extension Array {
  @MainActor func named<Value>(_ name: String, as noun: String) throws -> Element
  where Element == Named<Value> {
    let matches: [Element] = filter { $0.names.first == name } + filter { $0.names.contains(name) }
    guard let match: Element = matches.first(where: \.isEnabled) ?? matches.first else {
      throw TestScreenError(
        "No \(noun) is labelled '\(name)'. There are: \(compactMap(\.names.first)).")
    }
    return match
  }

  @MainActor func usable<Value>(_ name: String, as noun: String) throws -> Element
  where Element == Named<Value> {
    let match: Element = try named(name, as: noun)
    guard match.isEnabled else { throw TestScreenError("The \(noun) '\(name)' is disabled.") }
    return match
  }
}
