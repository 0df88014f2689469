/// Something that a person does with the pointer.
public protocol Gesture {
  var _recognizer: _Recognizer { get }
}

/// A gesture as a renderer sees it.
public struct _Recognizer {
  fileprivate let wrapping: Wrapping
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

  public var _recognizer: _Recognizer { _Recognizer(wrapping: .tap(count: count, action)) }
}

/// A press that is held.
public struct LongPressGesture: Gesture {
  public var minimumDuration: Double
  private var action: (Bool) -> Void = { _ in }

  public init(minimumDuration: Double = 0.5) { self.minimumDuration = minimumDuration }

  public func onEnded(_ action: @escaping (Bool) -> Void) -> Self {
    var copy: Self = self
    copy.action = both(self.action, action)
    return copy
  }

  public var _recognizer: _Recognizer {
    _Recognizer(wrapping: .longPress(duration: minimumDuration) { action(true) })
  }
}

/// A press that moves.
public struct DragGesture: Gesture {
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
  }

  public var minimumDistance: CGFloat
  package private(set) var changed: (Value) -> Void = { _ in }
  package private(set) var ended: (Value) -> Void = { _ in }

  public init(minimumDistance: CGFloat = 10) { self.minimumDistance = minimumDistance }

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

  public var _recognizer: _Recognizer { _Recognizer(wrapping: .drag(self)) }
}

extension View {
  /// Adds a gesture. It does not stop those of the views around it.
  public func gesture(_ gesture: some Gesture) -> some View {
    wrapped(in: gesture._recognizer.wrapping)
  }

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
