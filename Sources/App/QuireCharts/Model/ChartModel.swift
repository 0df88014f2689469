/// A mark with its place on the scales.
struct PlacedMark {
  let mark: _Mark
  let measure: Axis
  var x: Reach?
  var y: Reach?
  /// Which of the places side by side is the mark's.
  var slot: Int?
  /// Whether a line starts anew here, after a value that could not be drawn.
  var followsGap: Bool = false
  var description: String?

  subscript(axis: Axis) -> Reach? {
    get { axis == .horizontal ? x : y }
    set { if axis == .horizontal { x = newValue } else { y = newValue } }
  }
}

/// All that can be worked out about a chart before its size is known.
@MainActor
final class ChartModel {
  private struct SeriesKey: Hashable {
    let kind: _Mark.Kind
    let values: [_Datum?]
  }

  private struct PileKey: Hashable {
    let kind: _Mark.Kind
    let place: Double?
    let slot: Int?
  }

  let settings: ChartSettings
  let environment: EnvironmentValues
  let wording: Wording
  let palette: Palette
  let isPie: Bool
  private(set) var marks: [PlacedMark] = []
  /// The offsets of the marks that are drawn as one figure, from back to front.
  private(set) var figures: [[Int]] = []
  private(set) var slotCount: Int = 0
  /// The sum of the sectors.
  private(set) var total: Double = 0
  /// The least distance between bars whose values have no band of their own.
  private(set) var barSpacing: [Axis: Double] = [:]
  private var x: Scale
  private var y: Scale

  init(_ content: [_Mark], environment: EnvironmentValues) {
    self.environment = environment
    settings = environment.chart
    wording = Wording(environment)
    palette = Palette(content, settings: settings, environment: environment)
    isPie = content.contains { $0.kind == .sector }
    x = Scale(content.entries(along: .horizontal), settings: settings.x, calendar: wording.calendar)
    y = Scale(content.entries(along: .vertical), settings: settings.y, calendar: wording.calendar)
    place(content)
    stack()
    x = fitted(.horizontal)
    y = fitted(.vertical)
  }

  subscript(axis: Axis) -> Scale { axis == .horizontal ? x : y }

  private func place(_ content: [_Mark]) {
    var slots: [_Datum: Int] = [:]
    var series: [SeriesKey: Int] = [:]
    var broken: Set<SeriesKey> = []
    for mark in content {
      let key: SeriesKey? =
        mark.isJoined
        ? SeriesKey(
          kind: mark.kind,
          values: [mark.series, mark.styleKey, mark.symbolKey, mark.lineKey].map { $0?.datum })
        : nil
      guard var placed: PlacedMark = placed(mark) else {
        if let key { broken.insert(key) }
        continue
      }
      if let group: _Datum = mark.group?.datum {
        placed.slot = slots[group] ?? slots.count
        slots[group] = placed.slot
      }
      placed.followsGap = key.flatMap { broken.remove($0) } != nil
      if let figure: Int = key.flatMap({ series[$0] }) {
        figures[figure].append(marks.count)
      } else {
        if let key { series[key] = figures.count }
        figures.append([marks.count])
      }
      marks.append(placed)
    }
    slotCount = slots.count
    figures.sort { marks[$0[0]].mark.zIndex ?? 0 < marks[$1[0]].mark.zIndex ?? 0 }
  }

  private func placed(_ mark: _Mark) -> PlacedMark? {
    var placed: PlacedMark = PlacedMark(mark: mark, measure: mark.measure)
    for axis in Axis.allCases {
      guard let entry: LabeledDatum = mark[axis].start else { continue }
      guard var reach: Reach = self[axis].reach(of: entry) else { return nil }
      if let last: LabeledDatum = mark[axis].end {
        guard let end: Reach = self[axis].reach(of: last) else { return nil }
        reach = Reach(start: reach.tip, end: end.tip)
      }
      placed[axis] = reach
    }
    if mark.isSpoken {
      placed.description = wording.description(of: mark, measuring: placed.measure)
    }
    return placed
  }

  /// Turns amounts into stretches that start at zero, or at the top of the marks before them.
  private func stack() {
    var piles: [PileKey: (below: Double, above: Double)] = [:]
    var piled: [(index: Int, key: PileKey)] = []
    for (index, placed) in marks.enumerated() where placed.mark.startsAtZero {
      guard var amount: Double = placed[placed.measure]?.end else { continue }
      if placed.mark.kind == .sector { amount = max(0, amount) }
      var base: Double = 0
      if placed.mark.stacking != .unstacked {
        let key: PileKey = PileKey(
          kind: placed.mark.kind, place: placed[placed.measure.crossing]?.tip, slot: placed.slot)
        let pile: (below: Double, above: Double) = piles[key] ?? (0, 0)
        base = amount < 0 ? pile.below : pile.above
        piles[key] = (pile.below + min(0, amount), pile.above + max(0, amount))
        piled.append((index, key))
      }
      marks[index][placed.measure] = Reach(start: base, end: base + amount)
    }
    total = piles[PileKey(kind: .sector, place: nil, slot: nil)]?.above ?? 0
    for (index, key) in piled {
      let (axis, method): (Axis, MarkStackingMethod) = (
        marks[index].measure, marks[index].mark.stacking
      )
      guard method != .standard, let reach: Reach = marks[index][axis],
        let (below, above) = piles[key], above > below
      else { continue }
      func moved(_ place: Double) -> Double {
        method == .center ? place - (below + above) / 2 : place / (above - below) * 100
      }
      marks[index][axis] = Reach(start: moved(reach.start), end: moved(reach.end))
    }
  }

  private func fitted(_ axis: Axis) -> Scale {
    var places: [Double] = []
    var bars: Set<Double> = []
    var wantsZero: Bool = axis == .vertical
    for placed in marks {
      guard let reach: Reach = placed[axis] else { continue }
      let hasLength: Bool = placed.mark.startsAtZero && placed.measure == axis
      wantsZero = wantsZero || hasLength
      places +=
        hasLength && settings[axis].domain.includesZero == false && placed.mark.kind == .area
        ? [reach.end] : [reach.start, reach.end]
      if [.bar, .rectangle].contains(placed.mark.kind), !hasLength, !reach.isBand,
        placed.mark[axis].end == nil
      {
        bars.insert(reach.tip)
      }
    }
    let sorted: [Double] = bars.sorted()
    if !bars.isEmpty {
      barSpacing[axis] = zip(sorted.dropFirst(), sorted).map(-).min() ?? .infinity
    }
    var scale: Scale = self[axis]
    scale.fit(places, settings: settings[axis], wantsZero: wantsZero && bars.isEmpty)
    return scale
  }
}

extension _Mark {
  fileprivate var startsAtZero: Bool {
    [.bar, .area, .sector].contains(kind) && self[measure].end == nil
      && self[measure].start?.isAmount == true
  }
}

extension [_Mark] {
  fileprivate func entries(along axis: Axis) -> [LabeledDatum] {
    compactMap { $0[axis].start } + compactMap { $0[axis].end }
  }
}
