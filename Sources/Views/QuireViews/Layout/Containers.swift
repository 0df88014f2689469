/// A vertical stack. On Linux it is not lazy: use a ``List`` for many rows.
public typealias LazyVStack = VStack

/// A horizontal stack. On Linux it is not lazy.
public typealias LazyHStack = HStack

/// Takes up the spare room in a stack.
public struct Spacer: View {
  public var minLength: CGFloat?

  public init(minLength: CGFloat? = nil) { self.minLength = minLength }

  public var body: some View { ElementView(.spacer(minimum: minLength)) }
}

/// A line across a stack or a menu.
public struct Divider: View {
  public init() {}

  public var body: some View { ElementView(.divider) }
}

/// Scrolls content that does not fit.
public struct ScrollView<Content: View>: View {
  public var axes: Axis.Set
  public var showsIndicators: Bool
  public var content: Content

  public init(
    _ axes: Axis.Set = .vertical, showsIndicators: Bool = true, @ViewBuilder content: () -> Content
  ) {
    self.axes = axes
    self.showsIndicators = showsIndicators
    self.content = content()
  }

  public var body: some View {
    ElementView(.scroll(axes)) {
      ScrolledContent(isRow: axes == .horizontal, content: content)
    }
    .transformEnvironment(\.styling.scrollIndicators) { if !showsIndicators { $0 = .hidden } }
  }
}

private struct ScrolledContent<Content: View>: View {
  let isRow: Bool
  let content: Content
  @Environment(\.styling.scrolling) private var scrolling: Scrolling

  var body: some View {
    // These settings are for one scroll view, and not for those inside it.
    let inner: some View = content.styled(\.scrolling, Scrolling())
    Group { if isRow { HStack { inner } } else { VStack { inner } } }
      .changingOutput { output in
        guard let margins: EdgeInsets = scrolling.insets(otherwise: 0) else { return }
        output.elements = output.elements.map { $0.with(adding: [.wrapping(.padding(margins))]) }
      }
  }
}

/// Whether scroll bars are shown.
public enum ScrollIndicatorVisibility: Sendable { case automatic, visible, hidden, never }

extension View {
  /// Shows or hides scroll bars.
  public func scrollIndicators(_ visibility: ScrollIndicatorVisibility) -> some View {
    styled(\.scrollIndicators, [.hidden, .never].contains(visibility) ? .hidden : .automatic)
  }

  /// Shows or hides scroll bars, in both directions.
  public func scrollIndicators(_ visibility: ScrollIndicatorVisibility, axes: Axis.Set) -> some View
  {
    scrollIndicators(visibility)
  }

  /// Stops the wheel and the scroll bars from scrolling the lists and scroll views in this view.
  public func scrollDisabled(_ disabled: Bool) -> some View {
    transformEnvironment(\.isScrollEnabled) { $0 = $0 && !disabled }
  }

  /// Shows or hides the background of lists and text editors.
  public func scrollContentBackground(_ visibility: Visibility) -> some View {
    styled(\.scrollBackground, visibility)
  }
}

/// Controls side by side.
public struct ControlGroup<Content: View>: View {
  private let content: Content

  public init(@ViewBuilder content: () -> Content) { self.content = content() }

  public var body: some View { HStack(spacing: 2) { content } }
}
