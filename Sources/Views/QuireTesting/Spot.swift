import QuireViews

/// A place on screen, as far as dragging goes.
@MainActor
struct Spot {
  /// What a drop does, and whom to tell while the drag is above it.
  struct Landing {
    var isTargeted: (Bool) -> Void = { _ in }
    let perform: @MainActor () -> Void
  }

  var drag: @MainActor () -> Drag? = { nil }
  var landing: @MainActor (Drag) -> Landing? = { _ in nil }

  /// What this leaves alone goes to the other.
  func inside(_ outer: Spot) -> Spot {
    Spot(drag: { drag() ?? outer.drag() }, landing: { landing($0) ?? outer.landing($0) })
  }
}

extension Spot {
  /// Nil unless the element itself is draggable or takes drops.
  init?(_ element: Element, in row: Spot?) {
    let takesPart: Bool = element.wrappings.contains {
      switch $0 {
      case .draggable, .dropOnto, .dropBeside: true
      default: false
      }
    }
    guard takesPart else { return nil }
    drag = { element.dragSource.map { row?.drag() ?? Drag([$0.item()]) } }
    landing = { drag in
      if let target: DropTarget = element.dropTarget(for: drag.items) {
        return Landing(isTargeted: target.isTargeted) { target.drop(drag.items, at: .zero) }
      }
      return row == nil
        ? element.insertion(of: drag.items, after: false).map { Landing(perform: $0) } : nil
    }
  }

  /// A drop on a header goes to the top of its section.
  init(_ line: ListLine, at position: Int, in list: ListContent) {
    drag = { list.drag(from: position) }
    landing = {
      list.drop($0, at: position, after: line.role == .header).map { Landing(perform: $0) }
    }
  }

  /// The room below a list's rows.
  init(_ list: ListOnShow) {
    landing = { list.content.dropAtEnd($0, of: list.lines).map { Landing(perform: $0.perform) } }
  }
}
