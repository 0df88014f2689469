/// One mark with its modifiers, before any scale has placed it.
public struct _Mark {
  enum Kind { case bar, line, area, point, rule, rectangle, sector }

  let kind: Kind
  var x: MarkSpan = MarkSpan()
  /// A sector's angle is here.
  var y: MarkSpan = MarkSpan()
  var stacking: MarkStackingMethod = .unstacked
  var series: LabeledDatum?
  var ring: (inner: MarkDimension, outer: MarkDimension, gap: CGFloat)?

  // Values that choose a look, or a place among neighbours
  var styleKey: LabeledDatum?
  var symbolKey: LabeledDatum?
  var sizeKey: LabeledDatum?
  var lineKey: LabeledDatum?
  var group: LabeledDatum?
  var groupAxis: Axis?
  var groupSpan: MarkDimension = .automatic

  var style: (any ShapeStyle)?
  var alignsStyleWithPlot: Bool = false
  var opacity: Double = 1
  var stroke: StrokeStyle?
  var interpolation: InterpolationMethod?
  var cornerRadius: CGFloat?
  var outline: AnyShape?
  var symbol: AnyShape?
  var symbolView: AnyView?
  var symbolSize: CGSize?
  var offset: CGSize = .zero
  var zIndex: Double?
  var annotations: [Annotation] = []

  var spokenLabel: String?
  var spokenValue: String?
  var isSpoken: Bool = true

  subscript(axis: Axis) -> MarkSpan { axis == .horizontal ? x : y }

  /// Whether the mark is one point of a figure that its whole series makes.
  var isJoined: Bool { kind == .line || kind == .area }

  /// The direction in which the mark shows an amount.
  var measure: Axis {
    if y.end != nil { return .vertical }
    if x.end != nil || y.start == nil { return .horizontal }
    return x.start?.isAmount == true && y.start?.isAmount == false ? .horizontal : .vertical
  }
}

/// Where a mark lies along one axis: at a value, between two, or between distances from the edge.
struct MarkSpan {
  var start: LabeledDatum?
  var end: LabeledDatum?
  var size: MarkDimension = .automatic
  var fixed: (start: CGFloat?, end: CGFloat?) = (nil, nil)

  static func at<Value>(_ value: PlottableValue<Value>, size: MarkDimension = .automatic) -> Self {
    Self(start: value.entry, size: size)
  }

  static func between<Value>(_ start: PlottableValue<Value>, _ end: PlottableValue<Value>) -> Self {
    Self(start: start.entry, end: end.entry)
  }
}

/// A view beside a mark.
struct Annotation {
  let position: AnnotationPosition
  let alignment: Alignment
  let spacing: CGFloat
  let overflow: AnnotationOverflowResolution
  let content: (AnnotationContext) -> AnyView
}

/// The marks that the framework supplies.
public protocol _SingleMark: ChartContent where Body == Never {
  var _mark: _Mark { get }
}

extension _SingleMark {
  public var _marks: [_Mark] { [_mark] }
}

extension Axis {
  var crossing: Axis { self == .horizontal ? .vertical : .horizontal }
}
