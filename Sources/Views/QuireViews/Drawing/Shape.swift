/// An outline that fills the room it is given.
public protocol Shape: View, Sendable {
  /// The outline in a rectangle.
  nonisolated func path(in rect: CGRect) -> Path
}

/// A shape whose border can be drawn inside it. On Linux every shape's is.
public protocol InsettableShape: Shape {}

/// A shape and what to draw it with.
package struct Figure {
  package let path: (CGRect) -> Path
  package let style: any ShapeStyle
  /// The shape is filled if this is `nil`.
  package let stroke: StrokeStyle?
  package var fill: FillStyle = FillStyle()
}

/// Which parts of a path that crosses itself are inside it.
public struct FillStyle: Equatable, Sendable {
  public var isEOFilled: Bool

  public init(eoFill: Bool = false, antialiased: Bool = true) { isEOFilled = eoFill }
}

/// How the ends of a line look.
public enum CGLineCap: Sendable { case butt, round, square }

/// How the corners of a line look.
public enum CGLineJoin: Sendable { case miter, round, bevel }

/// How a line is drawn.
public struct StrokeStyle: Equatable, Sendable {
  public var lineWidth: CGFloat
  public var lineCap: CGLineCap
  public var lineJoin: CGLineJoin
  public var dash: [CGFloat]
  public var dashPhase: CGFloat = 0
  public var miterLimit: CGFloat = 10

  public init(
    lineWidth: CGFloat = 1, lineCap: CGLineCap = .butt, lineJoin: CGLineJoin = .miter,
    dash: [CGFloat] = []
  ) {
    self.lineWidth = lineWidth
    self.lineCap = lineCap
    self.lineJoin = lineJoin
    self.dash = dash
  }

  @_disfavoredOverload
  public init(
    lineWidth: CGFloat = 1, lineCap: CGLineCap = .butt, lineJoin: CGLineJoin = .miter,
    miterLimit: CGFloat = 10,
    dash: [CGFloat] = [], dashPhase: CGFloat = 0
  ) {
    self.init(lineWidth: lineWidth, lineCap: lineCap, lineJoin: lineJoin, dash: dash)
    (self.miterLimit, self.dashPhase) = (miterLimit, dashPhase)
  }
}

/// A shape that is painted once or more.
public struct _PaintedShape: View {
  fileprivate let figures: [Figure]

  public var body: some View {
    ZStack { ForEach(0..<figures.count) { ElementView(.shape(figures[$0])) } }
  }

  /// Paints the outline that `stroke` without a style gave, or else the inside.
  public func fill(_ content: some ShapeStyle) -> _PaintedShape {
    let outline: StrokeStyle? = figures[0].style is ForegroundStyle ? figures[0].stroke : nil
    return _PaintedShape(
      figures: (outline == nil ? figures : []) + [
        Figure(path: figures[0].path, style: content, stroke: outline)
      ])
  }

  public func strokeBorder(_ content: some ShapeStyle, style: StrokeStyle) -> _PaintedShape {
    stroke(content, style: style)
  }

  public func stroke(_ content: some ShapeStyle, style: StrokeStyle) -> _PaintedShape {
    _PaintedShape(figures: figures + [Figure(path: figures[0].path, style: content, stroke: style)])
  }

  public func stroke(_ content: some ShapeStyle, lineWidth: CGFloat = 1) -> _PaintedShape {
    stroke(content, style: StrokeStyle(lineWidth: lineWidth))
  }

  public func strokeBorder(_ content: some ShapeStyle, lineWidth: CGFloat = 1) -> _PaintedShape {
    stroke(content, lineWidth: lineWidth)
  }
}

extension Shape {
  public var body: _PaintedShape { fill() }

  public func fill(_ content: some ShapeStyle = ForegroundStyle()) -> _PaintedShape {
    _PaintedShape(figures: [Figure(path: path, style: content, stroke: nil)])
  }

  public func fill(_ content: some ShapeStyle = ForegroundStyle(), style: FillStyle)
    -> _PaintedShape
  {
    _PaintedShape(figures: [Figure(path: path, style: content, stroke: nil, fill: style)])
  }

  public func stroke(_ content: some ShapeStyle, lineWidth: CGFloat = 1, antialiased: Bool)
    -> _PaintedShape
  {
    stroke(content, lineWidth: lineWidth)
  }

  public func strokeBorder(
    _ content: some ShapeStyle = ForegroundStyle(), lineWidth: CGFloat = 1, antialiased: Bool
  ) -> _PaintedShape {
    stroke(content, lineWidth: lineWidth)
  }

  /// Draws the outline, just inside the shape's frame.
  public func stroke(_ content: some ShapeStyle = ForegroundStyle(), style: StrokeStyle)
    -> _PaintedShape
  {
    _PaintedShape(figures: [Figure(path: path, style: content, stroke: style)])
  }

  public func stroke(_ content: some ShapeStyle = ForegroundStyle(), lineWidth: CGFloat = 1)
    -> _PaintedShape
  {
    stroke(content, style: StrokeStyle(lineWidth: lineWidth))
  }

  public func strokeBorder(_ content: some ShapeStyle = ForegroundStyle(), style: StrokeStyle)
    -> _PaintedShape
  {
    stroke(content, style: style)
  }

  public func strokeBorder(_ content: some ShapeStyle = ForegroundStyle(), lineWidth: CGFloat = 1)
    -> _PaintedShape
  {
    stroke(content, lineWidth: lineWidth)
  }

  public func trim(from start: CGFloat = 0, to end: CGFloat = 1) -> some Shape {
    AnyShape { path(in: $0).trimmedPath(from: start, to: end) }
  }

  public func rotation(_ angle: Angle, anchor: UnitPoint = .center) -> some InsettableShape {
    transformed(around: anchor, by: CGAffineTransform(rotationAngle: angle.radians))
  }

  public func scale(x: CGFloat = 1, y: CGFloat = 1, anchor: UnitPoint = .center)
    -> some InsettableShape
  {
    transformed(around: anchor, by: CGAffineTransform(scaleX: x, y: y))
  }

  public func scale(_ scale: CGFloat, anchor: UnitPoint = .center) -> some InsettableShape {
    self.scale(x: scale, y: scale, anchor: anchor)
  }

  public func transform(_ transform: CGAffineTransform) -> some InsettableShape {
    transformed(around: .zero, by: transform)
  }

  public func size(width: CGFloat, height: CGFloat) -> some InsettableShape {
    AnyShape { path(in: CGRect(origin: $0.origin, size: CGSize(width: width, height: height))) }
  }

  private func transformed(around anchor: UnitPoint, by transform: CGAffineTransform) -> AnyShape {
    AnyShape { frame in
      let (x, y): (CGFloat, CGFloat) = (
        frame.minX + anchor.x * frame.width, frame.minY + anchor.y * frame.height
      )
      return path(in: frame).offsetBy(dx: -x, dy: -y).applying(transform).offsetBy(dx: x, dy: y)
    }
  }

  public func inset(by amount: CGFloat) -> some InsettableShape {
    AnyShape { path(in: $0.insetBy(dx: amount, dy: amount)) }
  }
}

/// A shape of any type.
public struct AnyShape: InsettableShape {
  private let outline: @Sendable (CGRect) -> Path

  public init(_ shape: some Shape) { outline = { shape.path(in: $0) } }

  init(outline: @escaping @Sendable (CGRect) -> Path) { self.outline = outline }

  public nonisolated func path(in rect: CGRect) -> Path { outline(rect) }
}
