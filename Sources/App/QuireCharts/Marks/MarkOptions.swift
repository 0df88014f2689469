/// The width, height or radius of a mark.
public struct MarkDimension: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, Sendable {
  public static let automatic: Self = Self { _ in nil }

  private let length: @Sendable (_ room: CGFloat) -> CGFloat?

  private init(length: @escaping @Sendable (CGFloat) -> CGFloat?) { self.length = length }

  public init(floatLiteral value: Double) { self = .fixed(value) }

  public init(integerLiteral value: Int) { self = .fixed(CGFloat(value)) }

  public static func fixed(_ value: CGFloat) -> Self { Self { _ in value } }

  public static func ratio(_ value: CGFloat) -> Self { Self { $0 * value } }

  public static func inset(_ value: CGFloat) -> Self { Self { $0 - 2 * value } }

  /// The length, unless it is left to the chart.
  func resolved(in room: CGFloat) -> CGFloat? {
    length(room).flatMap { $0.isFinite ? max(0, $0) : nil }
  }
}

/// How bars and areas at the same place are piled up.
public enum MarkStackingMethod: Sendable { case standard, normalized, center, unstacked }

/// The way a line goes from one point to the next.
public struct InterpolationMethod: Sendable {
  enum Curve {
    case linear, monotone
    case cardinal(tension: CGFloat)
    case step(at: CGFloat)
  }

  public static let linear: Self = Self(curve: .linear)
  public static let monotone: Self = Self(curve: .monotone)
  public static let cardinal: Self = .cardinal(tension: 0)
  public static let catmullRom: Self = .cardinal
  public static let stepStart: Self = Self(curve: .step(at: 0))
  public static let stepCenter: Self = Self(curve: .step(at: 0.5))
  public static let stepEnd: Self = Self(curve: .step(at: 1))

  let curve: Curve

  public static func cardinal(tension: CGFloat) -> Self { Self(curve: .cardinal(tension: tension)) }
}

/// The side of a mark or a chart on which an annotation, a title or a legend goes.
public enum AnnotationPosition: Sendable {
  case automatic, overlay, top, bottom, leading, trailing
  case topLeading, topTrailing, bottomLeading, bottomTrailing

  /// The side along an axis: -1 before, 1 after, and 0 neither.
  func side(along axis: Axis) -> CGFloat {
    let (before, after): ([Self], [Self]) =
      axis == .horizontal
      ? ([.leading, .topLeading, .bottomLeading], [.trailing, .topTrailing, .bottomTrailing])
      : ([.top, .topLeading, .topTrailing], [.bottom, .bottomLeading, .bottomTrailing])
    return before.contains(self) ? -1 : after.contains(self) ? 1 : 0
  }
}

/// What an annotation is told about its mark.
public struct AnnotationContext: Sendable {
  public let targetSize: CGSize
}

/// Whether an annotation is moved to stay inside the plot area.
public struct AnnotationOverflowResolution: Sendable {
  /// The area to stay inside. Each means the plot area.
  public enum Boundary: Sendable { case automatic, chart, plot }

  /// What to do in one direction.
  public struct Strategy: Sendable {
    public static let automatic: Self = Self(fits: false)
    public static let disabled: Self = Self(fits: false)
    public static let fit: Self = Self(fits: true)

    let fits: Bool

    public static func fit(to boundary: Boundary) -> Self { .fit }
  }

  public static let automatic: Self = Self()

  let x: Strategy
  let y: Strategy

  public init(x: Strategy = .automatic, y: Strategy = .automatic) { (self.x, self.y) = (x, y) }
}
