import QuireViews

/// Shows a view without a display, so that a test can read it and act on it as a person would.
///
/// Every call first brings the screen up to date.
@MainActor
public final class TestScreen {
  private let host: ViewHost

  /// Shows `view` as the content of a window.
  public init(_ view: some View) {
    host = ViewHost(view)
    _ = host.render()
  }

  isolated deinit { host.close() }

  private var elements: [Element] {
    func walk(_ element: Element) -> [Element] {
      switch element.kind {
      case .list(let list):
        [element] + (0..<list.count).flatMap { list.line(at: $0).elements.flatMap(walk) }
      case .page(let page): (element.children + page.toolbar).flatMap(walk)
      default: [element] + element.children.flatMap(walk)
      }
    }
    _ = host.render().flatMap(walk)
    return host.render().flatMap(walk)
  }

  /// Every text on show, in order.
  public var texts: [String] { elements.compactMap(\.text) }

  /// Lets `task` work and autosave run.
  public func settle() async {
    _ = elements
    for _ in 0..<200 {
      try? await Task.sleep(for: .milliseconds(5))
      _ = elements
      Turn.finish()
      if host.tasks.isEmpty, !host.needsRender { break }
    }
  }

  /// Presses the button with this label.
  public func tap(_ label: String) throws {
    var labels: [String] = []
    for element in elements where element.environment.isEnabled {
      guard case .button(_, let action) = element.kind else { continue }
      labels += element.descendants.compactMap(\.text)
      if labels.contains(label) { return act { action() } }
    }
    throw TestScreenError(description: "No button is labelled '\(label)'. There are: \(labels).")
  }

  /// Replaces the text of a field.
  public func type(_ text: String, into field: String) throws {
    for element in elements {
      if case .field(field, let input) = element.kind { return act { input.set(text) } }
    }
    throw TestScreenError(description: "No field is labelled '\(field)'.")
  }

  /// Selects a row of the first list.
  public func selectRow(_ offset: Int) throws {
    let list: ListContent = try firstList()
    act { list.select([list.rowPositions[offset]]) }
  }

  /// Deletes rows of the first list.
  public func deleteRows(_ offsets: IndexSet) throws {
    guard let action = try firstList().deletion(of: offsets) else {
      throw TestScreenError(description: "The rows have no 'onDelete'.")
    }
    act(action)
  }

  /// Moves rows of the first list.
  public func moveRows(_ offsets: IndexSet, to destination: Int) throws {
    guard let action = try firstList().move(of: offsets, to: destination) else {
      throw TestScreenError(description: "The rows have no 'onMove'.")
    }
    act(action)
  }

  private func firstList() throws -> ListContent {
    for element in elements {
      if case .list(let list) = element.kind { return list }
    }
    throw TestScreenError(description: "No list is on show.")
  }

  private func act(_ action: () -> Void) {
    action()
    _ = elements
  }
}

extension Element {
  var text: String? { if case .text(let text) = kind { text } else { nil } }
}
