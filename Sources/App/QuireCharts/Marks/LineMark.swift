/// A point on the line through its series.
public struct LineMark: _SingleMark {
  public typealias Body = Never

  public let _mark: _Mark

  public init(x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>) {
    _mark = _Mark(kind: .line, x: .at(x), y: .at(y))
  }

  public init(
    x: PlottableValue<some Plottable>, y: PlottableValue<some Plottable>,
    series: PlottableValue<some Plottable>
  ) {
    _mark = _Mark(kind: .line, x: .at(x), y: .at(y), series: series.entry)
  }
}
