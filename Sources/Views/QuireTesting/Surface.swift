import QuireViews

/// What one window, sheet or alert has on show.
@MainActor
struct Surface {
  struct Entry {
    let text: Input<String>
    var focus: @MainActor () -> Void = {}
    var submit: @MainActor () -> Void = {}
  }

  private(set) var texts: [String] = []
  private(set) var fields: [Named<Entry>] = []
  private(set) var controls: [Named<Element>] = []
  private(set) var lists: [ListOnShow] = []
  private(set) var fileRequest: FileRequest?
  private(set) var command: (KeyboardShortcut) -> (@MainActor () -> Void)? = { _ in nil }
  private var buttons: [Target] = []
  /// What a person reaches through a menu, which counts only if no button has the label.
  private var menuItems: [Target] = []

  var targets: [Target] { buttons + menuItems }

  /// A window and what it presents, from back to front.
  static func all(in element: Element, viewport: Viewport) -> [Surface] {
    var surface: Surface = Surface()
    switch element.kind {
    case .window(let window):
      surface.read(element.children[0], viewport)
      surface.menuItems += Target.all(in: window.menu)
      surface.command = element.command
      return [surface] + element.children.dropFirst().flatMap { all(in: $0, viewport: viewport) }
    case .alert(let alert):
      surface.texts = [alert.title, alert.message].filter { !$0.isEmpty }
      for child in element.children { surface.read(child, viewport) }
      surface.texts += alert.buttons.map(\.title)
      surface.buttons += Target.all(in: alert.buttons)
      surface.command = { $0 == .cancelAction ? alert.cancel : nil }
      return [surface]
    case .files(let request):
      surface.fileRequest = request
      let cancel: @MainActor () -> Void = { request.answer([]) }
      surface.command = { $0 == .cancelAction ? cancel : nil }
      return [surface]
    default:
      return []
    }
  }

  private mutating func read(_ element: Element, _ viewport: Viewport, inRow: Bool = false) {
    var parts: [Element] = element.partsOnShow
    for wrapping in element.wrappings {
      if case .opacity(0) = wrapping { return }
      if case .tap(_, let action) = wrapping { buttons.append(Target(element) { action() }) }
    }
    // A row's menu needs to know which row.
    if !inRow { menuItems += Target.all(in: element.contextMenu) }

    switch element.kind {
    case .text:
      texts.append(element.string ?? "")
    case .button(let action):
      buttons.append(Target(element, action.perform))
    case .control(let control):
      read(control, of: element)
      if case .field = control { parts.removeAll { $0 === element.children[0] } }
      if element.environment.styling.hidesLabels, !control.isMenu {
        parts.removeAll { $0 === element.children[0] }
      }
    case .list(let content):
      if let position: Int = element.takeRequestedLine() { viewport.tops[element.id] = position }
      read(ListOnShow(id: element.id, content: content), viewport)
    case .page(let page):
      read(page)
    case .tabs:
      buttons += element.choices.map { Target($0.label, $0.select) }
      parts += element.choices.map(\.label)
    default:
      break
    }
    for part in parts { read(part, viewport, inRow: inRow) }
  }

  private mutating func read(_ list: ListOnShow, _ viewport: Viewport) {
    let index: Int = lists.endIndex
    lists.append(list)
    let positions: Range<Int> = viewport.positions(in: list)
    for position in positions {
      let line: ListLine = list.content.line(at: position)
      for element in line.elements { read(element, viewport, inRow: true) }
      texts += line.elements.compactMap(\.badge)
      if line.button == nil, let link: Element = line.target, link.environment.isEnabled,
        let action: ButtonAction = link.action
      {
        menuItems += line.elements.map { Target($0, action.perform) }
      }
      if line.elements.isEmpty { lists[index].blanks.append(position) }
    }
    list.content.keep(positions)
    if let selected: Int = list.content.selectedPositions.min(), positions.contains(selected) {
      menuItems += Target.all(in: list.content.menu(at: selected))
    }
  }

  private mutating func read(_ page: Page) {
    texts += [page.title, page.subtitle].compactMap { $0 }
    if let back: DismissAction = page.back { menuItems.append(Target(names: ["Back"]) { back() }) }
    if let search: SearchField = page.search {
      let entry: Entry = Entry(text: search.text, submit: { search.submit() })
      fields.append(Named(names: [search.prompt, "Search"], value: entry))
    }
    if let title: Input<String> = page.editableTitle {
      fields.append(Named(names: ["Page title", "Title"], value: Entry(text: title)))
    }
  }

  private mutating func read(_ control: Control, of element: Element) {
    controls.append(Named(element, element))
    switch control {
    case .field(let field):
      var entry: Entry = Entry(text: field.text)
      entry.focus = { for case .focus(let focus) in element.wrappings { focus.set(true) } }
      entry.submit = {
        field.endEditing()
        element.environment.submit?(.text)
      }
      var named: Named<Entry> = Named(element, entry)
      named.names += [field.prompt].compactMap { $0 }
      fields.append(named)
    case .toggle(let input):
      buttons.append(Target(element) { input.set(!input.value) })
    case .picker:
      menuItems += element.choices.map { Target($0.label, $0.select) }
    case .menu:
      for item in element.children.dropFirst().flatMap(\.descendants) {
        if case .control = item.kind { controls.append(Named(item, item)) }
      }
      // Opening a menu changes nothing, since its items can be tapped at any time.
      menuItems += Target.all(in: element.menuItems) + [Target(element) {}]
    default:
      break
    }
  }
}

extension Control {
  fileprivate var isMenu: Bool { if case .menu = self { true } else { false } }
}
