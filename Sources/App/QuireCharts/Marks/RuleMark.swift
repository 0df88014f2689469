/// A straight line across the chart, or between two values.
public struct RuleMark: _SingleMark {
  public typealias Body = Never

  public let _mark: _Mark

  public init(xStart: CGFloat? = nil, xEnd: CGFloat? = nil, y: PlottableValue<some Plottable>) {
    _mark = _Mark(kind: .rule, x: MarkSpan(fixed: (xStart, xEnd)), y: .at(y))
  }

  public init(x: PlottableValue<some Plottable>, yStart: CGFloat? = nil, yEnd: CGFloat? = nil) {
    _mark = _Mark(kind: .rule, x: .at(x), y: MarkSpan(fixed: (yStart, yEnd)))
  }

  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: PlottableValue<some Plottable>
  ) {
    _mark = _Mark(kind: .rule, x: .between(xStart, xEnd), y: .at(y))
  }

  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>
  ) {
    _mark = _Mark(kind: .rule, x: .at(x), y: .between(yStart, yEnd))
  }

  public init<X>(xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: CGFloat? = nil) {
    _mark = _Mark(kind: .rule, x: .between(xStart, xEnd), y: MarkSpan(fixed: (y, y)))
  }

  public init<Y>(x: CGFloat? = nil, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>) {
    _mark = _Mark(kind: .rule, x: MarkSpan(fixed: (x, x)), y: .between(yStart, yEnd))
  }
}
