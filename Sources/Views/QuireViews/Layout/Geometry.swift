/// A direction on screen.
public enum Axis: Sendable, CaseIterable {
  case horizontal, vertical

  /// A set of directions.
  public struct Set: OptionSet, Sendable {
    public static let horizontal: Set = Set(rawValue: 1)
    public static let vertical: Set = Set(rawValue: 2)

    public let rawValue: Int8

    public init(rawValue: Int8) { self.rawValue = rawValue }
  }
}

/// A place along one direction.
package enum Placement: Sendable { case start, center, end }

/// A place from side to side.
public struct HorizontalAlignment: Equatable, Sendable {
  public static let leading: Self = Self(placement: .start)
  public static let center: Self = Self(placement: .center)
  public static let trailing: Self = Self(placement: .end)

  package let placement: Placement
  var isOfSeparator: Bool = false
}

/// A place from top to bottom.
public struct VerticalAlignment: Equatable, Sendable {
  public static let top: Self = Self(placement: .start)
  public static let center: Self = Self(placement: .center)
  public static let bottom: Self = Self(placement: .end)
  public static let firstTextBaseline: Self = .top
  public static let lastTextBaseline: Self = .bottom

  package let placement: Placement
}

/// A place in both directions.
public struct Alignment: Equatable, Sendable {
  public static let topLeading: Self = Self(horizontal: .leading, vertical: .top)
  public static let top: Self = Self(horizontal: .center, vertical: .top)
  public static let topTrailing: Self = Self(horizontal: .trailing, vertical: .top)
  public static let leading: Self = Self(horizontal: .leading, vertical: .center)
  public static let center: Self = Self(horizontal: .center, vertical: .center)
  public static let trailing: Self = Self(horizontal: .trailing, vertical: .center)
  public static let bottomLeading: Self = Self(horizontal: .leading, vertical: .bottom)
  public static let bottom: Self = Self(horizontal: .center, vertical: .bottom)
  public static let bottomTrailing: Self = Self(horizontal: .trailing, vertical: .bottom)

  public static let leadingFirstTextBaseline: Self = .topLeading
  public static let centerFirstTextBaseline: Self = .top
  public static let trailingFirstTextBaseline: Self = .topTrailing
  public static let leadingLastTextBaseline: Self = .bottomLeading
  public static let centerLastTextBaseline: Self = .bottom
  public static let trailingLastTextBaseline: Self = .bottomTrailing

  public var horizontal: HorizontalAlignment
  public var vertical: VerticalAlignment

  public init(horizontal: HorizontalAlignment, vertical: VerticalAlignment) {
    self.horizontal = horizontal
    self.vertical = vertical
  }
}

/// One side of a rectangle.
public enum Edge: Int8, Sendable, CaseIterable {
  case top, leading, bottom, trailing

  /// A set of sides.
  public struct Set: OptionSet, Sendable {
    public static let top: Set = Set(.top)
    public static let leading: Set = Set(.leading)
    public static let bottom: Set = Set(.bottom)
    public static let trailing: Set = Set(.trailing)
    public static let horizontal: Set = [.leading, .trailing]
    public static let vertical: Set = [.top, .bottom]
    public static let all: Set = [.horizontal, .vertical]

    public let rawValue: Int8

    public init(rawValue: Int8) { self.rawValue = rawValue }

    public init(_ edge: Edge) { rawValue = 1 << edge.rawValue }
  }
}

/// The top or the bottom.
public enum VerticalEdge: Sendable {
  case top, bottom

  /// The top, the bottom or both.
  public typealias Set = Edge.Set
}

/// The leading or the trailing side.
public enum HorizontalEdge: Sendable { case leading, trailing }

/// A distance from each side.
public struct EdgeInsets: Equatable, Sendable {
  public var top: CGFloat
  public var leading: CGFloat
  public var bottom: CGFloat
  public var trailing: CGFloat

  public init(top: CGFloat, leading: CGFloat, bottom: CGFloat, trailing: CGFloat) {
    self.top = top
    self.leading = leading
    self.bottom = bottom
    self.trailing = trailing
  }

  public init() { self.init(top: 0, leading: 0, bottom: 0, trailing: 0) }
}

/// A point in a view, as fractions of its width and height.
public struct UnitPoint: Hashable, Sendable {
  public static let zero: Self = .topLeading
  public static let topLeading: Self = Self(x: 0, y: 0)
  public static let top: Self = Self(x: 0.5, y: 0)
  public static let topTrailing: Self = Self(x: 1, y: 0)
  public static let leading: Self = Self(x: 0, y: 0.5)
  public static let center: Self = Self(x: 0.5, y: 0.5)
  public static let trailing: Self = Self(x: 1, y: 0.5)
  public static let bottomLeading: Self = Self(x: 0, y: 1)
  public static let bottom: Self = Self(x: 0.5, y: 1)
  public static let bottomTrailing: Self = Self(x: 1, y: 1)

  public var x: CGFloat
  public var y: CGFloat

  public init(x: CGFloat, y: CGFloat) {
    self.x = x
    self.y = y
  }
}

/// An angle.
public struct Angle: Hashable, Comparable, Sendable {
  public static let zero: Angle = Angle(degrees: 0)

  public var degrees: Double

  public var radians: Double { degrees * .pi / 180 }

  public init(degrees: Double) { self.degrees = degrees }

  public init(radians: Double) { degrees = radians * 180 / .pi }

  public static func < (first: Angle, second: Angle) -> Bool { first.degrees < second.degrees }

  public static func + (first: Angle, second: Angle) -> Angle {
    .degrees(first.degrees + second.degrees)
  }

  public static func - (first: Angle, second: Angle) -> Angle {
    .degrees(first.degrees - second.degrees)
  }

  public static func * (angle: Angle, factor: Double) -> Angle { .degrees(angle.degrees * factor) }

  public static func / (angle: Angle, divisor: Double) -> Angle {
    .degrees(angle.degrees / divisor)
  }

  public static prefix func - (angle: Angle) -> Angle { .degrees(-angle.degrees) }

  public static func degrees(_ degrees: Double) -> Angle { Angle(degrees: degrees) }

  public static func radians(_ radians: Double) -> Angle { Angle(radians: radians) }
}
