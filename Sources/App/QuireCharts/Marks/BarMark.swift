/// A bar. Bars at the same place are stacked, unless `position(by:)` sets them side by side.
public struct BarMark: _SingleMark {
  public typealias Body = Never

  public let _mark: _Mark

  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    width: MarkDimension = .automatic, height: MarkDimension = .automatic,
    stacking: MarkStackingMethod = .standard
  ) {
    _mark = _Mark(kind: .bar, x: .at(x, size: width), y: .at(y, size: height), stacking: stacking)
  }

  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: PlottableValue<some Plottable>,
    height: MarkDimension = .automatic
  ) {
    _mark = _Mark(kind: .bar, x: .between(xStart, xEnd), y: .at(y, size: height))
  }

  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>,
    width: MarkDimension = .automatic
  ) {
    _mark = _Mark(kind: .bar, x: .at(x, size: width), y: .between(yStart, yEnd))
  }

  public init(
    x: PlottableValue<some Plottable>, yStart: CGFloat? = nil, yEnd: CGFloat? = nil,
    width: MarkDimension = .automatic, stacking: MarkStackingMethod = .standard
  ) {
    _mark = _Mark(
      kind: .bar, x: .at(x, size: width), y: MarkSpan(fixed: (yStart, yEnd)), stacking: stacking)
  }

  public init(
    xStart: CGFloat? = nil, xEnd: CGFloat? = nil, y: PlottableValue<some Plottable>,
    height: MarkDimension = .automatic, stacking: MarkStackingMethod = .standard
  ) {
    _mark = _Mark(
      kind: .bar, x: MarkSpan(fixed: (xStart, xEnd)), y: .at(y, size: height), stacking: stacking)
  }

  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, yStart: CGFloat? = nil, yEnd: CGFloat? = nil
  ) {
    _mark = _Mark(kind: .bar, x: .between(xStart, xEnd), y: MarkSpan(fixed: (yStart, yEnd)))
  }

  public init<Y>(
    xStart: CGFloat? = nil, xEnd: CGFloat? = nil, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>
  ) {
    _mark = _Mark(kind: .bar, x: MarkSpan(fixed: (xStart, xEnd)), y: .between(yStart, yEnd))
  }
}
