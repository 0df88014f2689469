/// A look for progress views.
@MainActor @preconcurrency
public protocol ProgressViewStyle {
  associatedtype Body: View
  typealias Configuration = ProgressViewStyleConfiguration

  @ViewBuilder @MainActor func makeBody(configuration: Configuration) -> Body
}

/// The parts of a progress view.
public struct ProgressViewStyleConfiguration {
  public typealias Label = AnyView
  public typealias CurrentValueLabel = AnyView

  public let fractionCompleted: Double?
  public var label: Label?
  public var currentValueLabel: CurrentValueLabel?
}

extension ProgressView where Label == AnyView, CurrentValueLabel == AnyView {
  public init(_ configuration: ProgressViewStyleConfiguration) {
    self.init(
      value: configuration.fractionCompleted, label: { AnyView(configuration.label) },
      currentValueLabel: { AnyView(configuration.currentValueLabel) })
  }
}

extension View {
  /// Sets the look of the progress views in this view.
  public func progressViewStyle(_ style: some ProgressViewStyle) -> some View {
    let (look, tint): (Look.Progress?, Color?) =
      switch style {
      case is DefaultProgressViewStyle: (.automatic, nil)
      case let linear as LinearProgressViewStyle: (.automatic, linear.tint)
      case let circular as CircularProgressViewStyle: (.circular, circular.tint)
      default: (nil, nil)
      }
    return changingEnvironment {
      $0.styling.progress = look ?? .automatic
      $0.styling.customProgress = look == nil ? style : nil
      if let tint { $0.styling.tint = tint }
    }
  }
}

extension ProgressViewStyle {
  func styled(_ configuration: Configuration) -> StyleBody {
    StyleBody(self) { $0.makeBody(configuration: configuration).progressViewStyle(.automatic) }
  }
}

// MARK: Standard styles

public struct DefaultProgressViewStyle: ProgressViewStyle {
  public nonisolated init() {}

  public func makeBody(configuration: Configuration) -> some View {
    ProgressView(configuration).progressViewStyle(self)
  }
}

extension ProgressViewStyle where Self == DefaultProgressViewStyle {
  public static var automatic: Self { Self() }
}

public struct LinearProgressViewStyle: ProgressViewStyle {
  fileprivate var tint: Color?

  public nonisolated init() {}

  public nonisolated init(tint: Color) { self.tint = tint }

  public func makeBody(configuration: Configuration) -> some View {
    ProgressView(configuration).progressViewStyle(self)
  }
}

extension ProgressViewStyle where Self == LinearProgressViewStyle {
  public static var linear: Self { Self() }
}

public struct CircularProgressViewStyle: ProgressViewStyle {
  fileprivate var tint: Color?

  public nonisolated init() {}

  public nonisolated init(tint: Color) { self.tint = tint }

  public func makeBody(configuration: Configuration) -> some View {
    ProgressView(configuration).progressViewStyle(self)
  }
}

extension ProgressViewStyle where Self == CircularProgressViewStyle {
  public static var circular: Self { Self() }
}
