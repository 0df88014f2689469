/// Something that a person does with the pointer.
public protocol Gesture {
  var _recognizer: _Recognizer { get }
}

/// A gesture as a renderer sees it.
public struct _Recognizer {
  fileprivate let wrappings: [Wrapping]
}

extension Gesture {
  /// Both gestures, each with its own actions.
  public func simultaneously(with other: some Gesture) -> some Gesture {
    GesturePair(
      _recognizer: _Recognizer(wrappings: _recognizer.wrappings + other._recognizer.wrappings))
  }
}

private struct GesturePair: Gesture {
  let _recognizer: _Recognizer
}

/// A click.
public struct TapGesture: Gesture {
  public var count: Int
  private var action: () -> Void = {}

  public init(count: Int = 1) { self.count = count }

  public func onEnded(_ action: @escaping () -> Void) -> Self {
    var copy: Self = self
    copy.action = { [earlier = self.action] in
      earlier()
      action()
    }
    return copy
  }

  public var _recognizer: _Recognizer {
    _Recognizer(wrappings: [.tap(count: count) { _ in action() }])
  }
}

/// A press that is held.
public struct LongPressGesture: Gesture {
  public var minimumDuration: Double
  public var maximumDistance: CGFloat = 10
  private var pressing: (Bool) -> Void = { _ in }
  private var action: (Bool) -> Void = { _ in }

  public init(minimumDuration: Double = 0.5) { self.minimumDuration = minimumDuration }

  public init(minimumDuration: Double = 0.5, maximumDistance: CGFloat) {
    (self.minimumDuration, self.maximumDistance) = (minimumDuration, maximumDistance)
  }

  /// Runs an action when the button goes down.
  public func onChanged(_ action: @escaping (Bool) -> Void) -> Self {
    onPressing { if $0 { action(true) } }
  }

  public func onEnded(_ action: @escaping (Bool) -> Void) -> Self {
    var copy: Self = self
    copy.action = both(self.action, action)
    return copy
  }

  /// Changes a state while the button is down, and resets it afterwards.
  public func updating<State>(
    _ state: GestureState<State>, body: @escaping (Bool, inout State, inout Transaction) -> Void
  ) -> Self {
    onPressing { $0 ? state.follow(true, with: body) : state.reset() }
  }

  private func onPressing(_ action: @escaping (Bool) -> Void) -> Self {
    var copy: Self = self
    copy.pressing = both(pressing, action)
    return copy
  }

  public var _recognizer: _Recognizer {
    _Recognizer(wrappings: [
      .longPress(
        LongPress(duration: minimumDuration, distance: maximumDistance, pressing: pressing) {
          action(true)
        })
    ])
  }
}

/// A press that moves.
public struct DragGesture: _ContinuousGesture {
  /// How far a drag has come.
  public struct Value: Equatable, Sendable {
    public var startLocation: CGPoint
    public var translation: CGSize

    package init(startLocation: CGPoint, translation: CGSize) {
      self.startLocation = startLocation
      self.translation = translation
    }

    public var location: CGPoint {
      CGPoint(x: startLocation.x + translation.width, y: startLocation.y + translation.height)
    }

    /// A mouse has no momentum, so this is the translation.
    public var predictedEndTranslation: CGSize { translation }
    public var predictedEndLocation: CGPoint { location }
    public var velocity: CGSize { .zero }
  }

  public var minimumDistance: CGFloat
  package private(set) var changed: (Value) -> Void = { _ in }
  package private(set) var ended: (Value) -> Void = { _ in }

  public init(minimumDistance: CGFloat = 10) { self.minimumDistance = minimumDistance }

  /// Places are counted from the view's own corner, whatever the space.
  @_disfavoredOverload
  public init(minimumDistance: CGFloat = 10, coordinateSpace: CoordinateSpace) {
    self.init(minimumDistance: minimumDistance)
  }

  public func onChanged(_ action: @escaping (Value) -> Void) -> Self {
    var copy: Self = self
    copy.changed = both(changed, action)
    return copy
  }

  public func onEnded(_ action: @escaping (Value) -> Void) -> Self {
    var copy: Self = self
    copy.ended = both(ended, action)
    return copy
  }

  public var _recognizer: _Recognizer { _Recognizer(wrappings: [.drag(self)]) }
}

/// A pinch, or the wheel with Ctrl held.
public struct MagnifyGesture: _ContinuousGesture {
  /// How far a pinch has come.
  public struct Value: Equatable, Sendable {
    public var magnification: CGFloat

    package init(magnification: CGFloat) { self.magnification = magnification }
  }

  package private(set) var changed: (Value) -> Void = { _ in }
  package private(set) var ended: (Value) -> Void = { _ in }

  public init() {}

  public func onChanged(_ action: @escaping (Value) -> Void) -> Self {
    var copy: Self = self
    copy.changed = both(changed, action)
    return copy
  }

  public func onEnded(_ action: @escaping (Value) -> Void) -> Self {
    var copy: Self = self
    copy.ended = both(ended, action)
    return copy
  }

  public var _recognizer: _Recognizer { _Recognizer(wrappings: [.magnify(self)]) }
}

/// The older form of ``MagnifyGesture``, whose value is the magnification itself.
public struct MagnificationGesture: _ContinuousGesture {
  private var base: MagnifyGesture = MagnifyGesture()

  public init() {}

  private init(_ base: MagnifyGesture) { self.base = base }

  public func onChanged(_ action: @escaping (CGFloat) -> Void) -> Self {
    Self(base.onChanged { action($0.magnification) })
  }

  public func onEnded(_ action: @escaping (CGFloat) -> Void) -> Self {
    Self(base.onEnded { action($0.magnification) })
  }

  public var _recognizer: _Recognizer { base._recognizer }
}

extension View {
  /// Adds a gesture. It does not stop those of the views around it.
  public func gesture(_ gesture: some Gesture) -> some View {
    gesture._recognizer.wrappings.reduce(AnyView(self)) { AnyView($0.wrapped(in: $1)) }
  }

  /// Adds a gesture. It does not stop those of the views inside it.
  public func highPriorityGesture(_ gesture: some Gesture) -> some View { self.gesture(gesture) }

  /// Adds a gesture.
  public func simultaneousGesture(_ gesture: some Gesture) -> some View { self.gesture(gesture) }
}

private func both<Value>(_ first: @escaping (Value) -> Void, _ second: @escaping (Value) -> Void)
  -> (Value) -> Void
{
  {
    first($0)
    second($0)
  }
}
