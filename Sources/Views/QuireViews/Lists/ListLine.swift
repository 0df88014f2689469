/// One line of a list, evaluated.
@MainActor
package struct ListLine {
  package enum Role { case row, header, footer }

  package let role: Role
  /// Usually one. A row with a false condition has none.
  package let elements: [Element]
  package let followsHeader: Bool
  package let startsGroup: Bool
  package let endsGroup: Bool

  /// The first result of `pick` for the decorations of the line's elements.
  package func decoration<Value>(_ pick: (Decoration) -> Value?) -> Value? {
    elements.flatMap(\.decorations).compactMap(pick).first
  }

  /// The button that is the whole row, if there is one.
  package var button: Element? {
    guard role == .row, elements.count == 1, elements[0].action != nil else { return nil }
    return [.automatic, .plain, .link].contains(elements[0].environment.styling.button)
      ? elements[0] : nil
  }

  /// What a click on the row presses: its ``button``, or else a link anywhere in it, seen or not.
  package var target: Element? {
    guard role == .row else { return nil }
    return button ?? elements.lazy.flatMap(\.descendants).first { $0.action?.link != nil }
  }

  package var canMove: Bool { onMove != nil }

  package var hasMenu: Bool { menus.contains { !$0.isEmpty } }

  var origin: RowOrigin? { role == .row ? elements.first?.origin : nil }

  var onDelete: ((IndexSet) -> Void)? {
    if decoration({ if case .deleteDisabled(let flag) = $0 { flag } else { nil } }) == true {
      return nil
    }
    return decoration { if case .onDelete(let action) = $0 { action } else { nil } }
  }

  var onMove: ((IndexSet, Int) -> Void)? {
    if decoration({ if case .moveDisabled(let flag) = $0 { flag } else { nil } }) == true {
      return nil
    }
    return decoration { if case .onMove(let action) = $0 { action } else { nil } }
  }

  /// The context menus and the swipe actions anywhere in the row.
  var menus: [[MenuItem]] {
    let parts: [Element] = elements.flatMap(\.descendants)
    let swipes: [MenuItem] = parts.flatMap(\.decorations).flatMap { decoration in
      if case .swipeActions(let menu) = decoration {
        MenuItem.items(in: menu.children)
      } else {
        [MenuItem]()
      }
    }
    let context: [MenuItem] = parts.flatMap(\.contextMenu)
    let titles: Set<String> = Set(context.flatMap(\.leaves).map(\.title))
    return [context, swipes.filter { !titles.contains($0.title) }]
  }
}
