/// How a change would be animated. Nothing is animated on Linux: changes show at once.
public struct Animation: Hashable, Sendable {
  public static let `default`: Animation = Animation()
  public static let linear: Animation = Animation()
  public static let easeIn: Animation = Animation()
  public static let easeOut: Animation = Animation()
  public static let easeInOut: Animation = Animation()
  public static let spring: Animation = Animation()
  public static let bouncy: Animation = Animation()
  public static let smooth: Animation = Animation()
  public static let snappy: Animation = Animation()
  public static let interactiveSpring: Animation = Animation()
  public static let interpolatingSpring: Animation = Animation()

  public static func linear(duration: TimeInterval) -> Animation { .default }
  public static func easeIn(duration: TimeInterval) -> Animation { .default }
  public static func easeOut(duration: TimeInterval) -> Animation { .default }
  public static func easeInOut(duration: TimeInterval) -> Animation { .default }
  public static func bouncy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    .default
  }
  public static func smooth(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    .default
  }
  public static func snappy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    .default
  }
  public static func spring(
    duration: TimeInterval = 0.5, bounce: Double = 0, blendDuration: Double = 0
  ) -> Animation { .default }
  @_disfavoredOverload
  public static func spring(
    response: Double = 0.5, dampingFraction: Double = 0.825, blendDuration: TimeInterval = 0
  ) -> Animation { .default }
  public static func interactiveSpring(
    response: Double = 0.15, dampingFraction: Double = 0.86, blendDuration: TimeInterval = 0.25
  ) -> Animation { .default }
  public static func interpolatingSpring(
    mass: Double = 1, stiffness: Double, damping: Double, initialVelocity: Double = 0
  ) -> Animation { .default }
  public static func interpolatingSpring(
    duration: TimeInterval = 0.5, bounce: Double = 0, initialVelocity: Double = 0
  ) -> Animation { .default }
  public static func spring(_ spring: Animation, blendDuration: TimeInterval = 0) -> Animation {
    .default
  }
  public static func timingCurve(
    _ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double, duration: TimeInterval = 0.35
  ) -> Animation { .default }

  public func delay(_ delay: TimeInterval) -> Animation { self }
  public func speed(_ speed: Double) -> Animation { self }
  public func repeatCount(_ repeatCount: Int, autoreverses: Bool = true) -> Animation { self }
  public func repeatForever(autoreverses: Bool = true) -> Animation { self }
}

/// How a view would come and go.
public struct AnyTransition: Sendable {
  public static let identity: AnyTransition = AnyTransition()
  public static let opacity: AnyTransition = AnyTransition()
  public static let scale: AnyTransition = AnyTransition()
  public static let slide: AnyTransition = AnyTransition()
  public static let blurReplace: AnyTransition = AnyTransition()
  public static let symbolEffect: AnyTransition = AnyTransition()

  public static func scale(scale: CGFloat, anchor: UnitPoint = .center) -> Self { .identity }
  public static func scale(_ scale: Double, anchor: UnitPoint = .center) -> Self { .identity }
  public static func move(edge: Edge) -> Self { .identity }
  public static func push(from edge: Edge) -> Self { .identity }
  public static func offset(x: CGFloat = 0, y: CGFloat = 0) -> Self { .identity }
  public static func offset(_ offset: CGSize) -> Self { .identity }
  public static func modifier<Modifier: ViewModifier>(active: Modifier, identity: Modifier) -> Self
  { .identity }
  public static func asymmetric(insertion: Self, removal: Self) -> Self { .identity }

  public func combined(with other: Self) -> Self { self }
  public func animation(_ animation: Animation?) -> Self { self }
}

/// How a change of content would be animated.
public enum ContentTransition: Sendable {
  case identity, opacity, interpolate, symbolEffect

  public static func symbolEffect(_ effect: SymbolEffect, options: SymbolEffectOptions = .default)
    -> Self
  { .identity }
  public static func numericText(countsDown: Bool = false) -> Self { .identity }
  public static func numericText(value: Double) -> Self { .identity }
}

/// What two views would share while one turns into the other.
public enum MatchedGeometryProperties: Sendable { case frame, position, size }

/// A view or a shape with a value that would be interpolated.
public protocol Animatable {}

/// Two values that would be interpolated together.
public struct AnimatablePair<First, Second> {
  public var first: First
  public var second: Second

  public init(_ first: First, _ second: Second) { (self.first, self.second) = (first, second) }
}

/// How a page would come and go.
public enum NavigationTransition: Sendable {
  case automatic

  public static func zoom(sourceID: some Hashable, in namespace: Namespace.ID) -> Self {
    .automatic
  }
}

/// The circumstances of a change of state.
public struct Transaction: Sendable {
  public var animation: Animation?
  public var disablesAnimations: Bool = false

  public init(animation: Animation? = nil) { self.animation = animation }
}

/// Runs `body`.
public func withAnimation<Result>(_ animation: Animation? = .default, _ body: () throws -> Result)
  rethrows -> Result
{
  try body()
}

/// Runs `body`, and `completion` after it.
@MainActor
public func withAnimation<Result>(
  _ animation: Animation? = .default, _ body: () throws -> Result,
  completion: @escaping () -> Void
) rethrows -> Result {
  Turn.afterwards(completion)
  return try body()
}

/// Runs `body`.
public func withTransaction<Result>(_ transaction: Transaction, _ body: () throws -> Result)
  rethrows -> Result
{
  try body()
}

/// Modifiers for animation. None has an effect on Linux.
extension View {
  public func animation(_ animation: Animation?, value: some Equatable) -> some View { self }

  public func animation(_ animation: Animation?) -> some View { self }

  public func transition(_ transition: AnyTransition) -> some View { self }

  public func transaction(_ transform: @escaping (inout Transaction) -> Void) -> some View { self }

  public func transaction(value: some Equatable, _ transform: @escaping (inout Transaction) -> Void)
    -> some View
  { self }

  public func contentTransition(_ transition: ContentTransition) -> some View { self }

  public func symbolEffect(
    _ effect: SymbolEffect, options: SymbolEffectOptions = .default, isActive: Bool = true
  ) -> some View { self }

  public func symbolEffect(
    _ effect: SymbolEffect, options: SymbolEffectOptions = .default, value: some Equatable
  ) -> some View { self }

  public func matchedGeometryEffect(
    id: some Hashable, in namespace: Namespace.ID, isSource: Bool = true
  ) -> some View { self }

  @_disfavoredOverload
  public func matchedGeometryEffect(
    id: some Hashable, in namespace: Namespace.ID, properties: MatchedGeometryProperties = .frame,
    anchor: UnitPoint = .center, isSource: Bool = true
  ) -> some View { self }

  public func glassEffectID(_ id: (some Hashable)?, in namespace: Namespace.ID) -> some View {
    self
  }

  /// Shows the first phase, which is the one that the view rests in.
  @ViewBuilder public func phaseAnimator<Phase: Equatable>(
    _ phases: some Sequence<Phase>, trigger: some Equatable = 0,
    @ViewBuilder content: @escaping (Self, Phase) -> some View,
    animation: @escaping (Phase) -> Animation? = { _ in .default }
  ) -> some View {
    if let first: Phase = phases.first(where: { _ in true }) { content(self, first) } else { self }
  }

  public func matchedTransitionSource(id: some Hashable, in namespace: Namespace.ID) -> some View {
    self
  }

  public func navigationTransition(_ transition: NavigationTransition) -> some View { self }
}
