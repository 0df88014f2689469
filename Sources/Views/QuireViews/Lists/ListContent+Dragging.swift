/// What a person is dragging.
@MainActor
package struct Drag {
  package let items: [TransferItem]
  /// The rows that it began with, each with its `ForEach`, for `onMove`.
  fileprivate var rows: [(position: Int, key: Int, owner: Int?)] = []

  package init(_ items: [TransferItem]) { self.items = items }

  /// How many things are being dragged.
  package var count: Int { max(items.count, rows.count) }
}

extension ListContent {
  /// What dragging a row takes along: the row, or the selection if it is in that.
  package func drag(from position: Int) -> Drag? {
    guard case let first = line(at: position), first.canMove || first.dragSource != nil else {
      return nil
    }
    let (positions, keys): ([Int], [Int]) = (companions(of: position).sorted(), keys)
    let lines: [ListLine] = positions.map(line)
    var drag: Drag = Drag(lines.compactMap { $0.dragSource?.item() })
    drag.rows = zip(positions, lines).map { ($0, keys[$0], $1.origin?.owner) }
    return drag
  }

  /// The way to drop just before or after a line: a move if that stays in the rows' own `ForEach`, and
  /// otherwise an insertion. Nil if nothing there takes the drag.
  package func drop(_ drag: Drag, at position: Int, after: Bool) -> (@MainActor () -> Void)? {
    let gap: Int = position + (after ? 1 : 0)
    if let rows: [Int] = positions(of: drag), let move = move(of: rows, to: gap) { return move }
    func beside(_ position: Int, after: Bool) -> (@MainActor () -> Void)? {
      guard (0..<count).contains(position), case let line = line(at: position), line.role == .row
      else { return nil }
      return line.elements.first?.insertion(of: drag.items, after: after)
    }
    return beside(position, after: after)
      ?? emptyRuns[gap]?.lazy.compactMap { $0.insertion(of: drag.items, after: false) }.first
      ?? beside(after ? position + 1 : position - 1, after: !after)
  }

  /// The way to drop below the last line, which is at the end of the last rows that take the drag.
  package func dropAtEnd(_ drag: Drag, of lines: Range<Int>? = nil)
    -> (gap: Int, perform: @MainActor () -> Void)?
  {
    let lines: Range<Int> = lines ?? 0..<count
    let gaps: [Int] = (runEnds + emptyRuns.keys).filter(
      (lines.lowerBound...lines.upperBound).contains)
    return gaps.sorted(by: >).lazy.compactMap { gap in
      self.drop(drag, at: gap - 1, after: true).map { (gap, $0) }
    }.first
  }

  /// Where the drag's rows are now, if they are all this list's. Another writer may have moved them.
  private func positions(of drag: Drag) -> [Int]? {
    let keys: [Int] = drag.rows.isEmpty ? [] : keys
    var positions: [Int] = []
    for (former, key, owner) in drag.rows {
      guard
        let position: Int = keys.dropFirst(former).first == key ? former : keys.firstIndex(of: key),
        line(at: position).origin?.owner == owner
      else { return nil }
      positions.append(position)
    }
    return positions
  }
}

extension ListLine {
  /// What makes the whole row draggable. Several draggable views in one row are each dragged alone.
  package var dragSource: DragSource? {
    let sources: [DragSource] = elements.flatMap(\.descendants).compactMap(\.dragSource)
    return role == .row && sources.count == 1 ? sources[0] : nil
  }
}
