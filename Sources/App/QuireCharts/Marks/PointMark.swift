/// A symbol at a point.
public struct PointMark: _SingleMark {
  public typealias Body = Never

  public let _mark: _Mark

  public init(x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>) {
    _mark = _Mark(kind: .point, x: .at(x), y: .at(y))
  }

  public init(x: PlottableValue<some Plottable>, y: CGFloat? = nil) {
    _mark = _Mark(kind: .point, x: .at(x), y: MarkSpan(fixed: (y, y)))
  }

  public init(x: CGFloat? = nil, y: PlottableValue<some Plottable>) {
    _mark = _Mark(kind: .point, x: MarkSpan(fixed: (x, x)), y: .at(y))
  }
}
