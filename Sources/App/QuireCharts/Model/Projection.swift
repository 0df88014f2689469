/// Turns places on a scale into distances from the plot area's top or left edge, and back.
struct Projection {
  let scale: Scale
  /// The part of the domain on show.
  let window: ClosedRange<Double>
  let length: CGFloat
  /// Where the window's lower and upper bounds lie.
  private let ends: (lower: CGFloat, upper: CGFloat)

  @MainActor init(_ model: ChartModel, axis: Axis, length: CGFloat, scrolledTo scrolled: Double?) {
    let (scale, settings): (Scale, AxisSettings) = (model[axis], model.settings[axis])
    var window: ClosedRange<Double> = scale.domain
    let usual: Double? =
      settings.scrolls && scale.kind == .category
      ? max(1, (length / (axis == .horizontal ? 60 : 32)).rounded()) : nil
    if let visible: Double = settings.visibleLength ?? usual, visible > 0, visible < window.length {
      let bound: Double? = settings.position.flatMap { position in
        // A category or an integer is coarser than the place that was scrolled to.
        let own: Double? = scale.reach(of: position.wrappedValue)?.start
        let isCoarse: Bool =
          scale.kind == .category || position.wrappedValue == .number(own ?? 0, isInteger: true)
        return isCoarse && abs((own ?? .nan) - (scrolled ?? .nan)) < 1 ? scrolled : own
      }
      let wanted: Double? =
        bound ?? scrolled ?? settings.initialPosition.flatMap { scale.reach(of: $0)?.start }
      let start: Double = max(
        window.lowerBound, min(wanted ?? window.lowerBound, window.upperBound - visible))
      if start + visible > start { window = start...start + visible }
    }
    // Bars at the very ends need room for their width.
    let margin: CGFloat =
      model.barSpacing[axis].map { min(24, length / (window.length / $0 + 1) / 2) } ?? 0
    let start: CGFloat = settings.range?.start ?? margin
    let end: CGFloat = settings.range?.end ?? margin
    let isUpward: Bool = axis == .vertical && scale.kind != .category
    let ends: (CGFloat, CGFloat) = isUpward ? (length - start, end) : (start, length - end)
    self.ends = scale.isReversed ? (ends.1, ends.0) : ends
    (self.scale, self.window, self.length) = (scale, window, length)
  }

  var isPartial: Bool { window != scale.domain }

  /// Whether larger values lie further from the top or left edge.
  var isForward: Bool { ends.lower <= ends.upper }

  func position(of place: Double) -> CGFloat {
    let (low, high): (Double, Double) = (spaced(window.lowerBound), spaced(window.upperBound))
    let position: CGFloat =
      ends.lower + (spaced(place) - low) / (high - low) * (ends.upper - ends.lower)
    // Cairo's coordinates overflow at about eight million.
    return position.isNaN ? ends.lower : min(max(position, -1e6), 1e6)
  }

  func place(at position: CGFloat) -> Double {
    let (low, high): (Double, Double) = (spaced(window.lowerBound), spaced(window.upperBound))
    let fraction: Double =
      ends.lower == ends.upper ? 0 : (position - ends.lower) / (ends.upper - ends.lower)
    let place: Double = low + fraction * (high - low)
    return scale.isLogarithmic ? exp(place) : place
  }

  /// The value at a position, or at the nearer end if the position is outside.
  func nearestDatum(at position: CGFloat) -> _Datum? {
    scale.isEmpty
      ? nil : scale.datum(at: min(max(place(at: position), window.lowerBound), window.upperBound))
  }

  private func spaced(_ place: Double) -> Double {
    scale.isLogarithmic ? log(max(place, .leastNormalMagnitude)) : place
  }
}
