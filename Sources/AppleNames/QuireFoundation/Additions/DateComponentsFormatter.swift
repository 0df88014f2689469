import Foundation

/// Writes a length of time. It has no months or years, whose names Foundation on Linux does not give.
public final class DateComponentsFormatter {
  /// The units that may be written.
  public struct Units: OptionSet, Sendable {
    public static let second: Self = Self(rawValue: 1)
    public static let minute: Self = Self(rawValue: 2)
    public static let hour: Self = Self(rawValue: 4)
    public static let day: Self = Self(rawValue: 8)
    public static let weekOfMonth: Self = Self(rawValue: 16)

    public let rawValue: Int

    public init(rawValue: Int) { self.rawValue = rawValue }
  }

  /// How units are written: `1:05`, `1h 5m`, `1 hr, 5 min` or `1 hour, 5 minutes`.
  public enum UnitsStyle: Sendable { case positional, abbreviated, brief, short, full }

  /// What becomes of units that are zero.
  public struct ZeroFormattingBehavior: OptionSet, Sendable {
    public static let `default`: Self = Self(rawValue: 1)
    public static let dropLeading: Self = .default
    public static let dropAll: Self = .default
    public static let pad: Self = Self(rawValue: 2)

    public let rawValue: Int

    public init(rawValue: Int) { self.rawValue = rawValue }
  }

  private typealias Unit = (option: Units, seconds: Int, name: Duration.UnitsFormatStyle.Unit)

  private static let units: [Unit] = [
    (.weekOfMonth, 604_800, .weeks), (.day, 86_400, .days), (.hour, 3600, .hours),
    (.minute, 60, .minutes),
    (.second, 1, .seconds),
  ]

  /// If it is empty, all are.
  public var allowedUnits: Units = []
  public var unitsStyle: UnitsStyle = .positional
  public var zeroFormattingBehavior: ZeroFormattingBehavior = .default
  /// Zero means no limit. The style `positional` has none.
  public var maximumUnitCount: Int = 0
  /// Also gives the language.
  public var calendar: Calendar? = .current

  public init() {}

  /// Days are those of the calendar, which may be longer or shorter than 24 hours.
  public func string(from start: Date, to end: Date) -> String? {
    guard allowedUnits.isEmpty || !allowedUnits.isDisjoint(with: [.day, .weekOfMonth]) else {
      return string(from: end.timeIntervalSince(start))
    }
    return string(
      from: (calendar ?? .current).dateComponents([.day, .second], from: start, to: end))
  }

  /// Nil if there are months or years.
  public func string(from components: DateComponents) -> String? {
    guard components.year ?? 0 == 0, components.month ?? 0 == 0 else { return nil }
    let counts: [Int?] = [
      components.weekOfMonth, components.day, components.hour, components.minute, components.second,
    ]
    return string(
      from: zip(counts, Self.units).reduce(0) { $0 + Double($1.0 ?? 0) * Double($1.1.seconds) })
  }

  /// Nil unless the interval is a finite number of seconds. What is left over after the last unit is dropped.
  public func string(from interval: TimeInterval) -> String? {
    guard let seconds: Int = Int(exactly: interval.rounded(.towardZero)), seconds != .min else {
      return nil
    }
    let units: [Unit] = Self.units.filter {
      allowedUnits.isEmpty || allowedUnits.contains($0.option)
    }
    guard let least: Int = units.last?.seconds else { return nil }
    let whole: Int = seconds - seconds % least
    guard unitsStyle == .positional else { return words(for: whole, in: units) }
    return (whole < 0 ? "-" : "") + digits(for: abs(whole), in: units)
  }

  private func words(for seconds: Int, in units: [Unit]) -> String {
    let width: Duration.UnitsFormatStyle.UnitWidth =
      switch unitsStyle {
      case .positional, .abbreviated: .narrow
      case .brief: .condensedAbbreviated
      case .short: .abbreviated
      case .full: .wide
      }
    return Duration.UnitsFormatStyle(
      allowedUnits: Set(units.map(\.name)), width: width,
      maximumUnitCount: maximumUnitCount > 0 ? maximumUnitCount : nil,
      zeroValueUnits: zeroFormattingBehavior.contains(.pad) ? .show(length: 1) : .hide
    ).locale(calendar?.locale ?? .current).format(.seconds(seconds))
  }

  /// Days and weeks are written as words, in front of the clock's digits.
  private func digits(for seconds: Int, in units: [Unit]) -> String {
    let (long, short): ([Unit], [Unit]) = (
      units.filter { $0.seconds > 3600 }, units.filter { $0.seconds <= 3600 }
    )
    var rest: Int = long.last.map { seconds % $0.seconds } ?? seconds
    let days: [String] =
      rest < seconds || short.isEmpty ? [words(for: seconds - rest, in: long)] : []
    var counts: [Int] = short.map { unit in
      exchange(&rest, with: rest % unit.seconds) / unit.seconds
    }
    let pads: Bool = zeroFormattingBehavior.contains(.pad)
    while !pads, days.isEmpty, counts.count > 1, counts[0] == 0 { counts.removeFirst() }
    let clock: [String] = counts.enumerated().map {
      ($1 < 10 && ($0 > 0 || pads) ? "0" : "") + String($1)
    }
    return (days + (clock.isEmpty ? [] : [clock.joined(separator: ":")])).joined(separator: " ")
  }
}
