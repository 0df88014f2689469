/// A title with an icon.
public struct Label<Title: View, Icon: View>: View {
  private let title: Title
  private let icon: Icon
  @Environment(\.styling.customLabel) private var style: (any LabelStyle)?

  public init(@ViewBuilder title: () -> Title, @ViewBuilder icon: () -> Icon) {
    self.title = title()
    self.icon = icon()
  }

  public var body: some View {
    if let style {
      style.styled(LabelStyleConfiguration(title: AnyView(title), icon: AnyView(icon)))
    } else {
      ElementView(.label) {
        icon.grouped
        title.grouped
      }
    }
  }
}

extension Label where Title == Text, Icon == Image {
  public init(_ title: LocalizedStringKey, systemImage: String) {
    self.init(title: { Text(title) }, icon: { Image(systemName: systemImage) })
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, systemImage: String) {
    self.init(title: { Text(title) }, icon: { Image(systemName: systemImage) })
  }

  public init(_ title: LocalizedStringKey, image: String) {
    self.init(title: { Text(title) }, icon: { Image(image) })
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, image: String) {
    self.init(title: { Text(title) }, icon: { Image(image) })
  }
}

/// A control's element: its label, then any further content.
struct ControlView<Label: View, Content: View>: View {
  let control: Control
  let label: Label
  let content: Content

  init(_ control: Control, label: Label, content: Content = EmptyView()) {
    self.control = control
    self.label = label
    self.content = content
  }

  var body: some View {
    ElementView(.control(control)) {
      label.grouped
      content
    }
  }
}

/// A value beside its label.
public struct LabeledContent<Label: View, Content: View>: View {
  private let label: Label
  private let content: Content

  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label) {
    self.label = label()
    self.content = content()
  }

  public var body: some View { ControlView(.content, label: label, content: content) }
}

extension LabeledContent where Label == Text {
  public init(_ title: LocalizedStringKey, @ViewBuilder content: () -> Content) {
    self.init(content: content) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content) {
    self.init(content: content) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, value: some StringProtocol) where Content == Text {
    self.init(title) { Text(value).foregroundStyle(.secondary) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, value: some StringProtocol) where Content == Text {
    self.init(title) { Text(value).foregroundStyle(.secondary) }
  }

  public init<Style: FormatStyle>(
    _ title: LocalizedStringKey, value: Style.FormatInput, format: Style
  ) where Content == Text, Style.FormatOutput == String {
    self.init(title, value: format.format(value))
  }

  @_disfavoredOverload
  public init<Style: FormatStyle>(
    _ title: some StringProtocol, value: Style.FormatInput, format: Style
  ) where Content == Text, Style.FormatOutput == String {
    self.init(title, value: format.format(value))
  }
}

extension View {
  /// Hides the labels of controls. Screen readers still hear them.
  public func labelsHidden() -> some View { styled(\.hidesLabels, true) }

  /// Shows or hides the labels of controls.
  public func labelsVisibility(_ visibility: Visibility) -> some View {
    styled(\.hidesLabels, visibility == .hidden)
  }
}
