/// A point on the edge of the area that its series fills.
public struct AreaMark: _SingleMark {
  public typealias Body = Never

  public let _mark: _Mark

  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    stacking: MarkStackingMethod = .standard
  ) {
    _mark = _Mark(kind: .area, x: .at(x), y: .at(y), stacking: stacking)
  }

  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    series: PlottableValue<some Plottable>, stacking: MarkStackingMethod = .standard
  ) {
    _mark = _Mark(kind: .area, x: .at(x), y: .at(y), stacking: stacking, series: series.entry)
  }

  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>
  ) {
    _mark = _Mark(kind: .area, x: .at(x), y: .between(yStart, yEnd))
  }

  public init<Y>(
    x: PlottableValue<some Plottable>, yStart: PlottableValue<Y>, yEnd: PlottableValue<Y>,
    series: PlottableValue<some Plottable>
  ) {
    _mark = _Mark(kind: .area, x: .at(x), y: .between(yStart, yEnd), series: series.entry)
  }

  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: PlottableValue<some Plottable>
  ) {
    _mark = _Mark(kind: .area, x: .between(xStart, xEnd), y: .at(y))
  }

  public init<X>(
    xStart: PlottableValue<X>, xEnd: PlottableValue<X>, y: PlottableValue<some Plottable>,
    series: PlottableValue<some Plottable>
  ) {
    _mark = _Mark(kind: .area, x: .between(xStart, xEnd), y: .at(y), series: series.entry)
  }
}
