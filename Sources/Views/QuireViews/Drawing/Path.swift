/// An outline. Curves are kept as short straight lines.
public struct Path: Equatable, Sendable {
  /// Points joined in order.
  package struct Line: Equatable, Sendable {
    package var points: [CGPoint]
    package var isClosed: Bool = false
  }

  private static let stepsInCurve: Int = 32

  package private(set) var lines: [Line] = []

  public init() {}

  public init(_ draw: (inout Path) -> Void) { draw(&self) }

  public init(_ rect: CGRect) { addRect(rect) }

  public init(ellipseIn rect: CGRect) { addEllipse(in: rect) }

  /// Starts in the middle of the trailing side and runs clockwise, which matters for trimming.
  public init(
    roundedRect rect: CGRect, cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous
  ) {
    self.init(rect, radii: Array(repeating: cornerRadius, count: 4))
  }

  public init(roundedRect rect: CGRect, cornerSize: CGSize, style: RoundedCornerStyle = .continuous)
  {
    addRoundedRect(in: rect, cornerSize: cornerSize)
  }

  /// - Parameter radii: Those of the corners, clockwise from the bottom right.
  package init(_ rect: CGRect, radii: [CGFloat]) {
    move(to: CGPoint(x: rect.maxX, y: rect.midY))
    for (quarter, wanted) in radii.enumerated() {
      let radius: CGFloat = max(0, min(wanted, rect.width / 2, rect.height / 2))
      let corner: CGPoint = rect.insetBy(dx: radius, dy: radius).corners[quarter]
      addArc(
        center: corner, radius: radius, startAngle: .degrees(Double(quarter) * 90),
        endAngle: .degrees(Double(quarter + 1) * 90), clockwise: false)
    }
    closeSubpath()
  }

  public var currentPoint: CGPoint? { lines.last?.points.last }

  public mutating func move(to point: CGPoint) { lines.append(Line(points: [point])) }

  public mutating func addLine(to point: CGPoint) {
    guard let last: Line = lines.last else { return move(to: point) }
    if last.isClosed { move(to: last.points.first ?? point) }
    lines[lines.count - 1].points.append(point)
  }

  public mutating func addLines(_ points: [CGPoint]) { lines.append(Line(points: points)) }

  public mutating func closeSubpath() {
    if !lines.isEmpty { lines[lines.count - 1].isClosed = true }
  }

  public mutating func addPath(_ path: Path) { lines += path.lines }

  public mutating func addRect(_ rect: CGRect) {
    lines.append(
      Line(points: Array(rect.corners.suffix(2) + rect.corners.prefix(2)), isClosed: true))
  }

  public mutating func addEllipse(in rect: CGRect) {
    lines.append(Line(points: []))
    addCurve(steps: 4 * Self.stepsInCurve) {
      CGPoint(
        x: rect.midX + cos($0 * 2 * .pi) * rect.width / 2,
        y: rect.midY + sin($0 * 2 * .pi) * rect.height / 2)
    }
    closeSubpath()
  }

  public mutating func addArc(
    center: CGPoint, radius: CGFloat, startAngle: Angle, endAngle: Angle, clockwise: Bool
  ) {
    var sweep: Double = endAngle.radians - startAngle.radians
    if clockwise ? sweep > 0 : sweep < 0 {
      sweep = abs(sweep) >= 2 * .pi ? -sweep : sweep + (clockwise ? -2 * .pi : 2 * .pi)
    }
    if lines.last?.isClosed == true { lines.append(Line(points: [])) }
    addCurve(steps: 2 * Self.stepsInCurve) {
      let angle: CGFloat = startAngle.radians + sweep * $0
      return CGPoint(x: center.x + cos(angle) * radius, y: center.y + sin(angle) * radius)
    }
  }

  public mutating func addRelativeArc(
    center: CGPoint, radius: CGFloat, startAngle: Angle, delta: Angle
  ) {
    addArc(
      center: center, radius: radius, startAngle: startAngle, endAngle: startAngle + delta,
      clockwise: delta < .zero)
  }

  public mutating func addQuadCurve(to end: CGPoint, control: CGPoint) {
    addBezier([currentPoint ?? control, control, end])
  }

  public mutating func addCurve(to end: CGPoint, control1: CGPoint, control2: CGPoint) {
    addBezier([currentPoint ?? control1, control1, control2, end])
  }

  public mutating func addRoundedRect(
    in rect: CGRect, cornerSize: CGSize, style: RoundedCornerStyle = .continuous
  ) {
    addPath(Path(roundedRect: rect, cornerRadius: min(cornerSize.width, cornerSize.height)))
  }

  public var isEmpty: Bool { lines.isEmpty }

  public func applying(_ transform: CGAffineTransform) -> Path {
    var copy: Path = self
    copy.lines = lines.map {
      Line(points: $0.points.map { $0.applying(transform) }, isClosed: $0.isClosed)
    }
    return copy
  }

  public func offsetBy(dx: CGFloat, dy: CGFloat) -> Path {
    applying(CGAffineTransform(translationX: dx, y: dy))
  }

  /// The part between two fractions of the length.
  public func trimmedPath(from start: CGFloat, to end: CGFloat) -> Path {
    let segments: [(CGPoint, CGPoint)] = lines.flatMap {
      zip($0.points, $0.points.dropFirst() + $0.points.prefix($0.isClosed ? 1 : 0))
    }
    let total: CGFloat = segments.reduce(0) { $0 + $1.0.distance(to: $1.1) }
    var trimmed: Path = Path()
    var covered: CGFloat = 0
    for (from, to) in segments where from != to {
      let length: CGFloat = from.distance(to: to)
      let first: CGFloat = max(0, (start * total - covered) / length)
      let last: CGFloat = min(1, (end * total - covered) / length)
      covered += length
      guard first < last else { continue }
      if trimmed.currentPoint != from { trimmed.move(to: from.moved(toward: to, by: first)) }
      trimmed.addLine(to: last == 1 ? to : from.moved(toward: to, by: last))
    }
    return trimmed
  }

  private mutating func addBezier(_ controls: [CGPoint]) {
    addCurve(steps: Self.stepsInCurve) { fraction in
      var points: [CGPoint] = controls
      while points.count > 1 {
        points = zip(points, points.dropFirst()).map { $0.moved(toward: $1, by: fraction) }
      }
      return points[0]
    }
  }

  private mutating func addCurve(steps: Int, point: (CGFloat) -> CGPoint) {
    for step in 0...steps { addLine(to: point(CGFloat(step) / CGFloat(steps))) }
  }
}

extension Path: Shape {
  public nonisolated func path(in rect: CGRect) -> Path { self }
}

extension CGRect {
  /// Clockwise from the bottom right.
  fileprivate var corners: [CGPoint] {
    [(maxX, maxY), (minX, maxY), (minX, minY), (maxX, minY)].map { CGPoint(x: $0, y: $1) }
  }
}

extension CGPoint {
  fileprivate func distance(to other: CGPoint) -> CGFloat { hypot(other.x - x, other.y - y) }

  fileprivate func moved(toward other: CGPoint, by fraction: CGFloat) -> CGPoint {
    CGPoint(x: x + (other.x - x) * fraction, y: y + (other.y - y) * fraction)
  }
}
