/// What `contextMenu(forSelectionType:)` gives the lists inside it.
@MainActor
struct SelectionActions {
  let menu: ([AnyHashable]) -> [MenuItem]
  let primary: (([AnyHashable]) -> Void)?
}

extension EnvironmentValues {
  @Entry var selectionActions: SelectionActions? = nil
}

extension View {
  /// Gives a list's rows a menu that acts on the selection, and an action for a double click or Return.
  public func contextMenu<Item: Hashable>(
    forSelectionType type: Item.Type = Item.self,
    @ViewBuilder menu: @escaping (Set<Item>) -> some View,
    primaryAction: ((Set<Item>) -> Void)? = nil
  ) -> some View {
    func items(_ tags: [AnyHashable]) -> Set<Item> { Set(tags.compactMap { $0.base as? Item }) }
    return changingEnvironment { environment in
      environment.selectionActions = SelectionActions(
        menu: { [environment] in
          MenuItem.items(
            in: Node.elements(of: menu(items($0)).buttonStyle(.automatic), in: environment))
        },
        primary: primaryAction.map { action in { action(items($0)) } })
    }
  }
}

extension ListContent {
  package var actsOnSelection: Bool { selectionActions != nil }

  /// What a double click on a row does, or Return.
  package func primaryAction(at position: Int) -> (@MainActor () -> Void)? {
    guard let primary = selectionActions?.primary, line(at: position).role == .row else {
      return nil
    }
    return { [tags = tags(around: position)] in primary(tags) }
  }

  func selectionMenu(at position: Int) -> [MenuItem] {
    line(at: position).role == .row ? selectionActions?.menu(tags(around: position)) ?? [] : []
  }

  /// The row's tag or, if it is selected, those of all the selected rows.
  private func tags(around position: Int) -> [AnyHashable] {
    guard let row: Element = line(at: position).elements.first else { return [] }
    if let selection, selection.includes(row) { return selection.tags }
    return [selection?.tag(of: row) ?? row.origin?.tag].compactMap { $0 }
  }
}
