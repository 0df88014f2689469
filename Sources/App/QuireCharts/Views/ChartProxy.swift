/// Converts between a chart's values and positions in its plot area.
public struct ChartProxy {
  let x: Projection
  let y: Projection
  let total: Double

  public var plotSize: CGSize { CGSize(width: x.length, height: y.length) }

  public var plotAreaSize: CGSize { plotSize }

  public var plotFrame: Anchor<CGRect>? { plotAreaFrame }

  public var plotContainerFrame: Anchor<CGRect>? { plotAreaFrame }

  public var plotAreaFrame: Anchor<CGRect> { Anchor(bounds) }

  var bounds: CGRect { CGRect(origin: .zero, size: plotSize) }

  subscript(axis: Axis) -> Projection { axis == .horizontal ? x : y }

  public func position(forX value: some Plottable) -> CGFloat? { x.position(of: value) }

  public func position(forY value: some Plottable) -> CGFloat? { y.position(of: value) }

  public func position(for point: (x: some Plottable, y: some Plottable)) -> CGPoint? {
    position(forX: point.x).flatMap { x in position(forY: point.y).map { CGPoint(x: x, y: $0) } }
  }

  public func positionRange(forX value: some Plottable) -> ClosedRange<CGFloat>? {
    x.range(of: value)
  }

  public func positionRange(forY value: some Plottable) -> ClosedRange<CGFloat>? {
    y.range(of: value)
  }

  public func value<Value: Plottable>(atX position: CGFloat, as: Value.Type = Value.self) -> Value?
  {
    x.value(at: position)
  }

  public func value<Value: Plottable>(atY position: CGFloat, as: Value.Type = Value.self) -> Value?
  {
    y.value(at: position)
  }

  public func value<X: Plottable, Y: Plottable>(at point: CGPoint, as: (X, Y).Type = (X, Y).self)
    -> (X, Y)?
  {
    guard let x: X = value(atX: point.x), let y: Y = value(atY: point.y) else { return nil }
    return (x, y)
  }

  /// The angle of a point around the middle of the plot area, clockwise from the top.
  public func angle(at point: CGPoint) -> Angle {
    let angle: Double = atan2(point.x - bounds.midX, bounds.midY - point.y)
    return .radians(angle < 0 ? angle + 2 * .pi : angle)
  }

  /// The running total of the sectors' values at an angle.
  public func value<Value: Plottable>(atAngle angle: Angle, as: Value.Type = Value.self) -> Value? {
    Value(datum: .number(angle.degrees / 360 * total))
  }
}

extension Projection {
  fileprivate func position(of value: some Plottable) -> CGFloat? {
    scale.reach(of: value.datum).map { position(of: $0.tip) }
  }

  fileprivate func range(of value: some Plottable) -> ClosedRange<CGFloat>? {
    scale.reach(of: value.datum).map { CGFloat.range(position(of: $0.start), position(of: $0.end)) }
  }

  fileprivate func value<Value: Plottable>(at position: CGFloat) -> Value? {
    scale.datum(at: place(at: position)).flatMap(Value.init(datum:))
  }
}
