/// What a notification says.
open class UNNotificationContent: NSObject, @unchecked Sendable {
  /// All of it, in the form in which it is kept between runs.
  struct Values: Codable {
    var title: String = ""
    var subtitle: String = ""
    var body: String = ""
    var badge: Int?
    var hasSound: Bool = false
    var categoryIdentifier: String = ""
    var threadIdentifier: String = ""
    /// A property list.
    var userInfo: Data?
  }

  var values: Values

  init(_ values: Values) { self.values = values }

  public var title: String { values.title }
  public var subtitle: String { values.subtitle }
  public var body: String { values.body }
  /// Not shown on Linux.
  public var badge: NSNumber? { values.badge.map { NSNumber(value: $0) } }
  public var sound: UNNotificationSound? { values.hasSound ? .default : nil }
  public var categoryIdentifier: String { values.categoryIdentifier }
  public var threadIdentifier: String { values.threadIdentifier }

  public var userInfo: [AnyHashable: Any] {
    values.userInfo.flatMap {
      try? PropertyListSerialization.propertyList(from: $0, format: nil) as? [String: Any]
    } ?? [:]
  }
}

/// What a notification is to say.
public final class UNMutableNotificationContent: UNNotificationContent, @unchecked Sendable {
  /// Has no effect on Linux, where the desktop decides what may interrupt.
  public var interruptionLevel: UNNotificationInterruptionLevel = .active
  private var info: [AnyHashable: Any] = [:]

  public init() { super.init(Values()) }

  public override var title: String {
    get { values.title }
    set { values.title = newValue }
  }

  public override var subtitle: String {
    get { values.subtitle }
    set { values.subtitle = newValue }
  }

  public override var body: String {
    get { values.body }
    set { values.body = newValue }
  }

  public override var badge: NSNumber? {
    get { super.badge }
    set { values.badge = newValue?.intValue }
  }

  public override var sound: UNNotificationSound? {
    get { super.sound }
    set { values.hasSound = newValue != nil }
  }

  public override var categoryIdentifier: String {
    get { values.categoryIdentifier }
    set { values.categoryIdentifier = newValue }
  }

  public override var threadIdentifier: String {
    get { values.threadIdentifier }
    set { values.threadIdentifier = newValue }
  }

  /// It must be a property list, or adding the request fails.
  public override var userInfo: [AnyHashable: Any] {
    get { info }
    set {
      info = newValue
      let list: [String: Any] = Dictionary(newValue.map { ("\($0)", $1) }) { first, _ in first }
      values.userInfo =
        PropertyListSerialization.propertyList(list, isValidFor: .binary)
        ? try? PropertyListSerialization.data(fromPropertyList: list, format: .binary, options: 0)
        : nil
    }
  }
}

/// How far a notification may get past a phone's Focus.
public enum UNNotificationInterruptionLevel: Sendable {
  case passive, active, timeSensitive, critical
}

/// The name of a sound file.
public struct UNNotificationSoundName: RawRepresentable, Hashable, Sendable {
  public let rawValue: String

  public init(rawValue: String) { self.rawValue = rawValue }

  public init(_ rawValue: String) { self.rawValue = rawValue }
}

/// A sound. Each is the desktop's own for a message.
public final class UNNotificationSound: NSObject, @unchecked Sendable {
  public static let `default`: UNNotificationSound = UNNotificationSound()
  public static let defaultCritical: UNNotificationSound = .default

  public convenience init(named name: UNNotificationSoundName) { self.init() }
}

/// When a notification is shown.
public class UNNotificationTrigger: NSObject, @unchecked Sendable {
  enum Rule: Codable {
    case after(TimeInterval)
    case matching(DateComponents)
  }

  public let repeats: Bool
  let rule: Rule

  init(_ rule: Rule, repeats: Bool) { (self.rule, self.repeats) = (rule, repeats) }

  static func make(_ rule: Rule, repeats: Bool) -> UNNotificationTrigger {
    switch rule {
    case .after(let interval):
      UNTimeIntervalNotificationTrigger(timeInterval: interval, repeats: repeats)
    case .matching(let parts): UNCalendarNotificationTrigger(dateMatching: parts, repeats: repeats)
    }
  }

  public func nextTriggerDate() -> Date? { date(after: .now) }

  func date(after start: Date) -> Date? {
    switch rule {
    case .after(let interval):
      return start + interval
    case .matching(let parts):
      var calendar: Calendar = parts.calendar ?? .current
      calendar.timeZone = parts.timeZone ?? calendar.timeZone
      // A search would go through every day up to a far one.
      if parts.year != nil, parts.month != nil, parts.day != nil {
        return calendar.date(from: parts).flatMap { $0 > start ? $0 : nil }
      }
      // A month that lacks the day is passed over. An hour that the clocks skip is not.
      return calendar.nextDate(
        after: start, matching: parts, matchingPolicy: parts.day == nil ? .nextTime : .strict)
    }
  }
}

/// Shows a notification after a time.
public final class UNTimeIntervalNotificationTrigger: UNNotificationTrigger, @unchecked Sendable {
  public let timeInterval: TimeInterval

  public init(timeInterval: TimeInterval, repeats: Bool) {
    self.timeInterval = timeInterval
    super.init(.after(timeInterval), repeats: repeats)
  }
}

/// Shows a notification when the clock and the calendar match.
public final class UNCalendarNotificationTrigger: UNNotificationTrigger, @unchecked Sendable {
  public let dateComponents: DateComponents

  public init(dateMatching dateComponents: DateComponents, repeats: Bool) {
    self.dateComponents = dateComponents
    super.init(.matching(dateComponents), repeats: repeats)
  }
}

/// A notification to show. One with the same identifier replaces it.
public final class UNNotificationRequest: NSObject, @unchecked Sendable {
  public let identifier: String
  public let content: UNNotificationContent
  /// Without one, it is shown at once.
  public let trigger: UNNotificationTrigger?
  let hasUnfitInfo: Bool

  public init(identifier: String, content: UNNotificationContent, trigger: UNNotificationTrigger?) {
    (self.identifier, self.content, self.trigger) = (
      identifier, UNNotificationContent(content.values), trigger
    )
    hasUnfitInfo = !content.userInfo.isEmpty && content.values.userInfo == nil
  }
}

/// A notification that has come due.
public final class UNNotification: NSObject, @unchecked Sendable {
  public let request: UNNotificationRequest
  public let date: Date

  init(_ request: UNNotificationRequest, date: Date) { (self.request, self.date) = (request, date) }
}

/// A click on a notification.
public final class UNNotificationResponse: NSObject, @unchecked Sendable {
  public let notification: UNNotification
  public let actionIdentifier: String = UNNotificationDefaultActionIdentifier

  init(_ notification: UNNotification) { self.notification = notification }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The action of a click on the notification itself.
public let UNNotificationDefaultActionIdentifier: String =
  "com.apple.UNNotificationDefaultActionIdentifier"
