/// What a view gives when it is dragged.
@MainActor
package struct DragSource {
  package let item: () -> TransferItem
  /// What follows the pointer, if not the view itself.
  package var preview: Element?
}

/// What a view, or a row of a `ForEach`, does with what is dropped on it.
@MainActor
package struct DropTarget {
  package let accepts: (TransferItem) -> Bool
  /// Hears when a drag that it accepts comes and goes.
  package let isTargeted: (Bool) -> Void
  /// The place is a point in a view, or an offset among rows.
  fileprivate let take: ([TransferItem], _ point: CGPoint, _ offset: Int) -> Void

  package func drop(_ items: [TransferItem], at point: CGPoint) { take(items, point, 0) }

  package func drop(_ items: [TransferItem], atOffset offset: Int) { take(items, .zero, offset) }
}

extension View {
  /// Lets a person drag a value out of the view, or out of the whole row that it is in.
  public func draggable(_ payload: @autoclosure @escaping () -> some Transferable) -> some View {
    wrapped(in: .draggable(DragSource { TransferItem(payload()) }))
  }

  /// The same, with another view to follow the pointer.
  public func draggable(
    _ payload: @autoclosure @escaping () -> some Transferable, @ViewBuilder preview: () -> some View
  ) -> some View {
    decorated(with: preview()) {
      .wrapping(.draggable(DragSource(item: { TransferItem(payload()) }, preview: $0)))
    }
  }

  /// Takes the values that are dropped on the view, with the point at which they were.
  public func dropDestination<Value: Transferable>(
    for type: Value.Type = Value.self, action: @escaping ([Value], CGPoint) -> Bool,
    isTargeted: @escaping (Bool) -> Void = { _ in }
  ) -> some View {
    Dropping<Self, Value>(content: self, rowCount: nil, isTargeted: isTargeted) {
      values, point, _ in
      _ = action(values, point)
    }
  }
}

/// A drop on a view.
public struct DropSession: Sendable {
  public let location: CGPoint
  public let itemsCount: Int
}

extension View {
  /// Takes the values that are dropped on the view.
  @_disfavoredOverload @ViewBuilder
  public func dropDestination<Value: Transferable>(
    for type: Value.Type = Value.self, isEnabled: Bool = true,
    action: @escaping ([Value], DropSession) -> Void
  ) -> some View {
    if isEnabled {
      Dropping<Self, Value>(content: self, rowCount: nil) { values, point, _ in
        action(values, DropSession(location: point, itemsCount: values.count))
      }
    } else {
      self
    }
  }
}

extension DynamicViewContent {
  /// Takes the values that are dropped between rows, with the offset of the row that they come before.
  public func dropDestination<Value: Transferable>(
    for type: Value.Type = Value.self, action: @escaping ([Value], Int) -> Void
  ) -> some DynamicViewContent {
    Dropping<Self, Value>(content: self, rowCount: data.count) { action($0, $2) }
  }
}

private struct Dropping<Content: View, Value: Transferable>: PrimitiveView {
  /// Rows may go while a drop is being read.
  private final class Latest {
    var rowCount: Int = 0
  }

  let content: Content
  /// How many rows there are, if it takes drops between them.
  let rowCount: Int?
  var isTargeted: (Bool) -> Void = { _ in }
  let action: ([Value], CGPoint, Int) -> Void

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let child: Node = node.child(content)
    let latest: Latest = node.storage { Latest() }
    latest.rowCount = rowCount ?? 0
    let accepts: (TransferItem) -> Bool = { $0.canLoad(Value.self) }
    let target: DropTarget = DropTarget(accepts: accepts, isTargeted: isTargeted) {
      [weak host = node.host] items, point, offset in
      host?.startDrop { await take(items) { action($0, point, min(offset, latest.rowCount)) } }
    }
    return {
      var output: Output = child.output
      if rowCount != nil, node.defersRows, output.elements.isEmpty {
        // A list needs to know where the first row would go.
        output.elements = [
          Element(id: node.id, kind: .rows(RowSource()), environment: node.environment)
        ]
      }
      let wrapping: Wrapping = rowCount != nil ? .dropBeside(target) : .dropOnto(target)
      output.elements = output.elements.map { $0.with(adding: [.wrapping(wrapping)]) }
      return output
    }
  }

  /// Either all that the view accepts arrives, or nothing.
  private func take(_ items: [TransferItem], _ deliver: ([Value]) -> Void) async {
    do {
      var values: [Value] = []
      for item in items {
        if let value: Value = try await item.load(Value.self) { values.append(value) }
      }
      if !values.isEmpty { deliver(values) }
    } catch {
      UnattendedFailure.report("Could not read what was dropped", error)
    }
  }
}

extension Dropping: DynamicViewContent where Content: DynamicViewContent {
  var data: Content.Data { content.data }
}

extension Element {
  package var dragSource: DragSource? {
    environment.isEnabled
      ? decoration { if case .wrapping(.draggable(let it)) = $0 { it } else { nil } } : nil
  }

  /// The innermost of the element's own `dropDestination`s that takes any of the items.
  package func dropTarget(for items: [TransferItem]) -> DropTarget? {
    decoration {
      guard case .wrapping(.dropOnto(let target)) = $0, environment.isEnabled else { return nil }
      return items.contains(where: target.accepts) ? target : nil
    }
  }

  /// The way to drop items before or after a row of a `ForEach`.
  package func insertion(of items: [TransferItem], after: Bool) -> (@MainActor () -> Void)? {
    // With rows within rows, the offset is in the last `ForEach` before the modifier.
    var offset: Int = 0
    for decoration in decorations {
      if case .origin(let origin) = decoration { offset = origin.offset + (after ? 1 : 0) }
      if case .wrapping(.dropBeside(let target)) = decoration, environment.isEnabled,
        items.contains(where: target.accepts)
      {
        return { [offset] in target.drop(items, atOffset: offset) }
      }
    }
    return nil
  }
}
