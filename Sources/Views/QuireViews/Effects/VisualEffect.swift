/// Changes to how a view is drawn, which leave its layout alone.
public protocol VisualEffect {
  @MainActor func _applied(to view: AnyView) -> AnyView
}

/// A view's look before any effect.
public struct EmptyVisualEffect: VisualEffect {
  fileprivate var apply: @MainActor (AnyView) -> AnyView = { $0 }

  public init() {}

  public func _applied(to view: AnyView) -> AnyView { apply(view) }
}

/// Each does what the view modifier of its name does.
extension VisualEffect {
  public func opacity(_ opacity: Double) -> some VisualEffect { then { $0.opacity(opacity) } }

  public func blur(radius: CGFloat) -> some VisualEffect { then { $0.blur(radius: radius) } }

  public func saturation(_ amount: Double) -> some VisualEffect { then { $0.saturation(amount) } }

  public func brightness(_ amount: Double) -> some VisualEffect { then { $0.brightness(amount) } }

  public func hueRotation(_ angle: Angle) -> some VisualEffect { then { $0.hueRotation(angle) } }

  public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some VisualEffect {
    then { $0.offset(x: x, y: y) }
  }

  public func scaleEffect(_ scale: CGFloat, anchor: UnitPoint = .center) -> some VisualEffect {
    scaleEffect(x: scale, y: scale, anchor: anchor)
  }

  public func scaleEffect(x: CGFloat = 1, y: CGFloat = 1, anchor: UnitPoint = .center)
    -> some VisualEffect
  {
    then { $0.scaleEffect(x: x, y: y, anchor: anchor) }
  }

  public func rotationEffect(_ angle: Angle, anchor: UnitPoint = .center) -> some VisualEffect {
    then { $0.rotationEffect(angle, anchor: anchor) }
  }

  public func rotation3DEffect(
    _ angle: Angle, axis: (x: CGFloat, y: CGFloat, z: CGFloat), anchor: UnitPoint = .center,
    perspective: CGFloat = 1
  ) -> some VisualEffect {
    then { $0.rotation3DEffect(angle, axis: axis, anchor: anchor) }
  }

  private func then(_ change: @escaping @MainActor (AnyView) -> some View) -> EmptyVisualEffect {
    nonisolated(unsafe) let earlier: any VisualEffect = self
    var effect: EmptyVisualEffect = EmptyVisualEffect()
    effect.apply = { AnyView(change(earlier._applied(to: $0))) }
    return effect
  }
}

/// Where a view is on its way through a scroll view.
public enum ScrollTransitionPhase: Hashable, Sendable {
  case topLeading, identity, bottomTrailing

  public var isIdentity: Bool { self == .identity }

  public var value: Double { isIdentity ? 0 : self == .topLeading ? -1 : 1 }
}

/// How a scroll transition would be animated.
public struct ScrollTransitionConfiguration: Sendable {
  /// How much of a view would have to show.
  public enum Threshold: Sendable {
    case visible, hidden, centered

    public static func visible(_ amount: Double) -> Self { .visible }
  }

  public static let animated: Self = Self()
  public static let interactive: Self = Self()
  public static let identity: Self = Self()

  public static func animated(_ animation: Animation = .default) -> Self { Self() }

  public func threshold(_ threshold: Threshold) -> Self { self }
}

private struct MeasuredEffect<Content: View, Effect: VisualEffect>: View {
  let content: Content
  let effect: (EmptyVisualEffect, GeometryProxy) -> Effect
  @State private var geometry: GeometryProxy?

  var body: some View {
    // An effect that is left out at first would give the content a new identity when it came.
    effect(EmptyVisualEffect(), geometry ?? .unmeasured)._applied(to: AnyView(content))
      .background {
        GeometryReader { proxy in
          Color.clear.onChange(of: proxy.size, initial: true) { geometry = proxy }
        }
      }
  }
}

extension View {
  /// Applies an effect that follows from the view's size and place.
  public func visualEffect(
    _ effect: @escaping (EmptyVisualEffect, GeometryProxy) -> some VisualEffect
  ) -> some View {
    MeasuredEffect(content: self, effect: effect)
  }

  /// Applies the effect of the phase `identity`, since nothing is animated on Linux.
  public func scrollTransition(
    _ configuration: ScrollTransitionConfiguration = .interactive, axis: Axis? = nil,
    transition: @escaping (EmptyVisualEffect, ScrollTransitionPhase) -> some VisualEffect
  ) -> some View {
    transition(EmptyVisualEffect(), .identity)._applied(to: AnyView(self))
  }
}
