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

/// A look for buttons that also decides when they are pressed.
@MainActor @preconcurrency
public protocol PrimitiveButtonStyle {
  associatedtype Body: View
  typealias Configuration = PrimitiveButtonStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a button, and the way to press it.
@MainActor @preconcurrency
public struct PrimitiveButtonStyleConfiguration {
  public typealias Label = AnyView

  let action: ButtonAction
  public let label: Label

  public var role: ButtonRole? { action.role }

  public func trigger() { action.perform() }
}

extension Button where Label == PrimitiveButtonStyleConfiguration.Label {
  public init(_ configuration: PrimitiveButtonStyleConfiguration) {
    self.init(configuration.action, label: configuration.label)
  }
}

/// The outline of bordered buttons.
public struct ButtonBorderShape: Equatable, Sendable {
  public static let automatic: Self = Self(cornerRadius: nil)
  public static let roundedRectangle: Self = .automatic
  public static let capsule: Self = Self(cornerRadius: .infinity)
  public static let circle: Self = .capsule

  package let cornerRadius: CGFloat?

  public static func roundedRectangle(radius: CGFloat) -> Self { Self(cornerRadius: radius) }
}

extension View {
  /// Sets the look of the buttons in this view.
  public func buttonStyle(_ style: some ButtonStyle) -> some View {
    styled(\.customButton, style).styled(\.primitiveButton, nil).styled(\.button, .plain)
  }

  /// Sets the look of the buttons in this view.
  public func buttonStyle(_ style: some PrimitiveButtonStyle) -> some View {
    let look: Look.Button? =
      switch style {
      case is DefaultButtonStyle: .automatic
      case is PlainButtonStyle: .plain
      case is BorderlessButtonStyle, is AccessoryBarButtonStyle: .borderless
      case is BorderedButtonStyle, is GlassButtonStyle: .bordered
      case is BorderedProminentButtonStyle, is GlassProminentButtonStyle: .borderedProminent
      case is LinkButtonStyle: .link
      default: nil
      }
    return changingEnvironment {
      $0.styling.button = look ?? .automatic
      $0.styling.customButton = nil
      $0.styling.primitiveButton = look == nil ? style : nil
    }
  }

  /// Sets the outline of the bordered buttons in this view.
  public func buttonBorderShape(_ shape: ButtonBorderShape) -> some View {
    styled(\.buttonShape, shape)
  }
}

// Controls inside a style's body look standard again, or the style could not use them.

extension ButtonStyle {
  func styled(_ configuration: Configuration) -> StyleBody {
    StyleBody(self) { $0.makeBody(configuration: configuration).buttonStyle(.automatic) }
  }
}

extension PrimitiveButtonStyle {
  func styled(_ configuration: Configuration) -> StyleBody {
    StyleBody(self) { $0.makeBody(configuration: configuration).buttonStyle(.automatic) }
  }
}

// MARK: Standard styles

public struct DefaultButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == DefaultButtonStyle {
  public static var automatic: Self { Self() }
}

public struct PlainButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == PlainButtonStyle {
  public static var plain: Self { Self() }
}

public struct BorderlessButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == BorderlessButtonStyle {
  public static var borderless: Self { Self() }
}

public struct AccessoryBarButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == AccessoryBarButtonStyle {
  public static var accessoryBar: Self { Self() }
}

public struct BorderedButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == BorderedButtonStyle {
  public static var bordered: Self { Self() }
}

public struct BorderedProminentButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == BorderedProminentButtonStyle {
  public static var borderedProminent: Self { Self() }
}

public struct GlassButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == GlassButtonStyle {
  public static var glass: Self { Self() }
}

public struct GlassProminentButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == GlassProminentButtonStyle {
  public static var glassProminent: Self { Self() }
}

public struct LinkButtonStyle: PrimitiveButtonStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    Button(configuration).buttonStyle(self)
  }
}

extension PrimitiveButtonStyle where Self == LinkButtonStyle {
  public static var link: Self { Self() }
}
