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
    var items: [TransferItem] = positions.prefix(Self.mostEvaluated).compactMap {
      line(at: $0).dragSource?.item()
    }
    // Further rows are taken to offer the same types, and are evaluated only for the drop.
    for position in items.isEmpty ? [] : positions.dropFirst(Self.mostEvaluated) {
      let line: () -> ListLine = deferredLine(at: position)
      let offers: [Offer] = items[0].offers.map { sample in
        Offer(sample.type, isPrivate: sample.isPrivate) { @MainActor in
          guard
            let offer: Offer = line().dragSource?.item().offers.first(where: {
              $0.type == sample.type
            })
          else {
            throw TransferError(
              "The selected rows are of different kinds. Drag each kind by itself.")
          }
          return try await offer.data()
        }
      }
      items.append(TransferItem(offers: offers))
    }
    var drag: Drag = Drag(items)
    drag.rows = positions.map { ($0, keys[$0], origin(at: $0)?.owner) }
    return drag
  }

  /// The way to drop just before or after a line: a move if that stays in the rows' own `ForEach`, and
  /// otherwise an insertion. Nil if nothing there takes the drag.
  package func drop(_ drag: Drag, at position: Int, after: Bool) -> (@MainActor () -> Void)? {
    let gap: Int = position + (after ? 1 : 0)
    if let rows: [Int] = positions(of: drag.rows.prefix(Self.mostEvaluated)),
      move(of: rows, to: gap) != nil
    {
      return { [self] in positions(of: drag.rows[...]).flatMap { move(of: $0, to: gap) }?() }
    }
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
  private func positions(of rows: ArraySlice<(position: Int, key: Int, owner: Int?)>) -> [Int]? {
    let keys: [Int] = rows.isEmpty ? [] : keys
    var positions: [Int] = []
    for (former, key, owner) in rows {
      guard
        let position: Int = keys.dropFirst(former).first == key ? former : keys.firstIndex(of: key),
        origin(at: position)?.owner == owner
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
