/// What positions are counted from.
public enum CoordinateSpace: Hashable, @unchecked Sendable {
  case global, local
  case named(AnyHashable)

  /// The nearest scroll view or list.
  public static var scrollView: Self { .named(ObjectIdentifier(Self.self)) }

  public static func scrollView(axis: Axis) -> Self { .scrollView }
}

/// The size and place of a ``GeometryReader``.
public struct GeometryProxy {
  /// A guess, for until a window has laid the view out.
  static var unmeasured: Self { Self(size: CGSize(width: 400, height: 300), origins: Origins()) }

  public let size: CGSize
  fileprivate let origins: Origins

  public var safeAreaInsets: EdgeInsets { EdgeInsets() }

  /// Until a window has laid the view out, its origin is zero.
  public func frame(in space: CoordinateSpace) -> CGRect {
    CGRect(
      origin: origins.points[space] ?? (space == .local ? nil : origins.points[.global]) ?? .zero,
      size: size)
  }
}

/// Observed, so that scrolling disturbs only the views that ask for a frame.
@Observable
private final class Origins {
  var points: [CoordinateSpace: CGPoint] = [:]
}

/// Takes all the room on offer, and tells its content how much that is.
public struct GeometryReader<Content: View>: View {
  public var content: (GeometryProxy) -> Content
  @State private var size: CGSize = GeometryProxy.unmeasured.size
  @State private var origins: Origins = Origins()

  public init(@ViewBuilder content: @escaping (GeometryProxy) -> Content) { self.content = content }

  public var body: some View {
    ElementView(.measured { size = $0 }) { content(GeometryProxy(size: size, origins: origins)) }
      .wrapped(in: .located { [origins] in if origins.points != $0 { origins.points = $0 } })
  }
}

extension View {
  /// Names the space that starts at this view's top left corner.
  public func coordinateSpace(name: some Hashable) -> some View { coordinateSpace(.named(name)) }

  /// Names the space that starts at this view's top left corner.
  public func coordinateSpace(_ space: CoordinateSpace) -> some View {
    wrapped(in: .coordinateSpace(space))
  }

  /// Runs an action with a value that follows from the view's size and place, at first and when it changes.
  public func onGeometryChange<Value: Equatable>(
    for type: Value.Type, of transform: @escaping (GeometryProxy) -> Value,
    action: @escaping (Value, Value) -> Void
  ) -> some View {
    background { GeometryReader { Color.clear.onChange(of: transform($0), initial: true, action) } }
  }

  /// The same, with the new value alone.
  public func onGeometryChange<Value: Equatable>(
    for type: Value.Type, of transform: @escaping (GeometryProxy) -> Value,
    action: @escaping (Value) -> Void
  ) -> some View {
    onGeometryChange(for: type, of: transform) { _, new in action(new) }
  }
}
