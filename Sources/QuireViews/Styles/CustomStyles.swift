/// A look of your own for buttons.
@MainActor @preconcurrency
public protocol ButtonStyle {
  associatedtype Body: View
  typealias Configuration = ButtonStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a button.
public struct ButtonStyleConfiguration {
  public typealias Label = AnyView

  public let role: ButtonRole?
  public let label: Label
  /// Always false: GTK shows the press itself.
  public let isPressed: Bool = false
}

/// A look of your own for labels.
@MainActor @preconcurrency
public protocol LabelStyle {
  associatedtype Body: View
  typealias Configuration = LabelStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a label.
public struct LabelStyleConfiguration {
  public let title: AnyView
  public let icon: AnyView
}

/// A look of your own for toggles.
@MainActor @preconcurrency
public protocol ToggleStyle {
  associatedtype Body: View
  typealias Configuration = ToggleStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a toggle.
public struct ToggleStyleConfiguration {
  public let label: AnyView
  @Binding public var isOn: Bool
}

/// A style's body. Controls inside it look standard again, or a style could not use them.
private struct StyleBody<Style>: PrimitiveView {
  let style: Style
  let make: (Style) -> any View

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(make(node.prepared(style))) }
}

extension ButtonStyle {
  func styled(_ configuration: Configuration) -> AnyView {
    AnyView(
      StyleBody(style: self) { $0.makeBody(configuration: configuration).buttonStyle(.automatic) })
  }
}

extension LabelStyle {
  func styled(_ configuration: Configuration) -> AnyView {
    AnyView(
      StyleBody(style: self) { $0.makeBody(configuration: configuration).labelStyle(.automatic) })
  }
}

extension ToggleStyle {
  func styled(_ configuration: Configuration) -> AnyView {
    AnyView(
      StyleBody(style: self) { $0.makeBody(configuration: configuration).toggleStyle(.automatic) })
  }
}

extension View {
  public func buttonStyle(_ style: some ButtonStyle) -> some View {
    styled(\.customButton, style).styled(\.button, .plain)
  }

  public func labelStyle(_ style: some LabelStyle) -> some View { styled(\.customLabel, style) }

  public func toggleStyle(_ style: some ToggleStyle) -> some View { styled(\.customToggle, style) }
}
