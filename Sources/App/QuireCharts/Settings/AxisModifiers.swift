/// The axes and scales of the charts in a view.
extension View {
  public func chartXAxis(_ visibility: Visibility) -> some View {
    changingCharts { $0.x.isHidden = visibility == .hidden }
  }

  public func chartXAxis(@AxisContentBuilder content: () -> some AxisContent) -> some View {
    let marks: [_AxisMarkSet] = content()._sets
    return changingCharts { $0.x.marks = marks }
  }

  public func chartXAxisLabel(
    position: AnnotationPosition = .automatic, alignment: Alignment? = nil, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> some View
  ) -> some View {
    let title: Accessory = Accessory(
      position: position, alignment: alignment, spacing: spacing, content: AnyView(content()))
    return changingCharts { $0.x.title = title }
  }

  public func chartXAxisLabel(
    _ label: LocalizedStringKey, position: AnnotationPosition = .automatic,
    alignment: Alignment? = nil, spacing: CGFloat? = nil
  ) -> some View {
    chartXAxisLabel(position: position, alignment: alignment, spacing: spacing) { Text(label) }
  }

  @_disfavoredOverload
  public func chartXAxisLabel(
    _ label: some StringProtocol, position: AnnotationPosition = .automatic,
    alignment: Alignment? = nil, spacing: CGFloat? = nil
  ) -> some View {
    chartXAxisLabel(position: position, alignment: alignment, spacing: spacing) { Text(label) }
  }

  public func chartXScale(
    domain: some ScaleDomain, range: PlotDimensionScaleRange? = nil, type: ScaleType? = nil
  ) -> some View {
    chartXScale(range: range, type: type).changingCharts { $0.x.domain = domain._domain }
  }

  public func chartXScale(range: PlotDimensionScaleRange? = nil, type: ScaleType? = nil)
    -> some View
  {
    changingCharts { ($0.x.range, $0.x.type) = (range ?? $0.x.range, type ?? $0.x.type) }
  }

  public func chartYAxis(_ visibility: Visibility) -> some View {
    changingCharts { $0.y.isHidden = visibility == .hidden }
  }

  public func chartYAxis(@AxisContentBuilder content: () -> some AxisContent) -> some View {
    let marks: [_AxisMarkSet] = content()._sets
    return changingCharts { $0.y.marks = marks }
  }

  public func chartYAxisLabel(
    position: AnnotationPosition = .automatic, alignment: Alignment? = nil, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> some View
  ) -> some View {
    let title: Accessory = Accessory(
      position: position, alignment: alignment, spacing: spacing, content: AnyView(content()))
    return changingCharts { $0.y.title = title }
  }

  public func chartYAxisLabel(
    _ label: LocalizedStringKey, position: AnnotationPosition = .automatic,
    alignment: Alignment? = nil, spacing: CGFloat? = nil
  ) -> some View {
    chartYAxisLabel(position: position, alignment: alignment, spacing: spacing) { Text(label) }
  }

  @_disfavoredOverload
  public func chartYAxisLabel(
    _ label: some StringProtocol, position: AnnotationPosition = .automatic,
    alignment: Alignment? = nil, spacing: CGFloat? = nil
  ) -> some View {
    chartYAxisLabel(position: position, alignment: alignment, spacing: spacing) { Text(label) }
  }

  public func chartYScale(
    domain: some ScaleDomain, range: PlotDimensionScaleRange? = nil, type: ScaleType? = nil
  ) -> some View {
    chartYScale(range: range, type: type).changingCharts { $0.y.domain = domain._domain }
  }

  public func chartYScale(range: PlotDimensionScaleRange? = nil, type: ScaleType? = nil)
    -> some View
  {
    changingCharts { ($0.y.range, $0.y.type) = (range ?? $0.y.range, type ?? $0.y.type) }
  }
}
