/// Builds one view from the statements of a closure.
@MainActor @preconcurrency @resultBuilder
public struct ViewBuilder {
  public static func buildExpression<Content: View>(_ content: Content) -> Content { content }

  public static func buildBlock() -> EmptyView { EmptyView() }

  public static func buildBlock<Content: View>(_ content: Content) -> Content { content }

  @_disfavoredOverload
  public static func buildBlock<each Content: View>(
    _ content: repeat each Content
  ) -> TupleView<(repeat each Content)> {
    var views: [any View] = []
    for view in repeat each content { views.append(view) }
    return TupleView(views: views)
  }

  public static func buildIf<Content: View>(_ content: Content?) -> Content? { content }

  public static func buildEither<First: View, Second: View>(
    first: First
  ) -> _ConditionalContent<First, Second> {
    _ConditionalContent(branch: 0, view: first)
  }

  public static func buildEither<First: View, Second: View>(
    second: Second
  ) -> _ConditionalContent<First, Second> {
    _ConditionalContent(branch: 1, view: second)
  }

  public static func buildLimitedAvailability(_ content: some View) -> AnyView { AnyView(content) }
}

/// A view that shows nothing.
public struct EmptyView: PrimitiveView {
  public nonisolated init() {}

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer { { Output() } }
}

/// `TupleView`, whatever it holds.
@MainActor
protocol ViewSequence {
  var views: [any View] { get }
}

/// Several views in a row of statements.
public struct TupleView<Views>: PrimitiveView, ViewSequence {
  let views: [any View]

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let children: [Node] = views.enumerated().map { node.child($1, key: $0) }
    return { Output(joining: children) }
  }
}

/// One branch of an `if` or a `switch`.
public struct _ConditionalContent<First, Second>: PrimitiveView {
  let branch: Int
  let view: any View

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(view, key: branch) }
}

extension Optional: View where Wrapped: View {
  public var body: some View { if let view: Wrapped = self { view } else { EmptyView() } }
}

/// A view of any type. Its state starts afresh when the type changes.
public struct AnyView: PrimitiveView {
  let view: any View

  public init(_ view: some View) { self.view = view }

  public init(erasing view: some View) { self.view = view }

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(view) }
}

/// Collects views without laying them out. A modifier on the group applies to each.
public struct Group<Content> {
  let content: Content
}

extension Group: View where Content: View {
  public init(@ViewBuilder content: () -> Content) { self.content = content() }

  public var body: some View { content }
}

private struct IdentifiedView<Content: View>: PrimitiveView {
  let content: Content
  let id: AnyHashable

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(content, key: id) }
}

extension View {
  /// Ties the view's state to a value: the view starts afresh when the value changes.
  public func id(_ id: some Hashable) -> some View {
    IdentifiedView(content: self, id: id).decorated(.id(id))
  }

  /// Evaluates the view again only when `==` says that it changed, as every `Equatable` view is.
  public func equatable() -> some View where Self: Equatable { self }

  /// Gives the view the value that stands for it in a picker, a list or a tab view.
  public func tag(_ tag: some Hashable, includeOptional: Bool = true) -> some View {
    decorated(.tag(tag))
  }
}
