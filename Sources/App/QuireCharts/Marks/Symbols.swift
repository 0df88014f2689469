/// A shape that can mark a point.
public protocol ChartSymbolShape: Shape {}

extension Circle: ChartSymbolShape {}

/// The standard symbols.
public struct BasicChartSymbolShape: ChartSymbolShape {
  /// In the order in which series get them.
  static let all: [Self] = [.circle, .square, .triangle, .diamond, .pentagon, .plus, .cross]

  /// The corners, around the origin and about 1 away from it.
  private let corners: [CGPoint]

  /// A regular polygon, with its first corner `turn` of a circle from the top.
  fileprivate nonisolated init(sides: Int, radius: CGFloat, turn: CGFloat = 0) {
    corners = (0..<sides).map {
      CGPoint(radius: radius, angle: (CGFloat($0) / CGFloat(sides) + turn) * 2 * .pi)
    }
  }

  fileprivate nonisolated init(arms: Int, turn: CGFloat = 0) {
    corners = (0..<arms).flatMap { arm in
      let angle: CGFloat = (CGFloat(arm) / CGFloat(arms) + turn) * 2 * .pi
      let half: CGFloat = .pi / CGFloat(arms)
      return [
        CGPoint(radius: 1.3, angle: angle - half / 3),
        CGPoint(radius: 1.3, angle: angle + half / 3),
        CGPoint(radius: 0.48, angle: angle + half),
      ]
    }
  }

  public nonisolated func path(in rect: CGRect) -> Path {
    let (center, size): (CGPoint, CGSize) = (CGPoint(x: rect.midX, y: rect.midY), rect.size)
    return Path(
      polygon: corners.map {
        CGPoint(x: center.x + $0.x * size.width / 2, y: center.y + $0.y * size.height / 2)
      })
  }
}

extension ChartSymbolShape where Self == BasicChartSymbolShape {
  public static var circle: Self { Self(sides: 24, radius: 1) }
  public static var square: Self { Self(sides: 4, radius: 1.25, turn: 1 / 8) }
  public static var triangle: Self { Self(sides: 3, radius: 1.35) }
  public static var diamond: Self { Self(sides: 4, radius: 1.25) }
  public static var pentagon: Self { Self(sides: 5, radius: 1.15) }
  public static var plus: Self { Self(arms: 4) }
  public static var cross: Self { Self(arms: 4, turn: 1 / 8) }
  public static var asterisk: Self { Self(arms: 6) }
}

extension ChartSymbolShape {
  /// The symbol's outline alone.
  public func strokeBorder(lineWidth: CGFloat = 1) -> some ChartSymbolShape {
    HollowSymbol(shape: self, lineWidth: lineWidth)
  }
}

private struct HollowSymbol<Base: Shape>: ChartSymbolShape {
  let shape: Base
  let lineWidth: CGFloat

  nonisolated func path(in rect: CGRect) -> Path {
    var path: Path = shape.path(in: rect)
    let inset: CGFloat = min(lineWidth, rect.width / 2, rect.height / 2)
    // An outline that runs the other way cuts a hole.
    for line in shape.path(in: rect.insetBy(dx: inset, dy: inset)).lines {
      path.addPath(Path(polygon: line.points.reversed()))
    }
    return path
  }
}
