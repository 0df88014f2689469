/// The grid lines, ticks and labels of one axis at one size.
@MainActor
struct AxisLayout {
  private struct AxisLabel {
    var view: AnyView
    var size: CGSize
    var position: CGFloat
    let text: String
    let part: _AxisPart
    let options: LabelOptions
  }

  private static let gap: CGFloat = 6
  private static let widestLabel: CGFloat = 130

  private(set) var lines: [Diagram.Layer] = []
  private(set) var pins: [Pin] = []
  /// The room that the labels need before and after the plot area.
  private(set) var gutters: (before: CGFloat, after: CGFloat) = (0, 0)

  private let model: ChartModel
  private let axis: Axis
  private let projection: Projection
  private let bounds: CGRect
  /// How far labels may reach past each end of the axis.
  private let overhang: (before: CGFloat, after: CGFloat)

  init(_ model: ChartModel, axis: Axis, proxy: ChartProxy, overhang: (CGFloat, CGFloat)) {
    (self.model, self.axis, self.overhang) = (model, axis, overhang)
    (projection, bounds) = (proxy[axis], proxy.bounds)
    guard !model.isPie, !model.settings[axis].isHidden, !projection.scale.isEmpty else { return }
    for set in model.settings[axis].marks { add(set) }
  }

  private mutating func add(_ set: _AxisMarkSet) {
    let scale: Scale = projection.scale
    // The vertical labels decide the plot's width, so they must not depend on its size in turn.
    let room: Int = axis == .horizontal ? Int(min(max(projection.length / 64, 4), 10)) : 5
    let ticks: Ticks = scale.ticks(for: set.values.rule, in: projection.window, room: room)
    let isBefore: Bool =
      [.leading, .top].contains(set.position)
      || set.position == .automatic && axis == .vertical && scale.kind == .category
    var labels: [AxisLabel] = []
    for (index, place) in ticks.places.enumerated() {
      guard let datum: _Datum = scale.datum(at: place) else { continue }
      let next: Double =
        scale.kind == .category
        ? place + 1 : ticks.places.dropFirst(index + 1).first ?? place + ticks.step
      let band: Reach? = scale.reach(of: LabeledDatum(label: "", datum: datum, unit: scale.unit))
      let value: AxisValue = AxisValue(datum: datum, index: index, count: ticks.places.count)
      for part in set.content?(value) ?? standardParts(of: set) {
        let position: CGFloat = projection.position(
          of: part.isCentered == true ? (place + next) / 2 : band?.tip ?? place)
        guard position > -1, position < projection.length + 1 else { continue }
        guard case .label(let options) = part.role else {
          addLine(part, at: position, isBefore: isBefore)
          continue
        }
        let content: any View =
          options.view?(datum) ?? Text(model.wording.label(for: datum, among: ticks))
        labels.append(label(content, part: part, options: options, at: position))
      }
    }
    place(labels, isBefore: isBefore, isInset: set.preset == .inset)
  }

  private func standardParts(of set: _AxisMarkSet) -> [_AxisPart] {
    let label: _AxisPart = _AxisPart(role: .label(LabelOptions(view: set.format)))
    let isBanded: Bool =
      projection.scale.kind == .category || projection.scale.unit != nil
      || model.barSpacing[axis] != nil
    return isBanded && set.stroke == nil
      ? [label] : [_AxisPart(role: .gridLine, stroke: set.stroke), label]
  }

  private mutating func addLine(_ part: _AxisPart, at position: CGFloat, isBefore: Bool) {
    let depth: CGFloat = bounds.size[axis.crossing]
    var (ends, dash): ([CGFloat], [CGFloat]) = ([0, depth], axis == .horizontal ? [2, 3] : [])
    if case .tick(let length) = part.role {
      (ends, dash) = (isBefore ? [-length, 0] : [depth, depth + length], [])
    }
    let stroke: StrokeStyle = part.stroke ?? StrokeStyle(dash: dash)
    let points: [CGPoint] = ends.map {
      CGPoint(position + part.offset[axis], $0 + part.offset[axis.crossing], on: axis).snapped(
        for: stroke)
    }
    lines.append(
      Diagram.Layer(
        Path(line: points), style: part.style ?? Color.primary.opacity(0.14), stroke: stroke,
        frame: bounds))
  }

  private func label(
    _ content: any View, part: _AxisPart, options: LabelOptions, at position: CGFloat
  ) -> AxisLabel {
    let style: any ShapeStyle = part.style ?? Color.secondary
    var view: AnyView = AnyView(
      VStack(alignment: options.alignment?.horizontal ?? .center, spacing: 0) { AnyView(content) }
        .font(part.font ?? .caption2).foregroundStyle(
          AnyShapeStyle(style)))
    var estimate: SizeEstimate = SizeEstimate(of: view, in: model.environment)
    if [.vertical, .verticalReversed].contains(options.orientation) {
      view = AnyView(view.turned(clockwise: options.orientation == .vertical, size: estimate.size))
      estimate.size = CGSize(width: estimate.size.height, height: estimate.size.width)
    }
    return AxisLabel(
      view: view, size: estimate.size, position: position, text: estimate.text, part: part,
      options: options)
  }

  private mutating func place(_ all: [AxisLabel], isBefore: Bool, isInset: Bool) {
    let labels: [AxisLabel] = all.filter { $0.size != .zero || $0.options.view != nil }.map(fitted)
    func spacing(_ label: AxisLabel) -> CGFloat {
      let given: CGFloat? =
        axis == .horizontal ? label.options.spacing.vertical : label.options.spacing.horizontal
      return isInset ? -(given ?? Self.gap) - label.size[axis.crossing] : given ?? Self.gap
    }
    let depth: CGFloat =
      labels.map { ($0.size[axis.crossing] + spacing($0)).rounded(.up) }.max() ?? 0
    gutters =
      isBefore
      ? (max(gutters.before, depth), gutters.after) : (gutters.before, max(gutters.after, depth))
    for label in thinned(labels) {
      let across: CGFloat = isBefore ? -spacing(label) : bounds.size[axis.crossing] + spacing(label)
      let point: CGPoint = CGPoint(
        label.position + label.part.offset[axis], across + label.part.offset[axis.crossing],
        on: axis)
      let alignment: Alignment =
        axis == .horizontal ? (isBefore ? .bottom : .top) : (isBefore ? .trailing : .leading)
      pins.append(Pin(view: label.view, point: point, alignment: alignment))
    }
  }

  /// Wraps or cuts a long name, and keeps a label at either end inside the chart.
  private func fitted(_ original: AxisLabel) -> AxisLabel {
    var label: AxisLabel = original
    let band: CGFloat = projection.length / projection.window.length - Self.gap
    let cuts: Bool =
      projection.scale.kind == .category
      && [.automatic, .truncate].contains(label.options.collisions)
      && (band >= 24 || label.options.collisions == .truncate)
    let width: CGFloat = axis == .vertical ? Self.widestLabel : cuts ? max(band, 8) : .infinity
    if label.size.width > width {
      let lines: Int = axis == .horizontal && label.text.contains(" ") ? 2 : 1
      label.view = AnyView(
        label.view.lineLimit(lines).multilineTextAlignment(.center).frame(width: width))
      label.size = CGSize(width: width, height: label.size.height * CGFloat(lines))
    }
    let length: CGFloat = label.size[axis]
    if let anchor: UnitPoint = label.options.anchor {
      label.position += (0.5 - (axis == .horizontal ? anchor.x : anchor.y)) * length
    }
    label.position = max(
      length / 2 - overhang.before,
      min(label.position, projection.length + overhang.after - length / 2))
    return label
  }

  /// Every label, or every second, third and so on: the most that do not touch.
  private func thinned(_ labels: [AxisLabel]) -> [AxisLabel] {
    let gap: CGFloat = axis == .horizontal ? Self.gap - 1 : -2
    let positions: [CGFloat] = Set(labels.filter { $0.size != .zero }.map(\.position)).sorted(
      by: projection.isForward ? (<) : (>))
    let lengths: [CGFloat: CGFloat] = Dictionary(
      labels.map { ($0.position, $0.size[axis]) }, uniquingKeysWith: max)
    for step in 1...max(1, positions.count) {
      let kept: [CGFloat] = stride(from: 0, to: positions.count, by: step).map { positions[$0] }
      let fits: Bool = zip(kept, kept.dropFirst()).allSatisfy { first, second in
        let reach: CGFloat = lengths[first, default: 0] + lengths[second, default: 0]
        return abs(second - first) >= reach / 2 + gap
      }
      if fits {
        return labels.filter {
          step == 1 || $0.options.collisions == .disabled || kept.contains($0.position)
        }
      }
    }
    return labels
  }
}
