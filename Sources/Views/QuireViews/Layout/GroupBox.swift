/// Content on a card, under an optional label.
public struct GroupBox<Label: View, Content: View>: View {
  private let label: Label
  private let content: Content
  @Environment(\.styling.customGroupBox) private var style: (any GroupBoxStyle)?
  @Environment(\.backgroundStyle) private var background: AnyShapeStyle?

  public init(label: Label, @ViewBuilder content: () -> Content) {
    self.label = label
    self.content = content()
  }

  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label) {
    self.init(label: label(), content: content)
  }

  public init(@ViewBuilder content: () -> Content) where Label == EmptyView {
    self.init(label: EmptyView(), content: content)
  }

  public init(_ title: LocalizedStringKey, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(label: Text(title), content: content)
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(label: Text(title), content: content)
  }

  public var body: some View {
    if let style {
      style.styled(GroupBoxStyleConfiguration(label: AnyView(label), content: AnyView(content)))
    } else {
      card
    }
  }

  private var card: some View {
    VStack {
      label.font(.headline).frame(maxWidth: .infinity, alignment: .leading)
      content
    }
    .padding(12)
    .background(background ?? AnyShapeStyle(.quinary), in: .rect(cornerRadius: 12))
  }
}

/// A look for group boxes.
@MainActor @preconcurrency
public protocol GroupBoxStyle {
  associatedtype Body: View
  typealias Configuration = GroupBoxStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a group box.
public struct GroupBoxStyleConfiguration {
  public let label: AnyView
  public let content: AnyView
}

extension GroupBoxStyle {
  fileprivate func styled(_ configuration: Configuration) -> AnyView {
    AnyView(makeBody(configuration: configuration).styled(\.customGroupBox, nil))
  }
}

extension EnvironmentValues {
  /// What the style `.background` paints, and what group boxes have behind them.
  @Entry public var backgroundStyle: AnyShapeStyle? = nil
}

extension View {
  /// Sets the look of the group boxes in this view.
  public func groupBoxStyle(_ style: some GroupBoxStyle) -> some View {
    styled(\.customGroupBox, style)
  }

  /// Sets what `.background` paints in this view, and what its group boxes have behind them.
  public func backgroundStyle(_ style: some ShapeStyle) -> some View {
    changingEnvironment { environment in
      // The style may itself be made from `.background`.
      let paint: _Paint = style._paint(in: environment)
      environment.backgroundStyle = AnyShapeStyle { _ in paint }
    }
  }
}
