extension InterpolationMethod {
  /// The corners of a line through `points`, which run along `axis`.
  func line(through points: [CGPoint], along axis: Axis) -> [CGPoint] {
    guard axis == .horizontal else {
      return line(through: points.map(\.transposed), along: .horizontal).map(\.transposed)
    }
    guard points.count > 1 else { return points }
    switch curve {
    case .linear:
      return points
    case .step(let fraction):
      return [points[0]]
        + zip(points, points.dropFirst()).flatMap { from, to in
          let x: CGFloat = from.x + (to.x - from.x) * fraction
          return [CGPoint(x: x, y: from.y), CGPoint(x: x, y: to.y), to]
        }
    case .cardinal(let tension):
      return spline(through: points) { before, here, after, width in
        // Scaled to the piece's own width, so that uneven spacing makes no loops.
        let span: CGFloat = abs(here.x - before.x) + abs(after.x - here.x)
        let share: CGFloat = (1 - tension) * (span > 0 ? abs(width) / span : 0.5)
        return CGPoint(x: (after.x - before.x) * share, y: (after.y - before.y) * share)
      }
    case .monotone:
      return spline(through: points) { before, here, after, width in
        let slopes: [CGFloat] = [(before, here), (here, after)].map {
          ($1.y - $0.y) / ($1.x - $0.x)
        }.filter(\.isFinite)
        guard let first: CGFloat = slopes.first, let last: CGFloat = slopes.last, first * last > 0
        else {
          return CGPoint(x: width, y: 0)
        }
        // The harmonic mean of the slopes never overshoots.
        return CGPoint(x: width, y: width * 2 * first * last / (first + last))
      }
    }
  }

  /// Cubic pieces, given the tangent at a point between two others for a piece of some width.
  private func spline(
    through points: [CGPoint], tangent: (CGPoint, CGPoint, CGPoint, _ width: CGFloat) -> CGPoint
  ) -> [CGPoint] {
    var line: [CGPoint] = [points[0]]
    for index in 1..<points.count {
      let (from, to): (CGPoint, CGPoint) = (points[index - 1], points[index])
      let leaving: CGPoint = tangent(points[max(0, index - 2)], from, to, to.x - from.x)
      let arriving: CGPoint = tangent(
        from, to, points[min(index + 1, points.count - 1)], to.x - from.x)
      let steps: Int = Int(min(32, max(1, abs(to.x - from.x) / 2)))
      for step in 1...steps {
        let time: CGFloat = CGFloat(step) / CGFloat(steps)
        let blend: CGFloat = time * time * (3 - 2 * time)
        let early: CGFloat = time * (1 - time) * (1 - time)
        let late: CGFloat = time * time * (time - 1)
        func coordinate(_ axis: Axis) -> CGFloat {
          from[axis] + (to[axis] - from[axis]) * blend + leaving[axis] * early + arriving[axis]
            * late
        }
        line.append(CGPoint(x: coordinate(.horizontal), y: coordinate(.vertical)))
      }
    }
    return line
  }
}

extension CGPoint {
  fileprivate var transposed: CGPoint { CGPoint(x: y, y: x) }
}
