/// One of the standard stacks as a value, so that a view can choose among them.
public struct AnyLayout {
  private let kind: Element.Kind

  public init(_ layout: HStackLayout) {
    kind = .stack(
      .horizontal, Alignment(horizontal: .center, vertical: layout.alignment),
      spacing: layout.spacing)
  }

  public init(_ layout: VStackLayout) {
    kind = .stack(
      .vertical, Alignment(horizontal: layout.alignment, vertical: .center), spacing: layout.spacing
    )
  }

  /// Lays views out. They keep their state when the layout changes.
  @MainActor @preconcurrency public func callAsFunction(@ViewBuilder _ content: () -> some View)
    -> some View
  {
    ElementView(kind, content: content)
  }
}

/// The layout of an `HStack`, for ``AnyLayout``.
public struct HStackLayout {
  public var alignment: VerticalAlignment
  public var spacing: CGFloat?

  public init(alignment: VerticalAlignment = .center, spacing: CGFloat? = nil) {
    (self.alignment, self.spacing) = (alignment, spacing)
  }
}

/// The layout of a `VStack`, for ``AnyLayout``.
public struct VStackLayout {
  public var alignment: HorizontalAlignment
  public var spacing: CGFloat?

  public init(alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil) {
    (self.alignment, self.spacing) = (alignment, spacing)
  }
}
