/// Lays out a chart's plot area, axes, titles and legend.
struct ChartLayout: View {
  let model: ChartModel
  /// A guess until a window has measured it.
  @State private var size: CGSize = CGSize(width: 600, height: 300)
  @State private var scrolled: [Axis: Double] = [:]

  private var settings: ChartSettings { model.settings }

  var body: some View {
    let proxy: ChartProxy = ChartProxy(
      x: projection(.horizontal), y: projection(.vertical), total: model.total)
    let y: AxisLayout = AxisLayout(model, axis: .vertical, proxy: proxy, overhang: (8, 8))
    let x: AxisLayout = AxisLayout(
      model, axis: .horizontal, proxy: proxy, overhang: (y.gutters.before + 4, y.gutters.after + 4))
    let painter: MarkPainter = MarkPainter(model, proxy: proxy, over: x.lines + y.lines)
    let insets: EdgeInsets = insets(x: x, y: y)

    plot(painter.diagram, proxy: proxy)
      .overlay { Pinboard(pins: x.pins + y.pins + painter.pins, size: size) }
      .overlay { layers(settings.overlays, proxy: proxy) }
      .modifier(ChartPointer(settings: settings, proxy: proxy, scroll: scroll))
      .accessibilityLabel("Chart")
      .padding(insets)
      .beside(scrollBar(.horizontal, proxy: proxy, insets: insets), usually: .bottom)
      .beside(scrollBar(.vertical, proxy: proxy, insets: insets), usually: .trailing)
      .beside(
        title(settings.y.title, usually: y.gutters.before > 0 ? .leading : .trailing), usually: .top
      )
      .beside(title(settings.x.title, usually: .center), usually: .bottom)
      .beside(legend, usually: .bottom)
  }

  private func projection(_ axis: Axis) -> Projection {
    Projection(model, axis: axis, length: size[axis], scrolledTo: scrolled[axis])
  }

  private func scroll(_ axis: Axis, to wanted: Double) {
    let domain: ClosedRange<Double> = model[axis].domain
    let start: Double = max(
      domain.lowerBound, min(wanted, domain.upperBound - projection(axis).window.length))
    scrolled[axis] = start
    if let datum: _Datum = model[axis].datum(at: start) {
      settings[axis].position?.wrappedValue = datum
    }
  }

  private func plot(_ diagram: Diagram, proxy: ChartProxy) -> AnyView {
    let area: AnyView = AnyView(
      diagram.view { if size != $0 { size = $0 } }
        .frame(idealWidth: 300, idealHeight: 160)
        .background { layers(settings.backgrounds, proxy: proxy) })
    return settings.plotStyle?(ChartPlotContent(content: area)) ?? area
  }

  private func layers(_ layers: [(ChartProxy) -> AnyView], proxy: ChartProxy) -> some View {
    ForEach(0..<layers.count) { layers[$0](proxy) }
  }

  /// Room for the axes' labels, and for annotations on marks that reach an edge.
  private func insets(x: AxisLayout, y: AxisLayout) -> EdgeInsets {
    var annotated: Set<AnnotationPosition> = Set(
      model.marks.flatMap { $0.mark.annotations.map($0.position) })
    // A selection's callout comes and goes, and must not move the plot.
    if settings.x.select != nil { annotated.insert(.top) }
    let overhang: CGFloat = y.gutters != (0, 0) && model[.vertical].kind != .category ? 7 : 0
    return EdgeInsets(
      top: max(x.gutters.before, annotated.contains(.top) ? 18 : overhang),
      leading: y.gutters.before,
      bottom: max(x.gutters.after, overhang),
      trailing: max(y.gutters.after, annotated.contains(.trailing) ? 32 : 0))
  }

  private func scrollBar(_ axis: Axis, proxy: ChartProxy, insets: EdgeInsets) -> Accessory? {
    guard settings[axis].scrolls, proxy[axis].isPartial else { return nil }
    let bar: ScrollBar = ScrollBar(axis: axis, projection: proxy[axis]) { scroll(axis, to: $0) }
    let margins: EdgeInsets =
      axis == .horizontal
      ? EdgeInsets(top: 0, leading: insets.leading, bottom: 0, trailing: insets.trailing)
      : EdgeInsets(top: insets.top, leading: 0, bottom: insets.bottom, trailing: 0)
    return Accessory(spacing: 0, content: AnyView(bar.padding(margins)))
  }

  private func title(_ given: Accessory?, usually alignment: Alignment) -> Accessory? {
    guard var title: Accessory = given else { return nil }
    var view: AnyView = AnyView(title.content.font(.caption2).foregroundStyle(.secondary))
    if title.position.isSideways {
      let size: CGSize = SizeEstimate(of: view, in: model.environment).size
      view = AnyView(view.turned(clockwise: title.position == .trailing, size: size))
    }
    (title.content, title.alignment) = (view, title.alignment ?? alignment)
    return title
  }

  private var legend: Accessory? {
    var legend: Accessory = settings.legend
    guard !settings.hidesLegend, legend.content != nil || !model.palette.legendKeys.isEmpty else {
      return nil
    }
    let alignment: Alignment = legend.alignment ?? (model.isPie ? .center : .topLeading)
    let standard: Legend = Legend(
      model: model, width: legend.position.isSideways ? 0 : size.width,
      alignment: legend.position.isSideways ? .leading : alignment.horizontal)
    // Its rows follow the plot's width, so they must not ask for a width in turn.
    let limits: (ideal: CGFloat, most: CGFloat)? = legend.position.isSideways ? nil : (0, .infinity)
    legend.content =
      legend.content
      ?? AnyView(
        standard.font(.caption2).foregroundStyle(.secondary).frame(
          idealWidth: limits?.ideal, maxWidth: limits?.most, alignment: alignment))
    (legend.alignment, legend.spacing) = (alignment, legend.spacing ?? 8)
    return legend
  }
}

extension AnnotationPosition {
  fileprivate var isSideways: Bool { self == .leading || self == .trailing }
}

extension View {
  /// Sets an accessory on one side. The view keeps its identity as accessories come and go.
  fileprivate func beside(_ accessory: Accessory?, usually usual: AnnotationPosition) -> some View {
    let wanted: AnnotationPosition = accessory?.position ?? .automatic
    let position: AnnotationPosition = wanted == .automatic ? usual : wanted
    let alignment: Alignment = accessory?.alignment ?? .center
    let (column, spacing): (CGFloat, CGFloat) = (
      position.side(along: .horizontal), accessory?.spacing ?? 4
    )
    return Group {
      if position == .overlay {
        overlay(alignment: alignment) { accessory?.content }
      } else if position.isSideways {
        HStack(alignment: alignment.vertical, spacing: spacing) {
          if column < 0 { accessory?.content }
          self
          if column > 0 { accessory?.content }
        }
      } else {
        VStack(
          alignment: column < 0 ? .leading : column > 0 ? .trailing : alignment.horizontal,
          spacing: spacing
        ) {
          if position.side(along: .vertical) < 0 { accessory?.content }
          self
          if position.side(along: .vertical) > 0 { accessory?.content }
        }
      }
    }
  }
}
