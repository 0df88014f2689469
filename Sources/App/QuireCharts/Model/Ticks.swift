/// The places that an axis marks.
struct Ticks {
  /// More than this could never be told apart, so a finer stride is widened.
  static let limit: Double = 200

  var places: [Double]
  /// The usual distance between them.
  var step: Double
}

extension Scale {
  private static let dateSteps: [(unit: Calendar.Component, count: Int)] = [
    (Calendar.Component.second, [1, 5, 15, 30]), (.minute, [1, 5, 15, 30]), (.hour, [1, 3, 6, 12]),
    (.day, [1, 2, 3]), (.weekOfYear, [1, 2]), (.month, [1, 2, 3, 6]),
    (.year, [1, 2, 5, 10, 20, 50, 100, 500, 1000]),
  ].flatMap { unit, counts in counts.map { (unit, $0) } }

  /// - Parameter room: How many dates there is room for, unless the rule says.
  func ticks(for rule: AxisMarkValues.Rule, in window: ClosedRange<Double>, room: Int) -> Ticks {
    var ticks: Ticks
    switch (rule, kind) {
    case (.listed(let values), _):
      let places: [Double] = values.compactMap { reach(of: $0)?.start }
      ticks = Ticks(places: places, step: places.count > 1 ? abs(places[1] - places[0]) : 86400)
    case (_, .category):
      ticks = multiples(
        of: (window.length / Ticks.limit).rounded(.up),
        in: window.lowerBound.rounded(.down)...window.upperBound)
    case (.dates(let unit, let count, let own), .date):
      ticks = dates(every: count, unit, in: window, calendar: own ?? calendar, isRound: false)
    case (_, .date):
      var wanted: Double = window.length / Double(max(1, room))
      if case .automatic(let count?, _) = rule {
        wanted = window.length / Double(max(1, count)) * 0.75
      }
      let (unit, count): (Calendar.Component, Int) =
        Self.dateSteps.first {
          $0.unit.seconds * Double($0.count) >= max(wanted, self.unit?.seconds ?? 0) * 0.98
        } ?? (.year, 1000)
      ticks = dates(every: count, unit, in: window, calendar: calendar, isRound: true)
    case (_, .number) where isLogarithmic:
      let powers: ClosedRange<Double> = log10(window.lowerBound)...log10(window.upperBound)
      let exponents: Ticks = multiples(of: max(1, (powers.length / 8).rounded(.up)), in: powers)
      ticks = Ticks(places: exponents.places.map { pow(10, $0) }, step: 1)
    case (_, .number):
      var own: Double? = numberStep(for: rule, over: window)
      if case .automatic(nil, 0) = rule, window == domain { own = step ?? own }
      ticks = multiples(of: own ?? window.length, in: window)
    }
    let slack: Double = window.length * 1e-9
    // A tick that starts a band needs the middle of the band on show.
    let shift: Double = kind == .category ? 0.5 : (unit?.seconds ?? 0) / 2
    ticks.places.removeAll {
      $0 + shift < window.lowerBound - slack || $0 + shift > window.upperBound + slack
    }
    if ticks.places.isEmpty, kind == .date, case .dates = rule {
      ticks.places = [window.lowerBound]
    }
    return ticks
  }

  /// The distance between numbers: the one that was asked for, or 1, 2 or 5 times a power of ten.
  func numberStep(for rule: AxisMarkValues.Rule, over window: ClosedRange<Double>) -> Double? {
    switch rule {
    case .numbers(let step) where step.isFinite && step > 0 && window.length / step < 1e9:
      return step * max(1, (window.length / step / Ticks.limit).rounded(.up))
    case .automatic(let count, let minimum):
      let intervals: Double = count.map { min(max(1, Double($0)), Ticks.limit) } ?? 5
      let least: Double = max(
        window.length / intervals, minimum.isFinite ? minimum : 0, isInteger ? 1 : 0)
      let power: Double = pow(10, log10(least).rounded(.down))
      return [1, 2, 5, 10].map { $0 * power }.first { $0 >= least * 0.999 }
    case .listed: return nil
    default: return numberStep(for: .automatic(count: nil), over: window)
    }
  }

  private func multiples(of step: Double, in window: ClosedRange<Double>) -> Ticks {
    let first: Double = (window.lowerBound / step - 1e-9).rounded(.up)
    let count: Double = (window.upperBound / step + 1e-9).rounded(.down) - first
    guard (0...2 * Ticks.limit).contains(count) else { return Ticks(places: [], step: step) }
    return Ticks(places: (0...Int(count)).map { (first + Double($0)) * step }, step: step)
  }

  /// Counts from the start of the domain, so that the dates stay put while the chart scrolls.
  ///
  /// - Parameter isRound: Whether to mark, say, every sixth hour of the day and not of the domain.
  private func dates(
    every count: Int, _ unit: Calendar.Component, in window: ClosedRange<Double>,
    calendar: Calendar, isRound: Bool
  ) -> Ticks {
    let wanted: Double = min(max(1, Double(count)), 1e6)
    let count: Double =
      wanted * max(1, (window.length / (wanted * unit.seconds) / Ticks.limit).rounded(.up))
    let step: Double = count * unit.seconds
    let larger: [Calendar.Component: Calendar.Component] = [
      .second: .minute, .minute: .hour, .hour: .day, .month: .year,
    ]
    guard
      let origin: Double = calendar.band(
        of: isRound ? larger[unit] ?? unit : unit, at: domain.lowerBound)?.start
    else { return Ticks(places: [], step: step) }
    let start: Date = Date(timeIntervalSinceReferenceDate: origin)
    let past: Int =
      isRound && unit == .year ? calendar.component(.year, from: start) % Int(count) : 0
    let first: Int = max(0, Int((window.lowerBound - origin) / step) - 1)
    let places: [Double] = (first...first + Int(window.length / step) + 3).compactMap {
      let units: Int = $0 * Int(count) - past
      // Foundation cannot add quarters.
      return unit == .quarter
        ? calendar.date(byAdding: .month, value: 3 * units, to: start)
        : calendar.date(byAdding: unit.steppable, value: units, to: start)
    }.map(\Date.timeIntervalSinceReferenceDate)
    return Ticks(places: places, step: step)
  }
}

extension ClosedRange<Double> {
  var length: Double { upperBound - lowerBound }
}
