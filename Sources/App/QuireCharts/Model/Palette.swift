/// The colour, symbol and dashes that each series gets.
@MainActor
struct Palette {
  /// The values that choose a look, in the order in which they first appear.
  struct Keys {
    private(set) var all: [_Datum] = []
    private(set) var offsets: [_Datum: Int] = [:]

    init(_ values: [_Datum]) {
      for value in values where offsets.index(forKey: value) == nil {
        offsets[value] = all.count
        all.append(value)
      }
    }
  }

  private static let colors: [Color] = [
    .blue, .green, .orange, .purple, .red, .teal, .yellow, .pink, .indigo, .brown, .mint, .gray,
  ]
  private static let dashes: [[CGFloat]] = [[], [6, 5], [1, 4], [10, 4, 1, 4]]

  let styleKeys: Keys
  let symbolKeys: Keys
  /// The ends of the colour scale, if numbers choose the colours.
  let shades: ClosedRange<Double>?
  private let lineKeys: Keys
  private let largestSize: Double
  private let settings: ChartSettings
  private let environment: EnvironmentValues
  private let circle: AnyShape = AnyShape(BasicChartSymbolShape.circle)
  private let symbols: [AnyShape]

  init(_ marks: [_Mark], settings: ChartSettings, environment: EnvironmentValues) {
    (self.settings, self.environment) = (settings, environment)
    styleKeys = Keys((settings.styles.domain ?? []) + marks.compactMap { $0.styleKey?.datum })
    symbolKeys = Keys((settings.symbols.domain ?? []) + marks.compactMap { $0.symbolKey?.datum })
    lineKeys = Keys(marks.compactMap { $0.lineKey?.datum })
    largestSize = marks.compactMap { $0.sizeKey?.datum.quantity }.max() ?? 0
    symbols = settings.symbols.range ?? BasicChartSymbolShape.all.map(AnyShape.init)
    let numbers: [Double] = (settings.styles.domain ?? styleKeys.all).filter { $0.number != nil }
      .compactMap(\.quantity)
    let isListed: Bool = settings.styles.mapping != nil || settings.styles.domain?.count ?? 0 > 2
    shades = isListed ? nil : numbers.min().flatMap { low in numbers.max().map { low...$0 } }
  }

  /// The colours that numbers run through.
  var ramp: [Color] {
    let given: [Color] =
      settings.styles.range?.map { Color($0._paint(in: environment).color) } ?? []
    return given.isEmpty ? [Color.blue.opacity(0.15), .blue] : given
  }

  func style(of mark: _Mark) -> any ShapeStyle {
    let style: any ShapeStyle = mark.style ?? style(for: mark.styleKey?.datum)
    return mark.opacity < 1 ? style.opacity(max(0, mark.opacity)) : style
  }

  func style(for key: _Datum?) -> any ShapeStyle {
    guard let key, let offset: Int = styleKeys.offsets[key] else {
      return environment.styling.foreground ?? environment.styling.tint ?? Color.accentColor
    }
    if let shades, let number: Double = key.quantity {
      let ramp: [Color] = ramp
      let fraction: Double = shades.length > 0 ? (number - shades.lowerBound) / shades.length : 1
      let place: Double = min(max(fraction, 0), 1) * Double(ramp.count - 1)
      return ramp[Int(place)].mix(
        with: ramp[Int(place.rounded(.up))], by: place - place.rounded(.down))
    }
    return settings.styles.mapping?(key) ?? settings.styles.range?[cycling: offset]
      ?? Self.colors[offset % Self.colors.count]
  }

  /// The symbol at a mark's point. A line has none unless it asks.
  func symbol(of mark: _Mark) -> AnyShape? {
    guard mark.symbolView == nil else { return nil }
    return mark.symbol
      ?? (mark.kind == .point || mark.symbolKey != nil ? symbol(for: mark.symbolKey?.datum) : nil)
  }

  func symbol(for key: _Datum?) -> AnyShape {
    key.flatMap { symbolKeys.offsets[$0] }.flatMap { symbols[cycling: $0] } ?? circle
  }

  func symbolSize(of mark: _Mark) -> CGSize {
    let share: Double? =
      largestSize > 0 ? mark.sizeKey?.datum.quantity.map { $0 / largestSize } : nil
    return mark.symbolSize ?? CGSize(circleOfArea: share.map { 12 + 400 * $0 } ?? 50)
  }

  func stroke(of mark: _Mark) -> StrokeStyle {
    let dash: [CGFloat]? = mark.lineKey.flatMap { lineKeys.offsets[$0.datum] }.flatMap {
      Self.dashes[cycling: $0]
    }
    return mark.stroke
      ?? StrokeStyle(
        lineWidth: 2, lineCap: mark.kind == .line ? .round : .butt, lineJoin: .round,
        dash: dash ?? [])
  }
}

extension Array {
  fileprivate subscript(cycling offset: Int) -> Element? { isEmpty ? nil : self[offset % count] }
}
