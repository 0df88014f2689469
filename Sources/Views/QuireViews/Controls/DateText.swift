/// A day as a person types it.
package struct DateText {
  private let calendar: Calendar
  private let locale: Locale

  package init(_ environment: EnvironmentValues) {
    // The only calendar that GTK shows.
    var calendar: Calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = environment.timeZone
    (self.calendar, locale) = (calendar, environment.locale)
  }

  package func string(from date: Date) -> String { formatter(.medium).string(from: date) }

  /// The day that a text names, at the time of day of `date`. It reads 2031-03-04, and the locale's own forms.
  package func date(from text: String, at date: Date) -> Date? {
    let text: String = text.trimmingCharacters(in: .whitespaces)
    let standard: DateFormatter = formatter(.none)
    standard.dateFormat = "y-MM-dd"
    let isStandard: Bool = text.wholeMatch(of: /\d{4}-\d\d?-\d\d?/) != nil
    let forms: [DateFormatter] = isStandard ? [standard] : [.short, .medium, .long].map(formatter)
    // A year of one or three digits is one that is still being typed.
    guard let day: Date = forms.lazy.compactMap({ $0.date(from: text) }).first,
      case let parts = calendar.dateComponents([.year, .month, .day], from: day),
      (1000...9999).contains(parts.year ?? 0)
    else { return nil }
    return setting(parts, of: date)
  }

  package func parts(of date: Date) -> DateComponents {
    calendar.dateComponents([.year, .month, .day, .hour, .minute], from: date)
  }

  /// The date with the day or the time that `new` has.
  package func setting(_ new: DateComponents, of date: Date) -> Date? {
    let old: DateComponents = parts(of: date)
    return calendar.date(
      from: DateComponents(
        year: new.year ?? old.year, month: new.month ?? old.month, day: new.day ?? old.day,
        hour: new.hour ?? old.hour, minute: new.minute ?? old.minute))
  }

  private func formatter(_ style: DateFormatter.Style) -> DateFormatter {
    let formatter: DateFormatter = DateFormatter()
    (formatter.locale, formatter.calendar, formatter.timeZone) = (
      locale, calendar, calendar.timeZone
    )
    formatter.dateStyle = style
    formatter.twoDigitStartDate = calendar.date(byAdding: .year, value: -70, to: .now)
    return formatter
  }
}
