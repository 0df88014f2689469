/// Declares a preview. On Linux its body is type-checked and never run.
@freestanding(declaration)
public macro Preview(
  _ name: String? = nil, @ViewBuilder body: @escaping @MainActor () -> any View
) = #externalMacro(module: "QuireMacros", type: "PreviewMacro")

/// Declares a preview with traits. On Linux its body is type-checked and never run.
@freestanding(declaration)
public macro Preview(
  _ name: String? = nil, traits: PreviewTrait<Preview.ViewTraits>,
  _ additionalTraits: PreviewTrait<Preview.ViewTraits>...,
  @ViewBuilder body: @escaping @MainActor () -> any View
) = #externalMacro(module: "QuireMacros", type: "PreviewMacro")

/// Marks a dynamic property that is declared in the body of a preview.
@attached(peer)
public macro Previewable() = #externalMacro(module: "QuireMacros", type: "PreviewMacro")

/// The namespace of previews.
public enum Preview {
  /// The traits that apply to previews of views.
  public enum ViewTraits {}
}

/// How a preview is set up.
@MainActor
public struct PreviewTrait<T> {
  public static var defaultLayout: Self { Self() }
  public static var sizeThatFitsLayout: Self { Self() }
  public static var portrait: Self { Self() }
  public static var landscapeLeft: Self { Self() }
  public static var landscapeRight: Self { Self() }

  public static func fixedLayout(width: CGFloat, height: CGFloat) -> Self { Self() }
  public static func modifier(_ modifier: some PreviewModifier) -> Self { Self() }
}

/// Prepares the surroundings of previews.
@MainActor
public protocol PreviewModifier {
  associatedtype Context = Void
  associatedtype Body: View
  typealias Content = _ModifierContent<Never>

  @MainActor static func makeSharedContext() async throws -> Context

  @ViewBuilder @MainActor func body(content: Content, context: Context) -> Body
}

extension PreviewModifier where Context == Void {
  public static func makeSharedContext() async throws {}
}

/// The older way to declare previews.
@MainActor @preconcurrency
public protocol PreviewProvider {
  associatedtype Previews: View

  @ViewBuilder @MainActor static var previews: Previews { get }
}

/// The device that a preview is shown on.
public struct PreviewDevice: RawRepresentable, ExpressibleByStringLiteral, Sendable {
  public let rawValue: String

  public init(rawValue: String) { self.rawValue = rawValue }

  public init(stringLiteral: String) { rawValue = stringLiteral }
}

/// The size of a preview.
public enum PreviewLayout: Sendable {
  case device, sizeThatFits
  case fixed(width: CGFloat, height: CGFloat)
}

extension View {
  /// Has no effect outside a preview.
  public func previewLayout(_ value: PreviewLayout) -> some View { self }

  /// Has no effect outside a preview.
  public func previewDisplayName(_ value: String?) -> some View { self }

  /// Has no effect outside a preview.
  public func previewDevice(_ value: PreviewDevice?) -> some View { self }
}
