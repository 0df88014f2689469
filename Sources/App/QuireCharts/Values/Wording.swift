/// Writes values for axes, legends and screen readers.
struct Wording {
  let locale: Locale
  let calendar: Calendar

  init(_ environment: EnvironmentValues) {
    var calendar: Calendar = environment.calendar
    if environment.timeZone != .current { calendar.timeZone = environment.timeZone }
    (locale, self.calendar) = (environment.locale, calendar)
  }

  private var dates: Date.FormatStyle {
    Date.FormatStyle(locale: locale, calendar: calendar, timeZone: calendar.timeZone)
  }

  /// A value in full.
  func text(for datum: _Datum, unit: Calendar.Component? = nil) -> String {
    switch datum {
    case .category(let name): return name
    case .number(let number, _):
      let style: FloatingPointFormatStyle<Double> = .number.locale(locale)
      let isExtreme: Bool = number != 0 && !(1e-5..<1e15).contains(abs(number))
      return (isExtreme ? style.notation(.scientific) : style).format(number)
    case .date(let date):
      guard datum.quantity != nil else { return "" }
      if unit == .year { return dates.year().format(date) }
      if unit == .month || unit == .quarter { return dates.year().month().format(date) }
      let day: Date.FormatStyle = dates.year().month().day()
      let hasTime: Bool =
        unit.map { $0.seconds < 86400 } ?? (calendar.startOfDay(for: date) != date)
      return (hasTime ? day.hour().minute() : day).format(date)
    }
  }

  func text(for entry: LabeledDatum) -> String {
    text(for: entry.datum, unit: entry.unit) + (entry.end.map { " to " + text(for: $0) } ?? "")
  }

  /// A value on an axis, with no more detail than tells it from its neighbours.
  func label(for datum: _Datum, among ticks: Ticks) -> String {
    if let number: Double = datum.number, ticks.step >= 100_000, abs(number) < 1e15 {
      return number.formatted(
        .number.notation(.compactName).precision(.significantDigits(1...6)).locale(locale))
    }
    guard case .date(let date) = datum else { return text(for: datum) }
    let day: Date.FormatStyle = dates.month().day()
    let style: Date.FormatStyle =
      switch ticks.step / 86400 {
      case 360...: dates.year()
      case 28...: calendar.component(.month, from: date) == 1 ? dates.year() : dates.month()
      case 0.9...: day
      case _ where calendar.startOfDay(for: date) == date: day
      case _ where ticks.step < 60: dates.hour().minute().second()
      default: dates.hour().minute()
      }
    return style.format(date)
  }

  /// What a mark shows, such as "Day: Mon, Pages: 12".
  func description(of mark: _Mark, measuring axis: Axis) -> String {
    func phrase(_ span: MarkSpan) -> [String] {
      [span.start, span.end].compactMap { $0.map(labeled) }
    }
    var names: [String] = phrase(mark[axis.crossing])
    for case let entry? in [mark.series, mark.group, mark.styleKey, mark.symbolKey, mark.lineKey]
    where !names.contains(labeled(entry)) {
      names.append(labeled(entry))
    }
    let parts: [String] =
      (mark.spokenLabel.map { [$0] } ?? names)
      + (mark.spokenValue.map { [$0] } ?? phrase(mark[axis]))
    return parts.joined(separator: ", ")
  }

  private func labeled(_ entry: LabeledDatum) -> String {
    entry.label.isEmpty ? text(for: entry) : "\(entry.label): \(text(for: entry))"
  }
}
