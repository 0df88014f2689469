/// A control that chooses one of several tagged views.
public struct Picker<Label: View, SelectionValue: Hashable, Content: View>: View {
  private let selection: Binding<SelectionValue>
  private let label: Label
  private let content: Content

  public init(selection: Binding<SelectionValue>, label: Label, @ViewBuilder content: () -> Content)
  {
    self.selection = selection
    self.label = label
    self.content = content()
  }

  public init(
    selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content,
    @ViewBuilder label: () -> Label
  ) {
    self.init(selection: selection, label: label(), content: content)
  }

  public init(
    _ title: LocalizedStringKey, selection: Binding<SelectionValue>,
    @ViewBuilder content: () -> Content
  ) where Label == Text {
    self.init(selection: selection, label: Text(title), content: content)
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<SelectionValue>,
    @ViewBuilder content: () -> Content
  ) where Label == Text {
    self.init(selection: selection, label: Text(title), content: content)
  }

  public init(
    _ title: LocalizedStringKey, systemImage: String, selection: Binding<SelectionValue>,
    @ViewBuilder content: () -> Content
  ) where Label == QuireViews.Label<Text, Image> {
    self.init(selection: selection, label: Label(title, systemImage: systemImage), content: content)
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, selection: Binding<SelectionValue>,
    @ViewBuilder content: () -> Content
  ) where Label == QuireViews.Label<Text, Image> {
    self.init(selection: selection, label: Label(title, systemImage: systemImage), content: content)
  }

  public var body: some View {
    ControlView(.picker(Selection(selection)), label: label, content: content)
  }
}

/// A button that opens a menu.
public struct Menu<Label: View, Content: View>: View {
  private let label: Label
  private let content: Content
  private var primaryAction: (() -> Void)?

  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label) {
    self.label = label()
    self.content = content()
  }

  /// Makes a button, with an arrow beside it that opens the menu.
  public init(
    @ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label,
    primaryAction: @escaping () -> Void
  ) {
    self.init(content: content, label: label)
    self.primaryAction = primaryAction
  }

  public init(
    _ title: LocalizedStringKey, @ViewBuilder content: () -> Content,
    primaryAction: @escaping () -> Void
  ) where Label == Text {
    self.init(content: content, label: { Text(title) }, primaryAction: primaryAction)
  }

  public init(
    _ title: LocalizedStringKey, systemImage: String, @ViewBuilder content: () -> Content,
    primaryAction: @escaping () -> Void
  ) where Label == QuireViews.Label<Text, Image> {
    self.init(
      content: content, label: { Label(title, systemImage: systemImage) },
      primaryAction: primaryAction)
  }

  public init(_ title: LocalizedStringKey, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(content: content) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(content: content) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, systemImage: String, @ViewBuilder content: () -> Content)
  where Label == QuireViews.Label<Text, Image> {
    self.init(content: content) { Label(title, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, @ViewBuilder content: () -> Content
  ) where Label == QuireViews.Label<Text, Image> {
    self.init(content: content) { Label(title, systemImage: systemImage) }
  }

  public var body: some View {
    let items: some View = content.buttonStyle(.automatic)
    if let primaryAction {
      HStack(spacing: 0) {
        Button(action: { primaryAction() }, label: { label })
        ControlView(
          .menu, label: Image(systemName: "chevron.down").accessibilityLabel("More"), content: items
        )
      }
    } else {
      ControlView(.menu, label: label, content: items)
    }
  }
}
