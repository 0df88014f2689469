/// One line of a menu.
@MainActor
package struct MenuItem {
  package enum Content {
    case action(@MainActor () -> Void)
    case check(isOn: Bool, @MainActor () -> Void)
    case choice(isSelected: Bool, @MainActor () -> Void)
    case submenu([MenuItem])
    /// Items set apart from their neighbours, under the title if there is one.
    case section([MenuItem])
  }

  package let title: String
  package let content: Content
  package var isEnabled: Bool = true
  package var role: ButtonRole?
  package var shortcut: KeyboardShortcut?

  /// What choosing the item does, unless it only holds other items.
  package var perform: (@MainActor () -> Void)? {
    switch content {
    case .action(let perform), .check(_, let perform), .choice(_, let perform): perform
    case .submenu, .section: nil
    }
  }

  /// The item, or the items that it holds at any depth.
  package var leaves: [MenuItem] {
    switch content {
    case .submenu(let items), .section(let items): items.flatMap(\.leaves)
    default: [self]
    }
  }

  /// Reads views as a menu.
  package static func items(in elements: [Element]) -> [MenuItem] {
    let groups: [[MenuItem]] =
      elements.split { if case .divider = $0.kind { true } else { false } }
      .map { $0.flatMap(items(for:)) }
    return groups.count == 1 ? groups[0] : groups.map { MenuItem(title: "", content: .section($0)) }
  }

  static func items(for element: Element) -> [MenuItem] {
    func item(_ content: Content, title: String? = nil) -> MenuItem {
      MenuItem(
        title: title ?? element.name, content: content, isEnabled: element.environment.isEnabled,
        role: element.action?.role,
        shortcut: element.decoration { if case .shortcut(let keys) = $0 { keys } else { nil } })
    }
    switch element.kind {
    case .button(let action):
      return [item(.action(action.perform))]
    case .control(.toggle(let input)):
      return [item(.check(isOn: input.value) { input.set(!input.value) })]
    case .control(.menu):
      return [item(.submenu(element.menuItems))]
    case .control(.picker):
      let options: [MenuItem] = element.choices.map {
        item(.choice(isSelected: $0.isSelected, $0.select), title: $0.label.name)
      }
      let isNested: Bool = element.environment.styling.picker == .menu
      return [item(isNested ? .submenu(options) : .section(options))]
    case .section:
      let parts: SectionParts = SectionParts(element)
      return [item(.section(items(in: parts.rows)), title: parts.header?.name ?? "")]
    case .text, .label:
      return [MenuItem(title: element.name, content: .action {}, isEnabled: false)]
    default:
      return items(in: element.children)
    }
  }
}
