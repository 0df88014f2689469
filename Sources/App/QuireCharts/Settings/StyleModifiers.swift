/// The colours, legends and layers of the charts in a view.
extension View {
  public func chartForegroundStyleScale(_ mapping: KeyValuePairs<some Plottable, some ShapeStyle>)
    -> some View
  {
    chartForegroundStyleScale(domain: mapping.map(\.key), range: mapping.map(\.value))
  }

  public func chartForegroundStyleScale(
    domain: some ScaleDomain = .automatic, range: [some ShapeStyle]
  ) -> some View {
    changingCharts { $0.styles = Encoding(domain: domain._domain.values, range: range) }
  }

  public func chartForegroundStyleScale(domain: some ScaleDomain = .automatic, range: Gradient)
    -> some View
  {
    chartForegroundStyleScale(domain: domain, range: range.stops.map(\.color))
  }

  public func chartForegroundStyleScale(domain: some ScaleDomain) -> some View {
    changingCharts { $0.styles.domain = domain._domain.values }
  }

  public func chartForegroundStyleScale<Value: Plottable>(
    mapping: @escaping (Value) -> some ShapeStyle
  ) -> some View {
    changingCharts { $0.styles.mapping = { Value(datum: $0).map(mapping) } }
  }

  public func chartForegroundStyleScale<Domain: Collection>(
    domain: Domain, mapping: @escaping (Domain.Element) -> some ShapeStyle
  ) -> some View where Domain.Element: Plottable {
    chartForegroundStyleScale(domain: Array(domain), range: domain.map(mapping))
  }

  public func chartSymbolScale(_ mapping: KeyValuePairs<some Plottable, some ChartSymbolShape>)
    -> some View
  {
    changingCharts {
      $0.symbols = Encoding(
        domain: mapping.map(\.key.datum), range: mapping.map { AnyShape($0.value) })
    }
  }

  public func chartLegend(_ visibility: Visibility) -> some View {
    changingCharts { $0.hidesLegend = visibility == .hidden }
  }

  public func chartLegend(
    position: AnnotationPosition = .automatic, alignment: Alignment? = nil, spacing: CGFloat? = nil
  ) -> some View {
    changingCharts {
      $0.legend = Accessory(position: position, alignment: alignment, spacing: spacing)
    }
  }

  public func chartLegend(
    position: AnnotationPosition = .automatic, alignment: Alignment? = nil, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> some View
  ) -> some View {
    let legend: Accessory = Accessory(
      position: position, alignment: alignment, spacing: spacing, content: AnyView(content()))
    return changingCharts { $0.legend = legend }
  }

  /// Applies modifiers, such as a frame or a background, to the plot area alone.
  public func chartPlotStyle(@ViewBuilder content: @escaping (ChartPlotContent) -> some View)
    -> some View
  {
    changingCharts { $0.plotStyle = { AnyView(content($0)) } }
  }

  /// Puts a view behind the plot area.
  public func chartBackground(
    alignment: Alignment = .center, @ViewBuilder content: @escaping (ChartProxy) -> some View
  ) -> some View {
    changingCharts { $0.backgrounds.append(layer(content, alignment: alignment)) }
  }

  /// Puts a view in front of the plot area.
  public func chartOverlay(
    alignment: Alignment = .center, @ViewBuilder content: @escaping (ChartProxy) -> some View
  ) -> some View {
    changingCharts { $0.overlays.insert(layer(content, alignment: alignment), at: 0) }
  }
}

/// The plot area, as `chartPlotStyle` gets it.
public struct ChartPlotContent: View {
  let content: AnyView

  public var body: some View { content }
}

@MainActor
private func layer(_ content: @escaping (ChartProxy) -> some View, alignment: Alignment) -> (
  ChartProxy
) -> AnyView {
  { proxy in
    AnyView(
      ZStack(alignment: alignment) { content(proxy) }.frame(
        maxWidth: .infinity, maxHeight: .infinity, alignment: alignment))
  }
}
