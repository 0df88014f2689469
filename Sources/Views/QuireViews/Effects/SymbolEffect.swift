/// How a symbol would be animated.
public enum SymbolEffect: Sendable {
  case bounce, pulse, variableColor, replace, wiggle, breathe, rotate, scale

  public static let automatic: Self = .replace
  public static let downUp: Self = .replace
  public static let upUp: Self = .replace
  public static let offUp: Self = .replace
  public static let appear: Self = .scale
  public static let disappear: Self = .scale
  public static let drawOn: Self = .scale
  public static let drawOff: Self = .scale

  public var up: Self { self }
  public var down: Self { self }
  public var byLayer: Self { self }
  public var iterative: Self { self }
  public var cumulative: Self { self }
  public var reversing: Self { self }
  public var nonReversing: Self { self }
  public var dimInactiveLayers: Self { self }
  public var hideInactiveLayers: Self { self }
  public var wholeSymbol: Self { self }
  public var clockwise: Self { self }
  public var counterClockwise: Self { self }
  public var downUp: Self { self }
  public var upUp: Self { self }
  public var offUp: Self { self }

  public func magic(fallback: Self) -> Self { self }
}

/// How often and how fast a symbol would be animated.
public enum SymbolEffectOptions: Sendable {
  case `default`, repeating, nonRepeating
  case speed(Double)
  case `repeat`(Int?)

  /// Whether there would be a pause between repeats.
  public struct RepeatBehavior: Sendable {
    public static let continuous: Self = Self()
    public static let periodic: Self = Self()

    public static func periodic(_ count: Int? = nil, delay: Double? = nil) -> Self { Self() }
  }

  public static func `repeat`(_ behavior: RepeatBehavior) -> Self { .repeating }

  public var repeating: Self { self }
  public var nonRepeating: Self { self }

  public func speed(_ speed: Double) -> Self { self }
  public func `repeat`(_ count: Int?) -> Self { self }
  public func `repeat`(_ behavior: RepeatBehavior) -> Self { self }
}
