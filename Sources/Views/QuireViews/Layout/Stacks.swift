/// Views one below the other.
public struct VStack<Content: View>: View {
  private let kind: Element.Kind
  private let content: Content

  public init(
    alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) {
    kind = .stack(.vertical, Alignment(horizontal: alignment, vertical: .center), spacing: spacing)
    self.content = content()
  }

  public var body: some View { ElementView(kind) { content } }
}

/// Views side by side.
public struct HStack<Content: View>: View {
  private let kind: Element.Kind
  private let content: Content

  public init(
    alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) {
    kind = .stack(
      .horizontal, Alignment(horizontal: .center, vertical: alignment), spacing: spacing)
    self.content = content()
  }

  public var body: some View { ElementView(kind) { content } }
}

/// Views one in front of the other.
public struct ZStack<Content: View>: View {
  private let alignment: Alignment
  private let content: Content

  public init(alignment: Alignment = .center, @ViewBuilder content: () -> Content) {
    self.alignment = alignment
    self.content = content()
  }

  public var body: some View { ElementView(.stack(nil, alignment, spacing: nil)) { content } }
}

/// Shows the first of its views that fits, or else the last.
public struct ViewThatFits<Content: View>: View {
  private let axes: Axis.Set
  private let content: Content

  public init(in axes: Axis.Set = [.horizontal, .vertical], @ViewBuilder content: () -> Content) {
    self.axes = axes
    self.content = content()
  }

  public var body: some View { ElementView(.alternatives(axes)) { content } }
}

extension View {
  /// Lets the view have its room in a stack before those with a lower priority have theirs.
  public func layoutPriority(_ value: Double) -> some View { decorated(.layoutPriority(value)) }
}

extension Element {
  package var layoutPriority: Double? {
    decoration { if case .layoutPriority(let value) = $0 { value } else { nil } }
  }
}
