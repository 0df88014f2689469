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
