/// A stretch of a scale. The categories lie from 0 to 1, from 1 to 2 and so on; dates are seconds.
struct Reach {
  var start: Double
  var end: Double
  /// Whether this is the room of one value, such as a category or a day, and not two values.
  var isBand: Bool = false

  /// Where a point goes.
  var tip: Double { isBand ? (start + end) / 2 : end }
}

/// The values along one axis, whatever its length on screen.
struct Scale {
  enum Kind { case number, date, category }

  let kind: Kind
  let calendar: Calendar
  let isLogarithmic: Bool
  /// Whether every value is of an integer type, so that ticks should be too.
  let isInteger: Bool
  /// The unit that the dates were given in.
  let unit: Calendar.Component?
  private(set) var categories: [String] = []
  private(set) var domain: ClosedRange<Double> = 0...1
  private(set) var isReversed: Bool
  /// The distance between ticks that the domain was rounded for.
  private(set) var step: Double?
  private(set) var isEmpty: Bool = true
  private var offsets: [String: Int] = [:]

  init(_ entries: [LabeledDatum], settings: AxisSettings, calendar: Calendar) {
    let given: [_Datum]? = settings.domain.values
    kind =
      switch entries.first?.datum ?? given?.first {
      case .date: .date
      case .category: .category
      default: .number
      }
    self.calendar = calendar
    isLogarithmic = kind == .number && settings.type == .log
    isInteger = entries.allSatisfy { if case .number(_, true) = $0.datum { true } else { false } }
    unit = entries.lazy.compactMap(\.unit).first
    isReversed = settings.domain.isReversed
    for case .category(let name) in given ?? entries.map(\.datum) where offsets[name] == nil {
      offsets[name] = categories.count
      categories.append(name)
    }
  }

  /// A value's place, unless it is of another kind or cannot be drawn.
  func reach(of datum: _Datum) -> Reach? {
    switch (datum, kind) {
    case (.category(let name), .category):
      offsets[name].map { Reach(start: Double($0), end: Double($0 + 1), isBand: true) }
    case (.number, .number), (.date, .date):
      datum.quantity.flatMap { isLogarithmic && $0 <= 0 ? nil : Reach(start: $0, end: $0) }
    default: nil
    }
  }

  func reach(of entry: LabeledDatum) -> Reach? {
    guard let own: Reach = reach(of: entry.datum) else { return nil }
    if let end: _Datum = entry.end {
      return reach(of: end).map { Reach(start: own.start, end: $0.end, isBand: true) }
    }
    return entry.unit.flatMap { (entry.calendar ?? calendar).band(of: $0, at: own.start) } ?? own
  }

  func datum(at place: Double) -> _Datum? {
    switch kind {
    case .number: .number(place)
    case .date: .date(Date(timeIntervalSinceReferenceDate: place))
    case .category:
      (0...Double(categories.count)).contains(place) && !categories.isEmpty
        ? .category(categories[min(Int(place), categories.count - 1)]) : nil
    }
  }

  /// Sets the domain: the one that was asked for, or else round values around `places`.
  ///
  /// - Parameter wantsZero: Whether distances from zero matter, as the lengths of bars do.
  mutating func fit(_ places: [Double], settings: AxisSettings, wantsZero: Bool) {
    if kind == .category {
      (domain, isEmpty) = (0...Double(max(1, categories.count)), categories.isEmpty)
      return
    }
    let given: [Double] = settings.domain.values?.compactMap { reach(of: $0)?.start } ?? []
    if let first: Double = given.first, let last: Double = given.last, first != last {
      (domain, isReversed, isEmpty) = (min(first, last)...max(first, last), first > last, false)
      return
    }
    let values: AxisMarkValues = settings.marks.first?.values ?? .automatic
    var places: [Double] = (places + given).filter { !isLogarithmic || $0 > 0 }
    if case .listed(let listed) = values.rule {
      places += listed.compactMap { reach(of: $0)?.start }
    }
    guard var low: Double = places.min(), var high: Double = places.max() else { return }
    isEmpty = false

    if isLogarithmic {
      low = max(pow(10, log10(low).rounded(.down)), .leastNormalMagnitude)
      domain = low...max(low * 10, pow(10, log10(high).rounded(.up)))
      return
    }
    if kind == .number, settings.domain.includesZero ?? (wantsZero || abs(low) <= (high - low) / 4)
    {
      (low, high) = (min(low, 0), max(high, 0))
    }
    if high - low <= max(abs(high) * 1e-12, 1e-300) {
      let margin: Double = kind == .date ? 86400 : max(1, abs(high) / 10)
      (low, high) = (low == 0 && kind == .number ? 0 : low - margin, high + margin)
    }
    domain = low...high
    round(to: values, byDefault: kind == .number && wantsZero)
  }

  private mutating func round(to values: AxisMarkValues, byDefault: Bool) {
    var (low, high): (Double, Double) = (domain.lowerBound, domain.upperBound)
    if kind == .number, let step: Double = numberStep(for: values.rule, over: domain) {
      self.step = step
      (low, high) = (
        (low / step + 1e-9).rounded(.down) * step, (high / step - 1e-9).rounded(.up) * step
      )
    } else if kind == .date, case .dates(let unit, _, let own) = values.rule {
      low = (own ?? calendar).band(of: unit, at: low)?.start ?? low
      high = (own ?? calendar).band(of: unit, at: high - 0.001)?.end ?? high
    }
    if !(values.rounds.lower ?? byDefault) { low = domain.lowerBound }
    if !(values.rounds.upper ?? byDefault) { high = domain.upperBound }
    if low < high { domain = low...high }
  }
}

extension Calendar {
  /// The day, month or other unit around a moment.
  func band(of unit: Component, at place: Double) -> Reach? {
    dateInterval(of: unit.steppable, for: Date(timeIntervalSinceReferenceDate: place)).map {
      Reach(
        start: $0.start.timeIntervalSinceReferenceDate, end: $0.end.timeIntervalSinceReferenceDate,
        isBand: true)
    }
  }
}

extension Calendar.Component {
  /// The unit of the same length that a calendar can count in.
  var steppable: Self {
    switch self {
    case .second, .minute, .hour, .month, .quarter, .year: self
    case .weekOfYear, .weekOfMonth: .weekOfYear
    case .yearForWeekOfYear, .era: .year
    case .nanosecond: .second
    default: .day
    }
  }

  /// The usual length.
  var seconds: Double {
    switch steppable {
    case .second: 1
    case .minute: 60
    case .hour: 3600
    case .weekOfYear: 7 * 86400
    case .month: 30.44 * 86400
    case .quarter: 91.31 * 86400
    case .year: 365.25 * 86400
    default: 86400
    }
  }
}
