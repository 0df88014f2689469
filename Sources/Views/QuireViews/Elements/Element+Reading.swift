/// What renderers ask about elements, so that they all give the same answers.
extension Element {
  package var wrappings: [Wrapping] {
    decorations.compactMap { if case .wrapping(let wrapping) = $0 { wrapping } else { nil } }
  }

  /// The elements directly inside this one that are on show, in reading order. It leaves out the
  /// rows of a list, the items of a menu and whatever a window presents.
  package var partsOnShow: [Element] {
    var parts: [Element] = children
    switch kind {
    case .page(let page): parts += page.toolbar
    case .navigation: parts = parts.suffix(1)
    case .tabs(let selection): parts = parts.filter { $0.id == selection.value }
    case .window, .control(.menu), .alternatives: parts = Array(parts.prefix(1))
    default: break
    }
    for wrapping in wrappings {
      if case .background(let layer, _) = wrapping { parts.insert(layer, at: 0) }
      if case .overlay(let layer, _) = wrapping { parts.append(layer) }
      if case .mask(let layer, _) = wrapping { parts.append(layer) }
    }
    return parts
  }

  /// This element and, at any depth, its ``partsOnShow``.
  package var descendants: [Element] { [self] + partsOnShow.flatMap(\.descendants) }

  /// The element's characters, if it is a text.
  package var string: String? {
    if case .text(let runs) = kind { runs.map(\.string).joined() } else { nil }
  }

  /// All the text in the element, on one line.
  package var plainText: String {
    descendants.compactMap(\.string).filter { !$0.isEmpty }.joined(separator: " ")
  }

  /// What the element is called, to a screen reader and in a test.
  package var name: String {
    if let label: String = accessibility.label { return label }
    switch kind {
    case .control: return children[0].name
    case .image(let image): return image.name
    default:
      let text: String = plainText
      return text.isEmpty ? partsOnShow.lazy.map(\.name).first { !$0.isEmpty } ?? "" : text
    }
  }

  /// The same, with a word in the place of a symbol's name.
  package var spokenName: String {
    let name: String = name
    for case .image(let image) in descendants.map(\.kind)
    where image.name == name && plainText.isEmpty {
      return image.spokenName
    }
    return name
  }

  var isWindow: Bool { if case .window = kind { true } else { false } }

  /// What pressing the element does, if it is a button.
  package var action: ButtonAction? {
    if case .button(let action) = kind { action } else { nil }
  }

  /// The menu of a secondary click on the element itself.
  package var contextMenu: [MenuItem] {
    var items: [MenuItem] = []
    for case .contextMenu(let menu) in wrappings { items += MenuItem.items(in: menu.children) }
    return items
  }

  /// The pages on show in the element, from the first column to the last.
  package var pagesOnShow: [Page] {
    guard case .page(let page) = kind, !page.hidesBar else {
      return partsOnShow.flatMap(\.pagesOnShow)
    }
    return [page]
  }

  /// The options of a picker, or the tabs of a tab view.
  package var choices: [Choice] {
    if case .tabs(let selection) = kind {
      return children.map { tab in
        Choice(
          label: tab.tabLabel
            ?? Element(id: tab.id, kind: .text([TextRun(string: "•")]), environment: environment),
          isSelected: tab.id == selection.value
        ) { selection.set(tab.id) }
      }
    }
    guard case .control(.picker(let selection)) = kind else { return [] }
    func options(in element: Element) -> [Element] {
      if case .section = element.kind { return SectionParts(element).rows.flatMap(options) }
      return selection.tag(of: element) == nil ? [] : [element]
    }
    return children.dropFirst().flatMap(options).map { option in
      Choice(label: option, isSelected: selection.includes(option)) { selection.select([option]) }
    }
  }

  /// The items of a menu.
  package var menuItems: [MenuItem] { MenuItem.items(in: Array(children.dropFirst())) }
}

/// One option of a picker.
package struct Choice {
  package let label: Element
  package let isSelected: Bool
  package let select: @MainActor () -> Void
}
