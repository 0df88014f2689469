/// Draws a chart's marks at one size.
@MainActor
struct MarkPainter {
  /// A screen reader gets a summary in the place of more marks than this.
  private static let captionLimit: Int = 2000

  private(set) var diagram: Diagram
  /// Annotations, and symbols that are views.
  private(set) var pins: [Pin] = []

  private let model: ChartModel
  private let proxy: ChartProxy
  private let bounds: CGRect
  /// The frames of the marks on show, by their offset.
  private var frames: [CGRect?]
  /// The ends of the bars that others are stacked on, which stay square.
  private var joints: Set<[Double]> = []

  init(_ model: ChartModel, proxy: ChartProxy, over grid: [Diagram.Layer]) {
    (self.model, self.proxy, bounds) = (model, proxy, proxy.bounds)
    frames = Array(repeating: nil, count: model.marks.count)
    diagram = Diagram()
    diagram.layers = grid
    for placed in model.marks where placed.mark.kind == .bar {
      if let reach: Reach = placed[placed.measure], reach.start != reach.end {
        joints.insert(placed.joint(at: reach.start))
      }
    }
    for figure in model.figures {
      if model.marks[figure[0]].mark.isJoined { drawSeries(figure) }
      for index in figure { draw(index) }
    }
    describe()
  }

  private mutating func draw(_ index: Int) {
    let placed: PlacedMark = model.marks[index]
    let mark: _Mark = placed.mark
    var frame: CGRect = CGRect(
      x: span(of: placed, along: .horizontal), y: span(of: placed, along: .vertical))
    switch mark.kind {
    case .sector:
      guard let sector: Sector = Sector(placed, total: model.total, in: bounds) else {
        frames[index] = CGRect(center: bounds.center, size: .zero)
        return
      }
      add(sector.path, for: mark, frame: bounds)
      frame = CGRect(center: sector.middle, size: .zero)
    case .bar, .rectangle:
      guard let shown: CGRect = visiblePart(of: frame) else { return }
      frame = shown.snapped
      guard !frame.isEmpty else { break }
      add(
        mark.outline?.path(in: frame) ?? Path(bar: frame, radii: radii(of: placed)), for: mark,
        frame: frame)
    case .rule:
      guard let shown: CGRect = visiblePart(of: frame) else { return }
      frame = shown
      let stroke: StrokeStyle = model.palette.stroke(of: mark)
      add(
        Path(
          line: [frame.origin, CGPoint(x: frame.maxX, y: frame.maxY)].map {
            $0.snapped(for: stroke)
          }), for: mark, stroke: stroke, frame: frame)
    case .point, .line, .area:
      let point: CGPoint = point(of: placed, at: \.tip)
      guard visiblePart(of: CGRect(origin: point, size: .zero)) != nil else { return }
      let symbol: AnyShape? = model.palette.symbol(of: mark)
      frame = CGRect(
        center: point, size: symbol == nil ? .zero : model.palette.symbolSize(of: mark))
      if let symbol { add(symbol.path(in: frame), for: mark, frame: frame) }
      if let view: AnyView = mark.symbolView { pins.append(Pin(view: view, point: point)) }
    }
    frames[index] = frame
    for annotation in mark.annotations {
      pins.append(
        Pin(annotation, of: placed, frame: frame, in: bounds, environment: model.environment))
    }
  }

  /// A line or an area has the look of its first mark.
  private mutating func drawSeries(_ indices: [Int]) {
    let first: PlacedMark = model.marks[indices[0]]
    var runs: [[PlacedMark]] = [[]]
    for index in indices {
      if model.marks[index].followsGap { runs.append([]) }
      runs[runs.count - 1].append(model.marks[index])
    }
    func edge(of run: [PlacedMark], at end: (Reach) -> Double) -> [CGPoint] {
      (first.mark.interpolation ?? .linear).line(
        through: run.map { point(of: $0, at: end) }, along: first.measure.crossing)
    }
    var path: Path = Path()
    for run in runs where !run.isEmpty {
      let top: [CGPoint] = edge(of: run, at: \.tip)
      if first.mark.kind == .area {
        path.addPath(
          Path(polygon: top + edge(of: run) { $0.isBand ? $0.tip : $0.start }.reversed()))
      } else {
        // A lone point would otherwise leave no trace.
        path.addLines(
          top.count == 1
            ? Path(ellipseIn: CGRect(center: top[0], size: CGSize(width: 2, height: 2))).lines[0]
              .points : top)
      }
    }
    let stroke: StrokeStyle? = first.mark.kind == .line ? model.palette.stroke(of: first.mark) : nil
    let margin: CGFloat = stroke == nil ? 0 : -6
    let frame: CGRect = visiblePart(of: CGRect(around: path.lines.flatMap(\.points))) ?? bounds
    add(
      path, for: first.mark, stroke: stroke, frame: frame,
      clip: bounds.insetBy(dx: proxy.x.isPartial ? 0 : margin, dy: proxy.y.isPartial ? 0 : margin))
  }

  private mutating func add(
    _ path: Path, for mark: _Mark, stroke: StrokeStyle? = nil, frame: CGRect, clip: CGRect? = nil
  ) {
    diagram.layers.append(
      Diagram.Layer(
        path, style: model.palette.style(of: mark), stroke: stroke,
        frame: mark.alignsStyleWithPlot ? bounds : frame, clip: clip))
  }

  private mutating func describe() {
    let captions: [Diagram.Caption] = zip(model.marks, frames).compactMap { placed, frame in
      guard let text: String = placed.description, let frame else { return nil }
      return Diagram.Caption(
        text,
        frame: CGRect(
          center: frame.center,
          size: CGSize(width: max(8, frame.width), height: max(8, frame.height))))
    }
    diagram.captions =
      captions.count <= Self.captionLimit
      ? captions
      : [
        Diagram.Caption(
          "\(captions.count) marks, from \(captions[0].text) to \(captions[captions.count - 1].text)",
          frame: bounds)
      ]
  }

  // MARK: Geometry

  private func visiblePart(of frame: CGRect) -> CGRect? {
    guard frame.maxX > -0.5, frame.minX < bounds.width + 0.5, frame.maxY > -0.5,
      frame.minY < bounds.height + 0.5
    else { return nil }
    return CGRect(
      x: CGFloat.range(max(0, frame.minX), min(bounds.width, frame.maxX)),
      y: CGFloat.range(max(0, frame.minY), min(bounds.height, frame.maxY)))
  }

  private func point(of placed: PlacedMark, at end: (Reach) -> Double) -> CGPoint {
    func position(_ axis: Axis) -> CGFloat {
      guard let reach: Reach = placed[axis], !reach.isBand else {
        let span: ClosedRange<CGFloat> = span(of: placed, along: axis)
        return (span.lowerBound + span.upperBound) / 2
      }
      return proxy[axis].position(of: end(reach)) + placed.mark.offset[axis]
    }
    return CGPoint(x: position(.horizontal), y: position(.vertical))
  }

  /// The room that a mark takes along an axis.
  private func span(of placed: PlacedMark, along axis: Axis) -> ClosedRange<CGFloat> {
    let (mark, projection): (_Mark, Projection) = (placed.mark, proxy[axis])
    let (own, shift): (MarkSpan, CGFloat) = (mark[axis], mark.offset[axis])
    guard let reach: Reach = placed[axis] else {
      return CGFloat.range(
        (own.fixed.start ?? 0) + shift, (own.fixed.end ?? projection.length) + shift)
    }
    let (start, end): (CGFloat, CGFloat) = (
      projection.position(of: reach.start) + shift, projection.position(of: reach.end) + shift
    )
    let isLength: Bool = mark.kind == .bar && placed.measure == axis && own.start?.isAmount == true
    if own.end != nil || isLength { return CGFloat.range(start, end) }

    var room: CGFloat = abs(end - start)
    if !reach.isBand {
      let spacing: Double = model.barSpacing[axis] ?? 0
      room = min(
        max(spacing / projection.window.length * projection.length * 0.95, 4),
        mark.kind == .bar ? 40 : 24)
    }
    var middle: CGFloat = (start + end) / 2
    var share: CGFloat = mark.kind == .bar && own.start?.end == nil ? 0.7 : max(0.7, 1 - 2 / room)
    if let slot: Int = placed.slot, axis == mark.groupAxis ?? placed.measure.crossing {
      room = (mark.groupSpan.resolved(in: room) ?? room * 0.78) / CGFloat(model.slotCount)
      middle += room * (CGFloat(slot) - CGFloat(model.slotCount - 1) / 2)
      share = 0.9
    }
    let hasWidth: Bool = mark.kind == .bar || mark.kind == .rectangle
    let width: CGFloat = hasWidth ? own.size.resolved(in: room) ?? room * share : 0
    return CGFloat.range(middle - width / 2, middle + width / 2)
  }

  /// Unless a radius is given, a bar is slightly rounded at its free ends.
  private func radii(of placed: PlacedMark) -> [CGFloat] {
    let given: CGFloat? =
      placed.mark.kind == .rectangle ? placed.mark.cornerRadius ?? 0 : placed.mark.cornerRadius
    guard given == nil, placed.mark[placed.measure].end == nil,
      let reach: Reach = placed[placed.measure]
    else {
      return Array(repeating: given ?? 3, count: 4)
    }
    let radius: CGFloat = joints.contains(placed.joint(at: reach.end)) ? 0 : 3
    let isForward: Bool = (reach.end > reach.start) == proxy[placed.measure].isForward
    let (near, far): (CGFloat, CGFloat) = isForward ? (0, radius) : (radius, 0)
    return placed.measure == .horizontal ? [far, far, near, near] : [near, far, far, near]
  }
}

extension PlacedMark {
  fileprivate func joint(at place: Double) -> [Double] {
    [self[measure.crossing]?.tip ?? 0, Double(slot ?? 0), place]
  }
}

extension CGRect {
  /// On whole pixels, so that edges are sharp and stacked bars show no seam.
  fileprivate var snapped: CGRect {
    guard width >= 3 || height >= 3, min(width, height) >= 1.5 else { return self }
    return CGRect(x: minX.rounded()...maxX.rounded(), y: minY.rounded()...maxY.rounded())
  }
}

extension CGPoint {
  /// Where a straight line of this width covers whole pixels.
  func snapped(for stroke: StrokeStyle) -> CGPoint {
    let shift: CGFloat = max(1, stroke.lineWidth.rounded()).truncatingRemainder(dividingBy: 2) / 2
    return CGPoint(x: x.rounded() + shift, y: y.rounded() + shift)
  }
}
