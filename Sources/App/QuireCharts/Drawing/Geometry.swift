extension CGFloat {
  /// The range between two positions in either order.
  static func range(_ first: CGFloat, _ second: CGFloat) -> ClosedRange<CGFloat> {
    first <= second ? first...second : second < first ? second...first : 0...0
  }
}

extension CGPoint {
  /// A point at an angle that runs clockwise from the top.
  init(radius: CGFloat, angle: CGFloat, around center: CGPoint = .zero) {
    self.init(x: center.x + sin(angle) * radius, y: center.y - cos(angle) * radius)
  }

  init(_ along: CGFloat, _ across: CGFloat, on axis: Axis) {
    self = axis == .horizontal ? CGPoint(x: along, y: across) : CGPoint(x: across, y: along)
  }

  subscript(axis: Axis) -> CGFloat { axis == .horizontal ? x : y }
}

extension CGSize {
  init(circleOfArea area: CGFloat) {
    let diameter: CGFloat = area > 0 && area.isFinite ? 2 * sqrt(area / .pi) : 0
    self.init(width: diameter, height: diameter)
  }

  subscript(axis: Axis) -> CGFloat { axis == .horizontal ? width : height }
}

extension CGRect {
  init(x: ClosedRange<CGFloat>, y: ClosedRange<CGFloat>) {
    self.init(
      x: x.lowerBound, y: y.lowerBound, width: x.upperBound - x.lowerBound,
      height: y.upperBound - y.lowerBound)
  }

  init(center: CGPoint, size: CGSize) {
    self.init(
      origin: CGPoint(x: center.x - size.width / 2, y: center.y - size.height / 2), size: size)
  }

  init(around points: [CGPoint]) {
    let (xs, ys): ([CGFloat], [CGFloat]) = (points.map { $0.x }, points.map { $0.y })
    self.init(
      x: CGFloat.range(xs.min() ?? 0, xs.max() ?? 0), y: CGFloat.range(ys.min() ?? 0, ys.max() ?? 0)
    )
  }

  var center: CGPoint { CGPoint(x: midX, y: midY) }
}

extension Path {
  init(polygon corners: [CGPoint]) {
    self.init(line: corners)
    closeSubpath()
  }

  init(line points: [CGPoint]) { self.init { $0.addLines(points) } }

  /// A rectangle with a point for each pixel of a rounded corner, where `Path`'s own has 65.
  ///
  /// - Parameter radii: Those of the corners, clockwise from the top right.
  init(bar rect: CGRect, radii: [CGFloat]) {
    var points: [CGPoint] = []
    for (quarter, wanted) in radii.enumerated() {
      let radius: CGFloat = wanted > 0 ? min(wanted, rect.width / 2, rect.height / 2) : 0
      let center: CGPoint = CGPoint(
        x: quarter < 2 ? rect.maxX - radius : rect.minX + radius,
        y: quarter % 3 == 0 ? rect.minY + radius : rect.maxY - radius)
      let steps: Int = radius > 0.5 ? Int(min(16, radius + 1)) : 0
      for step in 0...steps {
        let turn: CGFloat = CGFloat(quarter) + CGFloat(step) / CGFloat(max(1, steps))
        points.append(CGPoint(radius: radius, angle: turn * .pi / 2, around: center))
      }
    }
    self.init(polygon: points)
  }
}
