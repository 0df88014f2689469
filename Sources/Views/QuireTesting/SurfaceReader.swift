import QuireViews

/// Walks the elements of one window, and notes what a test can read and use there.
@MainActor
struct SurfaceReader {
  private let viewport: Viewport
  /// What a key does in the window.
  private let command: (KeyboardShortcut) -> (@MainActor () -> Void)?
  /// What the views around the one being read do with a drag.
  private var spot: Spot = Spot()
  /// Set inside a list's row.
  private var row: Spot?

  /// A window and what it presents, from back to front.
  static func surfaces(in element: Element, viewport: Viewport) -> [Surface] {
    var surface: Surface = Surface()
    var presented: [Surface] = []
    switch element.kind {
    case .window(let window):
      surface.command = element.command
      Self(viewport: viewport, command: surface.command).read(element.children[0], into: &surface)
      surface.menus.append { Target.all(in: window.menu) }
      presented = element.children.dropFirst().flatMap { surfaces(in: $0, viewport: viewport) }
    case .alert(let alert):
      surface.command = { $0 == .cancelAction ? alert.cancel : nil }
      surface.texts = [alert.title, alert.message].filter { !$0.isEmpty }
      for child in element.children {
        Self(viewport: viewport, command: surface.command).read(child, into: &surface)
      }
      surface.texts += alert.buttons.map(\.title)
      surface.buttons += Target.all(in: alert.buttons)
    case .files(let request):
      surface.fileRequest = request
      let cancel: @MainActor () -> Void = { request.answer([]) }
      surface.command = { $0 == .cancelAction ? cancel : nil }
    default:
      return []
    }
    return [surface] + presented
  }

  private func read(_ element: Element, into surface: inout Surface) {
    guard case let identifiers = element.identifiers, !identifiers.isEmpty else {
      return readContents(of: element, into: &surface)
    }
    var region: Surface = Surface()
    readContents(of: element, into: &region)
    for identifier in identifiers {
      let whole: Spot = region.dragParts.reversed().reduce(spot) { $1.inside($0) }
      surface.spots.append(Named(names: [identifier], value: whole))
      let inner: Surface = region
      region.regions[identifier] = inner
    }
    surface.append(region)
  }

  private func readContents(of element: Element, into surface: inout Surface) {
    var (inner, parts): (Self, [Element]) = (self, element.partsOnShow)
    for wrapping in element.wrappings {
      if case .opacity(0) = wrapping { return }
    }
    for wrapping in element.wrappings {
      switch wrapping {
      case .tap(_, let action): surface.buttons.append(Target(element) { action(.zero) })
      case .longPress, .hover, .drag, .adjustable: surface.gestures.append(Named(element, wrapping))
      default: break
      }
    }
    if let own: Spot = Spot(element, in: row) {
      surface.dragParts.append(own)
      inner.spot = own.inside(spot)
    }
    if let label: String = element.accessibility.label {
      surface.spots.append(Named(names: [label], value: inner.spot))
    }
    // A row's menu needs to know which row.
    if row == nil { surface.menus.append { Target.all(in: element.contextMenu) } }

    switch element.kind {
    case .text(let runs):
      surface.texts.append(element.string ?? "")
      surface.spots.append(Named(names: [element.string ?? ""], value: inner.spot))
      for run in runs {
        guard let link: URL = run.link else { continue }
        surface.menus.append { [Target(names: [run.string]) { element.environment.openURL(link) }] }
      }
    case .diagram(let diagram):
      surface.texts += diagram.captions.map(\.text)
    case .image(let image):
      surface.spots.append(Named(names: [image.name], value: inner.spot))
    case .button(let action):
      surface.buttons.append(Target(element, action.perform))
    case .control(let control):
      read(control, of: element, into: &surface)
      if case .field = control { parts.removeAll { $0 === element.children[0] } }
      if element.environment.styling.hidesLabels, !control.isMenu {
        parts.removeAll { $0 === element.children[0] }
      }
    case .list(let content):
      if let position: Int = element.takeRequestedLine() { viewport.tops[element.id] = position }
      inner.read(ListOnShow(id: element.id, content: content), into: &surface)
    case .page(let page):
      read(page, into: &surface)
    case .tabs:
      surface.buttons += element.choices.map { Target($0.label, $0.select) }
      parts += element.choices.map(\.label)
    default:
      break
    }
    for part in parts { inner.read(part, into: &surface) }
  }

  private func read(_ list: ListOnShow, into surface: inout Surface) {
    let (content, positions): (ListContent, Range<Int>) = (
      list.content, viewport.positions(in: list)
    )
    var (list, rows): (ListOnShow, Surface) = (list, Surface())
    for position in positions {
      let line: ListLine = content.line(at: position)
      var (inner, own): (Self, Surface) = (self, Surface())
      let row: Spot = Spot(line, at: position, in: content)
      (inner.row, inner.spot) = (row, row.inside(spot))
      for element in line.elements { inner.read(element, into: &own) }
      own.texts += line.elements.compactMap(\.badge)
      if line.button == nil, let link: Element = line.target, link.environment.isEnabled,
        let action: ButtonAction = link.action
      {
        own.menus.append { line.elements.map { Target($0, action.perform) } }
      }
      // Inside a view that is part of one row, it is clear whose menu is meant.
      for identifier in own.regions.keys
      where !content.regions.contains(where: { $0.identifier == identifier }) {
        own.regions[identifier]?.menus.append { Target.all(in: content.menu(at: position)) }
      }
      for (identifier, lines) in content.regions
      where lines.contains(position) && own.regions[identifier] == nil {
        let inner: Surface = own
        own.regions[identifier] = inner
      }
      if line.elements.isEmpty { list.blanks.append(position) }
      rows.append(own)
    }
    content.keep(positions)
    if let selected: Int = content.selectedPositions.min(), positions.contains(selected) {
      rows.menus.append { Target.all(in: content.menu(at: selected)) }
    }
    for (identifier, lines) in content.regions {
      var part: ListOnShow = list
      part.lines = lines
      rows.regions[identifier, default: Surface()].lists.insert(part, at: 0)
      surface.spots.append(Named(names: [identifier], value: Spot(part).inside(spot)))
    }
    surface.lists.append(list)
    surface.dragParts.append(Spot(list))
    rows.dragParts = []
    surface.append(rows)
  }

  private func read(_ page: Page, into surface: inout Surface) {
    surface.texts += [page.title, page.subtitle].compactMap { $0 }
    if let back: DismissAction = page.back {
      surface.menus.append { [Target(names: ["Back"]) { back() }] }
    }
    if let search: SearchField = page.search {
      let entry: Surface.Entry = Surface.Entry(text: search.text, submit: { search.submit() })
      surface.fields.append(Named(names: [search.prompt, "Search"], value: entry))
    }
    if let title: Input<String> = page.editableTitle {
      surface.fields.append(
        Named(names: ["Page title", "Title"], value: Surface.Entry(text: title)))
    }
  }

  private func read(_ control: Control, of element: Element, into surface: inout Surface) {
    surface.controls.append(Named(element, element))
    switch control {
    case .field(let field):
      var entry: Surface.Entry = Surface.Entry(text: field.text)
      entry.focus = { for case .focus(let focus) in element.wrappings { focus.set(true) } }
      entry.submit = {
        field.endEditing()
        element.environment.submit?(.text)
        if element.passesReturnOn, [.line, .secret].contains(field.form) {
          command(.defaultAction)?()
        }
      }
      var named: Named<Surface.Entry> = Named(element, entry)
      named.names += [field.prompt].compactMap { $0 }
      surface.fields.append(named)
    case .date(let input, let components) where components.contains(.date):
      let days: DateText = DateText(element.environment)
      let text: Input<String> = Input(value: days.string(from: input.value)) {
        days.date(from: $0, at: input.value).map(input.set)
      }
      surface.fields.append(Named(element, Surface.Entry(text: text)))
    case .toggle(let input):
      surface.buttons.append(Target(element) { input.set(!input.value) })
    case .picker:
      surface.menus.append { element.choices.map { Target($0.label, $0.select) } }
    case .menu:
      for item in element.children.dropFirst().flatMap(\.descendants) {
        if case .control = item.kind { surface.controls.append(Named(item, item)) }
      }
      // Opening a menu changes nothing, since its items can be tapped at any time.
      surface.menus.append { Target.all(in: element.menuItems) + [Target(element) {}] }
    default:
      break
    }
  }
}

extension Control {
  fileprivate var isMenu: Bool { if case .menu = self { true } else { false } }
}
