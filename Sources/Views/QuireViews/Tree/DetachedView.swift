/// A view that is in no window. It has state, but runs no `onAppear` or `task`.
@MainActor
package final class DetachedView {
  private let node: Node

  package init(_ view: some View) {
    node = Node(VStack { view }, environment: EnvironmentValues(), parent: nil, host: nil)
  }

  isolated deinit { node.unmount() }

  /// What the view shows now.
  package var elements: [Element] { node.output.elements }
}
