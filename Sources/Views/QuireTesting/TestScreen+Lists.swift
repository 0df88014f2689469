import QuireViews

/// These act on the first list, or if there is none, the first form. Offsets count its rows across
/// all sections, without the headers and footers or the rows that show nothing.
extension TestScreen {
  /// The offsets of the selected rows.
  public var selectedRows: IndexSet {
    guard let list: ListOnShow = try? firstList() else { return [] }
    let selected: Set<Int> = list.content.selectedPositions
    return IndexSet(list.rowPositions.enumerated().filter { selected.contains($1) }.map(\.offset))
  }

  /// Clicks a row, which selects it, follows its link or presses its button.
  public func selectRow(_ offset: Int) throws {
    let list: ListOnShow = try firstList()
    let position: Int = try list.position(ofRow: offset)
    let line: ListLine = list.content.line(at: position)
    let action: ButtonAction? = line.target.flatMap { $0.environment.isEnabled ? $0.action : nil }
    guard list.content.canSelect(line) || action != nil else {
      throw TestScreenError(
        "Row \(offset) has no link or button, and no tag that the list's selection can hold.")
    }
    act {
      if list.content.canSelect(line) { list.content.select([position]) }
      action?.perform()
    }
  }

  /// Selects several rows at once.
  public func selectRows(_ offsets: IndexSet) throws {
    let list: ListOnShow = try firstList()
    guard list.content.selection?.allowsMany == true else {
      throw TestScreenError("The list's selection is not a set.")
    }
    act { [positions = try offsets.map(list.position)] in list.content.select(positions) }
  }

  /// Deletes rows, as the Delete key does.
  public func deleteRows(_ offsets: IndexSet) throws {
    let list: ListOnShow = try firstList()
    if offsets.isEmpty { return }
    guard let delete = list.content.deletion(of: try offsets.map(list.position)) else {
      throw TestScreenError(
        "Rows \(Array(offsets)) cannot all be deleted. Add 'onDelete' to their 'ForEach'.")
    }
    act(delete)
  }

  /// Drags rows to just before the row at `destination`, or with the number of rows, to the end.
  public func moveRows(_ offsets: IndexSet, to destination: Int) throws {
    let list: ListOnShow = try firstList()
    if offsets.isEmpty { return }
    let positions: [Int] = try offsets.map(list.position)
    // A header may lie between the row before the destination and the row at it.
    let target: Int =
      try destination > offsets.first ?? 0
      ? list.position(ofRow: destination - 1) + 1 : list.position(ofRow: destination)
    guard let move = list.content.move(of: positions, to: target) else {
      throw TestScreenError(
        "Rows \(Array(offsets)) cannot move to \(destination). They need 'onMove', and stay within their 'ForEach'."
      )
    }
    act(move)
  }

  /// Opens a row's menu, which selects the row, and chooses an item or a swipe action.
  public func tap(_ label: String, inMenuOfRow offset: Int) throws {
    var list: ListOnShow = try firstList()
    let position: Int = try list.position(ofRow: offset)
    if list.content.canSelect(list.content.line(at: position)) {
      act { list.content.select(list.content.companions(of: position)) }
      list = try firstList()
    }
    let items: [Target] = Target.all(in: list.content.menu(at: try list.position(ofRow: offset)))
    act(try items.usable(label, as: "menu item").value)
  }

  func firstList() throws -> ListOnShow {
    let lists: [ListOnShow] = try front.lists
    guard let list: ListOnShow = lists.first(where: { !$0.content.isForm }) ?? lists.first else {
      throw TestScreenError("No list is on show. On show: \(texts).")
    }
    return list
  }
}

@MainActor
struct ListOnShow {
  let id: Int
  let content: ListContent
  /// The lines on show whose views came to nothing, such as those with a false condition, in order.
  var blanks: [Int] = []

  /// Nil unless it stands for a part of the list, such as one section.
  var lines: Range<Int>?

  var rowPositions: [Int] {
    content.rowPositions.filter { !blanks.contains($0) && lines?.contains($0) != false }
  }

  func position(ofRow offset: Int) throws -> Int {
    var row: Int = offset
    for blank in blanks where blank <= content.position(ofRow: row) ?? -1 { row += 1 }
    let found: Int? =
      lines == nil
      ? content.position(ofRow: row) : offset < 0 ? nil : rowPositions.dropFirst(offset).first
    guard let position: Int = found else {
      throw TestScreenError("The list has no row \(offset): it has \(rowPositions.count) rows.")
    }
    return position
  }
}

/// Which lines of each list are on show.
@MainActor
final class Viewport {
  private static let wholeListLimit: Int = 1000
  private static let height: Int = 50

  var tops: [Int: Int] = [:]

  func positions(in list: ListOnShow) -> Range<Int> {
    let count: Int = list.content.count
    if count <= Self.wholeListLimit { return 0..<count }
    let top: Int = min(tops[list.id] ?? 0, count - Self.height)
    return top..<top + Self.height
  }
}
