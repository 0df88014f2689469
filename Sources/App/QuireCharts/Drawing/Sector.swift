/// The geometry of one slice of a pie or a ring.
struct Sector {
  private let center: CGPoint
  private let angles: (start: CGFloat, end: CGFloat)
  private let outer: CGFloat
  private let hole: CGFloat
  private let gap: CGFloat
  private let cornerRadius: CGFloat

  init?(_ placed: PlacedMark, total: Double, in bounds: CGRect) {
    guard let reach: Reach = placed.y, reach.end > reach.start, let ring = placed.mark.ring else {
      return nil
    }
    let room: CGFloat = min(bounds.width, bounds.height) / 2
    let isWhole: Bool = reach.end - reach.start >= total
    center = bounds.center
    angles = (reach.start / total * 2 * .pi, reach.end / total * 2 * .pi)
    outer = min(room, ring.outer.resolved(in: room) ?? room)
    hole = ring.inner.resolved(in: outer) ?? 0
    gap = isWhole ? 0 : max(0, ring.gap)
    cornerRadius = isWhole ? 0 : max(0, placed.mark.cornerRadius ?? 0)
  }

  /// Where a label goes.
  var middle: CGPoint {
    CGPoint(
      radius: max((hole + outer) / 2, outer * 0.62), angle: (angles.start + angles.end) / 2,
      around: center)
  }

  var path: Path {
    // The sides run parallel to their radii, so they meet before the centre.
    let inner: CGFloat = max(hole, gap / sin(min((angles.end - angles.start) / 2, .pi / 2)), 0.001)
    guard inner < outer else { return Path() }
    var path: Path = Path()
    addArc(radius: outer, from: angles.start, to: angles.end, toward: inner, to: &path)
    addArc(radius: inner, from: angles.end, to: angles.start, toward: outer, to: &path)
    path.closeSubpath()
    return path
  }

  /// Adds one curved side, with a rounded corner at each end that leads to the `other` radius.
  private func addArc(
    radius: CGFloat, from start: CGFloat, to end: CGFloat, toward other: CGFloat,
    to path: inout Path
  ) {
    let sign: CGFloat = end > start ? 1 : -1
    func inset(at radius: CGFloat) -> CGFloat { sign * asin(min(1, gap / radius)) }
    func point(_ radius: CGFloat, _ angle: CGFloat) -> CGPoint {
      CGPoint(radius: radius, angle: angle, around: center)
    }
    let (first, last): (CGFloat, CGFloat) = (start + inset(at: radius), end - inset(at: radius))
    let corner: CGFloat = min(cornerRadius, abs(other - radius) / 2, abs(last - first) * radius / 2)
    let side: CGFloat = radius + (other > radius ? corner : -corner)
    let turn: CGFloat = sign * corner / radius
    path.addLine(to: point(side, start + inset(at: side)))
    if corner > 0 {
      path.addQuadCurve(to: point(radius, first + turn), control: point(radius, first))
    }
    let steps: Int = Int(min(180, 1 + abs(last - first) * 30))
    for step in 0...steps {
      path.addLine(
        to: point(radius, first + turn + (last - first - 2 * turn) * CGFloat(step) / CGFloat(steps))
      )
    }
    if corner > 0 {
      path.addQuadCurve(to: point(side, end - inset(at: side)), control: point(radius, last))
    }
  }
}
