import Foundation

/// Writes how long ago a date was, or how far ahead it is.
public final class RelativeDateTimeFormatter {
  /// Whether there are words such as "yesterday".
  public enum DateTimeStyle: Sendable { case numeric, named }

  /// How long the names of units are.
  public enum UnitsStyle: Sendable { case full, spellOut, short, abbreviated }

  public var dateTimeStyle: DateTimeStyle = .numeric
  public var unitsStyle: UnitsStyle = .full
  public var calendar: Calendar! = .current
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
    return Date.AnchoredRelativeFormatStyle(
      anchor: date, presentation: dateTimeStyle == .named ? .named : .numeric, unitsStyle: units,
      locale: locale ?? .current, calendar: calendar ?? .current
    ).format(referenceDate)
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
