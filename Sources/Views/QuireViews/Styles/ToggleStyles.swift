/// A look for toggles.
@MainActor @preconcurrency
public protocol ToggleStyle {
  associatedtype Body: View
  typealias Configuration = ToggleStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a toggle.
public struct ToggleStyleConfiguration {
  public typealias Label = AnyView

  public let label: Label
  @Binding public var isOn: Bool
}

extension Toggle where Label == ToggleStyleConfiguration.Label {
  public init(_ configuration: ToggleStyleConfiguration) {
    self.init(isOn: configuration.$isOn) { configuration.label }
  }
}

extension View {
  /// Sets the look of the toggles in this view.
  public func toggleStyle(_ style: some ToggleStyle) -> some View {
    let look: Look.Toggle? =
      switch style {
      case is DefaultToggleStyle, is SwitchToggleStyle: .switch
      case is CheckboxToggleStyle: .checkbox
      case is ButtonToggleStyle: .button
      default: nil
      }
    return changingEnvironment {
      $0.styling.toggle = look ?? .switch
      $0.styling.customToggle = look == nil ? style : nil
      if let tint: Color = (style as? SwitchToggleStyle)?.tint { $0.styling.tint = tint }
    }
  }
}

extension ToggleStyle {
  func styled(_ configuration: Configuration) -> StyleBody {
    StyleBody(self) { $0.makeBody(configuration: configuration).toggleStyle(.automatic) }
  }
}

// MARK: Standard styles

public struct DefaultToggleStyle: ToggleStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Toggle(configuration).toggleStyle(self)
  }
}

extension ToggleStyle where Self == DefaultToggleStyle {
  public static var automatic: Self { Self() }
}

public struct SwitchToggleStyle: ToggleStyle {
  fileprivate var tint: Color?

  public nonisolated init() {}

  public nonisolated init(tint: Color) { self.tint = tint }

  public func makeBody(configuration: Configuration) -> some View {
    Toggle(configuration).toggleStyle(self)
  }
}

extension ToggleStyle where Self == SwitchToggleStyle {
  public static var `switch`: Self { Self() }
}

public struct CheckboxToggleStyle: ToggleStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Toggle(configuration).toggleStyle(self)
  }
}

extension ToggleStyle where Self == CheckboxToggleStyle {
  public static var checkbox: Self { Self() }
}

public struct ButtonToggleStyle: ToggleStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Toggle(configuration).toggleStyle(self)
  }
}

extension ToggleStyle where Self == ButtonToggleStyle {
  public static var button: Self { Self() }
}
