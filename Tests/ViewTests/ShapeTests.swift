import QuireViews
import SwiftUI
import Testing

@MainActor struct ShapeTests {
  private func point(_ x: CGFloat, _ y: CGFloat) -> CGPoint { CGPoint(x: x, y: y) }

  /// The points of a path, to the nearest hundredth.
  private func points(of path: Path) -> [CGPoint] {
    path.lines.flatMap(\.points).map {
      point(($0.x * 100).rounded() / 100, ($0.y * 100).rounded() / 100)
    }
  }

  /// The left, top, right and bottom of what a shape draws in `CGRect.sample`.
  private func bounds(of shape: any Shape) -> [CGFloat?] {
    let all = element(of: shape).outlines.flatMap(points)
    return [all.map(\.x).min(), all.map(\.y).min(), all.map(\.x).max(), all.map(\.y).max()]
  }

  /// How far from each corner the top and the bottom side start: clockwise from the top left.
  private func radii(of shape: any Shape) -> [CGFloat] {
    let all = points(of: shape.path(in: .sample))
    let top = all.filter { $0.y == 0 }.map(\.x)
    let bottom = all.filter { $0.y == 40 }.map(\.x)
    let ends = [top.min(), top.max(), bottom.max(), bottom.min()].compactMap { $0 }
    return ends.map { min($0, 100 - $0).rounded(.up) }
  }

  @Test func standardShapesFillTheirFrame() {
    let whole: [CGFloat?] = [0, 0, 100, 40]
    for shape in [Rectangle(), Capsule(), Ellipse.ellipse, RoundedRectangle(cornerRadius: 5)]
      as [any Shape]
    {
      #expect(bounds(of: shape) == whole)
    }
    #expect(bounds(of: Path { $0.addRect(.sample) }) == whole)
    #expect(bounds(of: Path { $0.addEllipse(in: .sample) }) == whole)
    #expect(bounds(of: Circle()) == [30, 0, 70, 40])
    #expect(bounds(of: AnyShape(Circle())) == [30, 0, 70, 40])
    let inset: any InsettableShape = Rectangle().inset(by: 5)
    #expect(bounds(of: inset) == [5, 5, 95, 35])
  }

  @Test func cornersAreRoundedAsFarAsTheyFit() {
    #expect(radii(of: Rectangle()) == [0, 0, 0, 0])
    #expect(
      radii(of: RoundedRectangle(cornerRadius: 5, style: RoundedCornerStyle.circular)) == [
        5, 5, 5, 5,
      ])
    #expect(radii(of: RoundedRectangle(cornerSize: CGSize(width: 6, height: 6))) == [6, 6, 6, 6])
    #expect(radii(of: RoundedRectangle(cornerRadius: 500)) == [20, 20, 20, 20])
    #expect(radii(of: Capsule()) == [20, 20, 20, 20])
    let uneven = UnevenRoundedRectangle.rect(
      topLeadingRadius: 1, bottomLeadingRadius: 4, bottomTrailingRadius: 3, topTrailingRadius: 2)
    #expect(radii(of: uneven) == [1, 2, 3, 4])
  }

  @Test func ellipseKeepsToItsEquation() {
    let all = points(of: Ellipse().path(in: .sample))
    let distances = all.map { hypot(($0.x - 50) / 50, ($0.y - 20) / 20) }
    #expect(all.count > 50)
    #expect(distances.allSatisfy { abs($0 - 1) < 0.001 })
  }

  @Test func pathJoinsPointsUntilItMovesOrCloses() {
    var path = Path {
      $0.move(to: point(0, 0))
      $0.addLine(to: point(4, 0))
      $0.closeSubpath()
      $0.addLines([point(1, 1), point(2, 2)])
    }
    #expect(path.currentPoint == point(2, 2))
    path.addPath(Path(CGRect.sample))
    #expect(path.lines.map(\.points.count) == [2, 2, 4])
    #expect(path.lines.map(\.isClosed) == [true, false, true])
    #expect(Path().currentPoint == nil)
    check(path, \.outlines, [path])
  }

  @Test func curvesPassThroughTheirMidpoints() {
    var (quadratic, cubic) = (Path(), Path())
    quadratic.move(to: .zero)
    quadratic.addQuadCurve(to: point(8, 0), control: point(4, 8))
    cubic.move(to: .zero)
    cubic.addCurve(to: point(8, 0), control1: point(0, 8), control2: point(8, 8))
    #expect(points(of: quadratic).contains(point(4, 4)))
    #expect(points(of: cubic).contains(point(4, 6)))
    #expect([quadratic.currentPoint, cubic.currentPoint] == [point(8, 0), point(8, 0)])
  }

  @Test(arguments: [false, true]) func arcGoesTheWayThatItIsTold(clockwise: Bool) {
    var path = Path()
    path.addArc(
      center: .zero, radius: 10, startAngle: .zero, endAngle: .degrees(180), clockwise: clockwise)
    let all = points(of: path)
    #expect([all.first, all.last] == [point(10, 0), point(-10, 0)])
    #expect(all.contains(point(0, 10)) != clockwise)
    #expect(all.contains(point(0, -10)) == clockwise)
  }

  @Test func trimmingKeepsAFractionOfTheLength() {
    let corner = Path { $0.addLines([point(0, 0), point(10, 0), point(10, 30)]) }
    let trimmed = corner.trimmedPath(from: 0.125, to: 0.5)
    #expect(points(of: trimmed) == [point(5, 0), point(10, 0), point(10, 10)])
    #expect(corner.trimmedPath(from: 0.5, to: 0.5).lines.isEmpty)
    #expect(bounds(of: Circle().trim(to: 0.25)) == [50, 20, 70, 40])
  }

  @Test func shapesAreFilledOrStroked() {
    let dashed = StrokeStyle(
      lineWidth: 2, lineCap: CGLineCap.round, lineJoin: CGLineJoin.bevel, dash: [1, 2])
    check(Circle(), \.strokes, [nil])
    check(Circle().stroke(), \.strokes, [StrokeStyle()])
    check(Circle().stroke(style: dashed), \.strokes, [dashed])
    check(Circle().strokeBorder(style: dashed), \.strokes, [dashed])
    check(Circle().strokeBorder(lineWidth: 4), \.strokes, [StrokeStyle(lineWidth: 4)])
    check(Circle().foregroundStyle(Color.pureRed), \.fills, ["FF0000"])
    check(Circle().fill(Color.pureBlue).foregroundStyle(Color.pureRed), \.fills, ["0000FF"])
  }

  @Test func strokeGoesOverTheFill() {
    let view = Circle().fill(Color.pureRed).strokeBorder(Color.pureBlue, lineWidth: 2)
    check(view, \.fills, ["FF0000", "0000FF"])
    check(view, \.strokes, [nil, StrokeStyle(lineWidth: 2)])
    check(view, \.outlines, Array(repeating: Circle().path(in: .sample), count: 2))
  }

  @Test func appsOwnShapeIsGivenItsFrame() {
    struct Diagonal: Shape {
      func path(in rect: CGRect) -> Path {
        Path { $0.addLines([rect.origin, CGPoint(x: rect.midX, y: rect.maxY)]) }
      }
    }
    #expect(bounds(of: Diagonal()) == [0, 0, 50, 40])
  }
}
