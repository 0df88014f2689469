/// Selecting and scrolling in the charts in a view.
extension View {
  /// Reports how far round the pie the pointer is, as a running total of the sectors' values.
  public func chartAngleSelection<Value: Plottable>(value: Binding<Value?>) -> some View {
    changingCharts { $0.selectAngle = value.select }
  }

  public func chartScrollableAxes(_ axes: Axis.Set) -> some View {
    changingCharts {
      ($0.x.scrolls, $0.y.scrolls) = (axes.contains(.horizontal), axes.contains(.vertical))
    }
  }

  public func chartXSelection<Value: Plottable>(value: Binding<Value?>) -> some View {
    changingCharts { $0.x.select = value.select }
  }

  public func chartXSelection<Value: Plottable>(range: Binding<ClosedRange<Value>?>) -> some View {
    changingCharts { $0.x.selectRange = range.select }
  }

  /// Shows this much of the scale at a time: an amount, some seconds or a number of categories.
  public func chartXVisibleDomain(length: some Plottable & Numeric) -> some View {
    changingCharts { $0.x.visibleLength = length.datum.quantity }
  }

  public func chartScrollPosition(initialX: some Plottable) -> some View {
    changingCharts { $0.x.initialPosition = initialX.datum }
  }

  public func chartScrollPosition(x: Binding<some Plottable>) -> some View {
    changingCharts { $0.x.position = x.datum }
  }

  public func chartYSelection<Value: Plottable>(value: Binding<Value?>) -> some View {
    changingCharts { $0.y.select = value.select }
  }

  public func chartYSelection<Value: Plottable>(range: Binding<ClosedRange<Value>?>) -> some View {
    changingCharts { $0.y.selectRange = range.select }
  }

  /// Shows this much of the scale at a time: an amount, some seconds or a number of categories.
  public func chartYVisibleDomain(length: some Plottable & Numeric) -> some View {
    changingCharts { $0.y.visibleLength = length.datum.quantity }
  }

  public func chartScrollPosition(initialY: some Plottable) -> some View {
    changingCharts { $0.y.initialPosition = initialY.datum }
  }

  public func chartScrollPosition(y: Binding<some Plottable>) -> some View {
    changingCharts { $0.y.position = y.datum }
  }
}

extension Binding {
  fileprivate func select<Selected: Plottable>(_ datum: _Datum?) where Value == Selected? {
    let new: Selected? = datum.flatMap(Selected.init(datum:))
    if new?.datum != wrappedValue?.datum { wrappedValue = new }
  }

  fileprivate func select<Bound: Plottable>(from first: _Datum, to second: _Datum)
  where Value == ClosedRange<Bound>? {
    guard let start: Bound = Bound(datum: first), let end: Bound = Bound(datum: second) else {
      return
    }
    wrappedValue = Swift.min(start, end)...Swift.max(start, end)
  }
}

@MainActor
extension Binding where Value: Plottable {
  fileprivate var datum: Binding<_Datum> {
    Binding<_Datum>(
      get: { wrappedValue.datum }, set: { wrappedValue = Value(datum: $0) ?? wrappedValue })
  }
}
