/// A piece of user interface, described by its ``body``.
@MainActor @preconcurrency
public protocol View {
  associatedtype Body: View

  /// What the view shows.
  @ViewBuilder @MainActor var body: Body { get }
}

extension Never: View {
  public var body: Never { self }
}

/// A view that works on its node directly, and whose `body` is never read.
@MainActor
protocol PrimitiveView: View where Body == Never {
  /// Reads the view's inputs and claims its children, without evaluating them.
  ///
  /// - Returns: The step that makes the node's output from its children's. It runs again whenever
  ///   a descendant changes, and what it reads is not observed.
  func resolve(in node: Node) -> Composer
}

extension PrimitiveView {
  var noBody: Never { fatalError("\(Self.self) has no body. Use the view itself.") }
}

/// A reusable change to a view.
@MainActor @preconcurrency
public protocol ViewModifier {
  associatedtype Body: View
  typealias Content = _ModifierContent<Self>

  /// The changed view, given a stand-in for the original.
  @ViewBuilder @MainActor func body(content: Content) -> Body
}

/// The view that a ``ViewModifier`` is applied to.
public struct _ModifierContent<Modifier>: PrimitiveView {
  let view: any View

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(view) }
}

/// A view with a modifier applied.
@MainActor @preconcurrency
public struct ModifiedContent<Content: View, Modifier: ViewModifier>: PrimitiveView {
  public var content: Content
  public var modifier: Modifier

  public init(content: Content, modifier: Modifier) {
    self.content = content
    self.modifier = modifier
  }

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    node.show(node.prepared(modifier).body(content: _ModifierContent(view: content)))
  }
}

extension View {
  /// Prints the view's type. Apple's also says which of its inputs changed.
  public static func _printChanges() { print("\(Self.self): evaluated.") }

  /// Applies a modifier.
  public func modifier<Modifier>(_ modifier: Modifier) -> ModifiedContent<Self, Modifier> {
    ModifiedContent(content: self, modifier: modifier)
  }
}

/// A modifier that changes nothing.
public struct EmptyModifier: ViewModifier, Sendable {
  public nonisolated static let identity: EmptyModifier = EmptyModifier()

  public nonisolated init() {}

  public func body(content: Content) -> some View { content }
}
