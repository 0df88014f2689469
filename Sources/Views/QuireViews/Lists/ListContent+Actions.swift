/// What a person can do to rows. Renderers only say which rows, and when.
extension ListContent {
  package func select(_ positions: some Collection<Int>) {
    if let selection { selection.set(tags(at: positions, for: selection)) }
  }

  package func canSelect(_ line: ListLine) -> Bool {
    line.role == .row && line.elements.first.flatMap { selection?.tag(of: $0) } != nil
  }

  /// The way to delete rows, if they all allow it.
  package func deletion(of positions: some Collection<Int>) -> (@MainActor () -> Void)? {
    let lines: [ListLine] = positions.map(line)
    guard !lines.isEmpty, lines.allSatisfy({ $0.onDelete != nil && $0.origin != nil }) else {
      return nil
    }
    return {
      for siblings in Dictionary(grouping: lines, by: \.origin?.owner).values {
        siblings[0].onDelete?(IndexSet(siblings.compactMap(\.origin?.offset)))
      }
    }
  }

  /// The way to move rows to just before `destination`, if that keeps them in their `ForEach`.
  package func move(of positions: some Collection<Int>, to destination: Int) -> (
    @MainActor () -> Void
  )? {
    let lines: [ListLine] = positions.map(line)
    guard let owner: Int = lines.first?.origin?.owner, let action = lines[0].onMove,
      lines.allSatisfy({ $0.onMove != nil && $0.origin?.owner == owner })
    else { return nil }
    func offset(at position: Int) -> Int? {
      guard (0..<count).contains(position), let origin: RowOrigin = line(at: position).origin
      else { return nil }
      return origin.owner == owner ? origin.offset : nil
    }
    guard let target: Int = offset(at: destination) ?? offset(at: destination - 1).map({ $0 + 1 })
    else { return nil }
    return { action(IndexSet(lines.compactMap(\.origin?.offset)), target) }
  }

  /// The rows that an action on one row applies to: the whole selection, if the row is in it.
  package func companions(of position: Int) -> Set<Int> {
    let selected: Set<Int> = selectedPositions
    return selected.contains(position) ? selected : [position]
  }

  /// A row's context menu, its swipe actions, and Delete unless those have one.
  ///
  /// - Parameter latest: Gives the list as it is when an item is chosen. Its rows may have moved by then.
  package func menu(at position: Int, latest: @escaping () -> ListContent? = { nil }) -> [MenuItem]
  {
    var groups: [[MenuItem]] = line(at: position).menus + [selectionMenu(at: position)]
    if !groups.joined().flatMap(\.leaves).contains(where: { $0.title.hasPrefix("Delete") }),
      case let rows = companions(of: position), deletion(of: rows.prefix(Self.mostEvaluated)) != nil
    {
      let delete: @MainActor () -> Void = {
        let (list, old): (ListContent, [Int]) = (latest() ?? self, self.keys)
        let chosen: Set<Int> = Set(rows.map { old[$0] })
        list.deletion(of: list.keys.enumerated().filter { chosen.contains($1) }.map(\.offset))?()
      }
      groups.append([MenuItem(title: "Delete", content: .action(delete), role: .destructive)])
    }
    return groups.filter { !$0.isEmpty }.map { MenuItem(title: "", content: .section($0)) }
  }

  /// In a list with a selection, a link selects its row. If its value is what gets selected, that
  /// is all it does.
  func selecting(_ element: Element) -> Element {
    guard let selection, var action: ButtonAction = element.action,
      let link: LinkTarget = action.link,
      selection.tag(of: element) != nil
    else { return element }
    let follow: @MainActor () -> Void = action.perform
    action.perform = {
      selection.select([element])
      if link.value.map(selection.accepts) != true || link.pushes && selection.allowsMany {
        follow()
      }
    }
    return element.with(kind: .button(action))
  }
}
