/// A slice of a pie or a ring.
public struct SectorMark: _SingleMark {
  public typealias Body = Never

  public let _mark: _Mark

  public init(
    angle: PlottableValue<some Plottable>, innerRadius: MarkDimension = .automatic,
    outerRadius: MarkDimension = .automatic, angularInset: CGFloat? = nil
  ) {
    _mark = _Mark(
      kind: .sector, y: .at(angle), stacking: .standard,
      ring: (innerRadius, outerRadius, angularInset ?? 0))
  }
}
