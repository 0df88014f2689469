/// Explains why there is nothing to show.
public struct ContentUnavailableView<Label: View, Description: View, Actions: View>: View {
  private let label: Label
  private let description: Description
  private let actions: Actions

  public init(
    @ViewBuilder label: () -> Label, @ViewBuilder description: () -> Description = { EmptyView() },
    @ViewBuilder actions: () -> Actions = { EmptyView() }
  ) {
    self.label = label()
    self.description = description()
    self.actions = actions()
  }

  public var body: some View {
    VStack(spacing: 12) {
      label.labelStyle(PosterLabelStyle()).font(.title2.weight(.heavy))
      description.styled(\.textForeground, HierarchicalShapeStyle.secondary)
      actions.padding(.top, 8)
    }
    .multilineTextAlignment(.center)
    .padding(24)
    .frame(maxWidth: .infinity, maxHeight: .infinity)
  }
}

extension ContentUnavailableView
where Label == QuireViews.Label<Text, Image>, Description == Text?, Actions == EmptyView {
  public init(_ title: LocalizedStringKey, systemImage: String, description: Text? = nil) {
    self.init(label: { Label(title, systemImage: systemImage) }, description: { description })
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, systemImage: String, description: Text? = nil) {
    self.init(label: { Label(title, systemImage: systemImage) }, description: { description })
  }

  public init(_ title: LocalizedStringKey, image: String, description: Text? = nil) {
    self.init(label: { Label(title, image: image) }, description: { description })
  }

  public static var search: Self { search(text: "") }

  public static func search(text: String) -> Self {
    Self(
      text.isEmpty ? "No Results" : "No Results for “\(text)”", systemImage: "magnifyingglass",
      description: Text("Try a different search."))
  }
}

private struct PosterLabelStyle: LabelStyle {
  func makeBody(configuration: Configuration) -> some View {
    VStack(spacing: 18) {
      configuration.icon.font(.system(size: 72)).foregroundStyle(.tertiary).accessibilityHidden(
        true)
      configuration.title
    }
  }
}
