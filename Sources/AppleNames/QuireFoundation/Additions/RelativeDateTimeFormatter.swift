import Foundation

/// Writes how long ago a date was, or how far ahead it is.
public final class RelativeDateTimeFormatter {
  /// Whether there are words such as "yesterday".
  public enum DateTimeStyle: Sendable { case numeric, named }

  /// How long the names of units are.
  public enum UnitsStyle: Sendable { case full, spellOut, short, abbreviated }

  private static let units: [Calendar.Component] = [
    .year, .month, .weekOfMonth, .day, .hour, .minute, .second,
  ]

  public var dateTimeStyle: DateTimeStyle = .numeric
  public var unitsStyle: UnitsStyle = .full
  public var calendar: Calendar! = .current
  public var formattingContext: Formatter.Context = .unknown
  public var locale: Locale! = .current

  public init() {}

  public func localizedString(for date: Date, relativeTo referenceDate: Date) -> String {
    let units: Date.RelativeFormatStyle.UnitsStyle =
      switch unitsStyle {
      case .full: .wide
      case .spellOut: .spellOut
      case .short: .abbreviated
      case .abbreviated: .narrow
      }
    // The format style rounds, where this counts only whole units.
    let calendar: Calendar = calendar ?? .current
    let whole: Date? = Self.units.lazy.compactMap { unit -> Date? in
      let count: Int =
        calendar.dateComponents([unit], from: referenceDate, to: date).value(for: unit) ?? 0
      return count == 0 ? nil : calendar.date(byAdding: unit, value: count, to: referenceDate)
    }.first
    let isCapital: Bool = [.beginningOfSentence, .standalone, .listItem].contains(formattingContext)
    return Date.AnchoredRelativeFormatStyle(
      anchor: whole ?? referenceDate, presentation: dateTimeStyle == .named ? .named : .numeric,
      unitsStyle: units,
      locale: locale ?? .current, calendar: calendar,
      capitalizationContext: isCapital ? .beginningOfSentence : .unknown
    ).format(referenceDate)
  }

  public func localizedString(from components: DateComponents) -> String {
    let now: Date = .now
    return localizedString(
      for: (calendar ?? .current).date(byAdding: components, to: now) ?? now, relativeTo: now)
  }

  public func localizedString(fromTimeInterval interval: TimeInterval) -> String {
    let now: Date = .now
    return localizedString(for: now + interval, relativeTo: now)
  }

  /// Nil for anything but a date.
  public func string(for value: Any?) -> String? {
    (value as? Date).map { localizedString(for: $0, relativeTo: .now) }
  }
}
