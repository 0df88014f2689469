import Foundation
import QuireFoundation
import Testing

struct FormatterTests {
  private let english = Locale(identifier: "en_US")

  @Test func aDateIsWrittenRelativeToAnother() {
    let (formatter, now) = (RelativeDateTimeFormatter(), Date(timeIntervalSince1970: 1_800_014_400))
    formatter.locale = english
    #expect(formatter.localizedString(for: now - 7200, relativeTo: now) == "2 hours ago")
    #expect(formatter.localizedString(fromTimeInterval: 180) == "in 3 minutes")
    let distances: [Double] = [90, 36 * 3600, 13 * 86_400, 50 * 86_400]
    #expect(
      distances.map { formatter.localizedString(for: now - $0, relativeTo: now) } == [
        "1 minute ago", "1 day ago", "1 week ago", "1 month ago",
      ])
    formatter.dateTimeStyle = .named
    #expect(formatter.localizedString(for: now - 86_400, relativeTo: now) == "yesterday")
    formatter.locale = Locale(identifier: "de")
    #expect(formatter.localizedString(for: now + 86_400, relativeTo: now) == "morgen")
  }

  @Test(
    arguments: [
      (3909.9, [.hour, .minute, .second], .positional, .default, "1:05:09"),
      (309, [.hour, .minute, .second], .positional, .default, "5:09"),
      (309, [.hour, .minute, .second], .positional, .pad, "00:05:09"),
      (-7509, [.minute, .second], .positional, .default, "-125:09"),
      (90_309, [], .positional, .default, "1d 1:05:09"),
      (3959, [.hour, .minute], .abbreviated, .default, "1h 5m"),
      (3900, [.hour, .minute], .short, .default, "1 hr, 5 min"),
      (3600, [.hour, .minute], .full, .default, "1 hour"),
      (.infinity, [], .full, .default, nil),
    ]
      as [(
        Double, DateComponentsFormatter.Units, DateComponentsFormatter.UnitsStyle,
        DateComponentsFormatter.ZeroFormattingBehavior, String?
      )])
  func aLengthOfTimeIsWritten(
    seconds: Double, units: DateComponentsFormatter.Units,
    style: DateComponentsFormatter.UnitsStyle,
    zeros: DateComponentsFormatter.ZeroFormattingBehavior, expected: String?
  ) {
    let formatter = DateComponentsFormatter()
    (formatter.allowedUnits, formatter.unitsStyle, formatter.zeroFormattingBehavior) = (
      units, style, zeros
    )
    formatter.calendar?.locale = english
    #expect(formatter.string(from: seconds) == expected)
  }

  @Test func aShortDayCountsAsADay() throws {
    let formatter = DateComponentsFormatter()
    (formatter.allowedUnits, formatter.unitsStyle) = (.day, .full)
    formatter.calendar?.locale = english
    formatter.calendar?.timeZone = try #require(TimeZone(identifier: "Europe/Berlin"))
    let start = try Date("2026-03-28T11:00:00Z", strategy: .iso8601)
    #expect(formatter.string(from: start, to: start + 47 * 3600) == "2 days")
    #expect(formatter.string(from: DateComponents(month: 1)) == nil)
  }

  @Test func aListIsJoined() {
    let formatter = ListFormatter()
    formatter.locale = Locale(identifier: "de")
    #expect(formatter.string(from: ["Hafer", 2, "Roggen"]) == "Hafer, 2 und Roggen")
  }
}
