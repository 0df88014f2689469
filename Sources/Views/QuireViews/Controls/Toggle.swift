/// A control that turns something on or off.
public struct Toggle<Label: View>: View {
  private let isOn: Binding<Bool>
  private let label: Label
  @Environment(\.styling.customToggle) private var style: (any ToggleStyle)?

  public init(isOn: Binding<Bool>, @ViewBuilder label: () -> Label) {
    self.isOn = isOn
    self.label = label()
  }

  public init(_ title: LocalizedStringKey, isOn: Binding<Bool>) where Label == Text {
    self.init(isOn: isOn) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, isOn: Binding<Bool>) where Label == Text {
    self.init(isOn: isOn) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, systemImage: String, isOn: Binding<Bool>)
  where Label == QuireViews.Label<Text, Image> {
    self.init(isOn: isOn) { Label(title, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, systemImage: String, isOn: Binding<Bool>)
  where Label == QuireViews.Label<Text, Image> {
    self.init(isOn: isOn) { Label(title, systemImage: systemImage) }
  }

  public var body: some View {
    if let style {
      style.styled(ToggleStyleConfiguration(label: AnyView(label), isOn: isOn))
    } else {
      ControlView(.toggle(Input(isOn)), label: label)
    }
  }
}
