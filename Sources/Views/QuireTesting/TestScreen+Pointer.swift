import QuireViews

extension TestScreen {
  /// Drags a view or a row, and drops it before another row or on a view.
  ///
  /// Each is named by a text in it, or by its accessibility label or identifier. A drop on a whole list goes
  /// after its last row. A selected row takes the rest of the selection along. On a screen from ``within(_:)``,
  /// `target` may also lie outside.
  ///
  /// - Throws: ``TestScreenError`` if `source` cannot be dragged, or nothing at `target` takes it.
  public func drag(_ source: String, onto target: String) throws {
    let spots: [Spot] = try spots(source, in: front.spots)
    guard let drag: Drag = spots.lazy.compactMap({ $0.drag() }).first else {
      throw TestScreenError(
        "'\(source)' cannot be dragged. It needs 'draggable', or 'onMove' on its 'ForEach'.")
    }
    try drop(drag, onto: target, among: front.spots + (refresh().last?.spots ?? []))
  }

  /// Drops values as if they came from another program, such as strings or the URLs of files.
  public func drop(_ values: [some Transferable], onto target: String) throws {
    try drop(Drag(values.map { TransferItem($0) }), onto: target, among: front.spots)
  }

  /// Moves the pointer by a distance with its button down, on a view that has a `DragGesture`.
  public func drag(_ label: String, by distance: CGSize) throws {
    let drag: DragGesture = try gesture(on: label, as: "view with a drag gesture") {
      if case .drag(let drag) = $0 { drag } else { nil }
    }
    guard hypot(distance.width, distance.height) >= drag.minimumDistance else { return }
    let value: DragGesture.Value = DragGesture.Value(startLocation: .zero, translation: distance)
    act { drag.changed(value) }
    act { drag.ended(value) }
  }

  /// Holds the pointer's button down on a view that has a long-press gesture.
  public func longPress(_ label: String) throws {
    let press: LongPress = try gesture(on: label, as: "view with a long press") {
      if case .longPress(let press) = $0 { press } else { nil }
    }
    act { press.pressing(true) }
    act {
      press.pressing(false)
      press.action()
    }
  }

  /// Moves the pointer onto a view that has `onHover`, or off it.
  public func hover(over label: String, _ isInside: Bool = true) throws {
    let action: (Bool) -> Void = try gesture(on: label, as: "view with 'onHover'") {
      if case .hover(let action) = $0 { action } else { nil }
    }
    act { action(isInside) }
  }

  /// Double-clicks a row, which runs the `primaryAction` of its list's context menu.
  public func openRow(_ offset: Int) throws {
    let list: ListOnShow = try firstList()
    let position: Int = try list.position(ofRow: offset)
    if list.content.canSelect(list.content.line(at: position)) {
      act { list.content.select([position]) }
    }
    guard let action = try firstList().content.primaryAction(at: position) else {
      throw TestScreenError(
        "The list has no 'contextMenu(forSelectionType:)' with a 'primaryAction'.")
    }
    act(action)
  }

  func gesture<Value>(on label: String, as noun: String, _ pick: (Wrapping) -> Value?) throws
    -> Value
  {
    let found: [Named<Value>] = try front.gestures.compactMap { gesture in
      pick(gesture.value).map {
        Named(names: gesture.names, isEnabled: gesture.isEnabled, value: $0)
      }
    }
    return try found.usable(label, as: noun).value
  }

  private func spots(_ name: String, in all: [Named<Spot>]) throws -> [Spot] {
    _ = try all.named(name, as: "view")
    return all.filter { $0.names.contains(name) }.map(\.value)
  }

  private func drop(_ drag: Drag, onto target: String, among all: [Named<Spot>]) throws {
    guard
      let landing: Spot.Landing = try spots(target, in: all).lazy.compactMap({ $0.landing(drag) })
        .first
    else {
      throw TestScreenError(
        "Nothing at '\(target)' takes that. It needs a 'dropDestination' for its type.")
    }
    act { landing.isTargeted(true) }
    act {
      landing.perform()
      landing.isTargeted(false)
    }
  }
}
