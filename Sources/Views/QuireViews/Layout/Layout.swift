/// An arrangement of views of your own.
public protocol Layout {
  associatedtype Cache = Void
  typealias Subviews = LayoutSubviews

  func makeCache(subviews: Subviews) -> Cache
  func sizeThatFits(proposal: ProposedViewSize, subviews: Subviews, cache: inout Cache) -> CGSize
  func placeSubviews(
    in bounds: CGRect, proposal: ProposedViewSize, subviews: Subviews, cache: inout Cache)
}

extension Layout where Cache == Void {
  public func makeCache(subviews: Subviews) {}
}

extension Layout {
  /// Lays views out.
  @MainActor @preconcurrency public func callAsFunction(@ViewBuilder _ content: () -> some View)
    -> some View
  {
    let layout: CustomLayout = CustomLayout { proposal, subviews in
      var cache: Cache = makeCache(subviews: subviews)
      return sizeThatFits(proposal: proposal, subviews: subviews, cache: &cache)
    } place: { size, subviews in
      var cache: Cache = makeCache(subviews: subviews)
      // A layout may fill its cache as it measures.
      _ = sizeThatFits(proposal: ProposedViewSize(size), subviews: subviews, cache: &cache)
      placeSubviews(
        in: CGRect(origin: .zero, size: size), proposal: ProposedViewSize(size), subviews: subviews,
        cache: &cache)
    }
    return ElementView(.custom(layout), content: content)
  }
}

/// A ``Layout`` as a renderer sees it.
package struct CustomLayout {
  package let size: (ProposedViewSize, LayoutSubviews) -> CGSize
  package let place: (CGSize, LayoutSubviews) -> Void
}

/// The room on offer to a view. Nil asks for its ideal length.
public struct ProposedViewSize: Equatable, Sendable {
  public static let zero: Self = Self(width: 0, height: 0)
  public static let unspecified: Self = Self(width: nil, height: nil)
  public static let infinity: Self = Self(width: .infinity, height: .infinity)

  public var width: CGFloat?
  public var height: CGFloat?

  public init(width: CGFloat?, height: CGFloat?) { (self.width, self.height) = (width, height) }

  public init(_ size: CGSize) { self.init(width: size.width, height: size.height) }

  public func replacingUnspecifiedDimensions(by size: CGSize = CGSize(width: 10, height: 10))
    -> CGSize
  {
    CGSize(width: width ?? size.width, height: height ?? size.height)
  }
}

/// The room that a view likes beside it, which is a stack's usual spacing.
public struct ViewSpacing: Sendable {
  public func distance(to next: ViewSpacing, along axis: Axis) -> CGFloat { 8 }
}

/// The views of a layout.
public typealias LayoutSubviews = [LayoutSubview]

/// One view of a layout.
public struct LayoutSubview {
  public let priority: Double
  public let spacing: ViewSpacing = ViewSpacing()
  private let measure: (ProposedViewSize) -> CGSize
  private let put: (CGRect) -> Void

  package init(
    priority: Double, measure: @escaping (ProposedViewSize) -> CGSize,
    put: @escaping (CGRect) -> Void
  ) {
    (self.priority, self.measure, self.put) = (priority, measure, put)
  }

  public func sizeThatFits(_ proposal: ProposedViewSize) -> CGSize { measure(proposal) }

  public func dimensions(in proposal: ProposedViewSize) -> ViewDimensions {
    ViewDimensions(measure(proposal))
  }

  public func place(
    at position: CGPoint, anchor: UnitPoint = .topLeading, proposal: ProposedViewSize
  ) {
    let size: CGSize = measure(proposal)
    put(
      CGRect(
        origin: CGPoint(
          x: position.x - size.width * anchor.x, y: position.y - size.height * anchor.y), size: size
      ))
  }
}
