/// A backing of glass, which Linux draws as a material.
public struct Glass: Sendable {
  public static let regular: Glass = Glass(backing: AnyShapeStyle(.regularMaterial))
  public static let clear: Glass = Glass(backing: AnyShapeStyle(.ultraThinMaterial))
  public static let identity: Glass = Glass(backing: AnyShapeStyle(Color.clear))

  fileprivate let backing: AnyShapeStyle

  public func tint(_ color: Color?) -> Glass {
    color.map { Glass(backing: AnyShapeStyle($0.opacity(0.8))) } ?? self
  }

  /// The same glass: a touch is not animated.
  public func interactive(_ isEnabled: Bool = true) -> Glass { self }
}

extension View {
  /// Puts glass behind the view.
  public func glassEffect(_ glass: Glass = .regular, in shape: some Shape = .capsule) -> some View {
    background(glass.backing, in: shape)
  }
}

/// Views whose glass would flow together. On Linux each keeps its own.
public struct GlassEffectContainer<Content: View>: View {
  private let content: Content

  public init(spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {
    self.content = content()
  }

  public var body: some View { content }
}
