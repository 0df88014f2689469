/// What the `chart…` modifiers have set for the charts inside a view.
struct ChartSettings {
  var x: AxisSettings = AxisSettings()
  var y: AxisSettings = AxisSettings()
  var styles: Encoding<any ShapeStyle> = Encoding()
  var symbols: Encoding<AnyShape> = Encoding()
  var legend: Accessory = Accessory()
  var hidesLegend: Bool = false
  var plotStyle: ((ChartPlotContent) -> AnyView)?
  var backgrounds: [(ChartProxy) -> AnyView] = []
  var overlays: [(ChartProxy) -> AnyView] = []
  var selectAngle: ((_Datum?) -> Void)?

  subscript(axis: Axis) -> AxisSettings { axis == .horizontal ? x : y }
}

struct AxisSettings {
  var isHidden: Bool = false
  var marks: [_AxisMarkSet] = [_AxisMarkSet()]
  var title: Accessory?

  var domain: _Domain = _Domain()
  var range: PlotDimensionScaleRange?
  var type: ScaleType?

  var select: ((_Datum?) -> Void)?
  var selectRange: ((_Datum, _Datum) -> Void)?

  var scrolls: Bool = false
  var visibleLength: Double?
  var initialPosition: _Datum?
  var position: Binding<_Datum>?
}

/// The looks that values stand for. What is `nil` is left to the chart.
struct Encoding<Look> {
  var domain: [_Datum]?
  var range: [Look]?
  var mapping: ((_Datum) -> Look?)?
}

/// A legend or a title beside the plot area.
struct Accessory {
  var position: AnnotationPosition = .automatic
  var alignment: Alignment?
  var spacing: CGFloat?
  var content: AnyView?
}

extension EnvironmentValues {
  @Entry var chart: ChartSettings = ChartSettings()
}

extension View {
  func changingCharts(_ change: @escaping (inout ChartSettings) -> Void) -> some View {
    transformEnvironment(\.chart, transform: change)
  }
}
