import QuireTesting
import SwiftUI
import Testing
import UserNotifications

@MainActor final class NotificationTests {
  /// Hears of what comes due, and shows none of it.
  private final class Listener: NSObject, UNUserNotificationCenterDelegate {
    var titles: [String] = []

    func userNotificationCenter(
      _: UNUserNotificationCenter, willPresent notification: UNNotification,
      withCompletionHandler completionHandler: @escaping (UNNotificationPresentationOptions) -> Void
    ) {
      titles.append(
        "\(notification.request.content.title) \(notification.request.content.userInfo["row"] ?? "")"
      )
      completionHandler([])
    }
  }

  private let file = URL.temporaryDirectory.appending(path: "\(UUID())/notifications.json")
  private let listener = Listener()

  deinit { try? FileManager.default.removeItem(at: file.deletingLastPathComponent()) }

  private func start() -> UNUserNotificationCenter {
    let center = UNUserNotificationCenter(file: file)
    center.delegate = listener
    return center
  }

  private func request(_ title: String, _ trigger: UNNotificationTrigger?, info: Any = 7)
    -> UNNotificationRequest
  {
    let content = UNMutableNotificationContent()
    (content.title, content.userInfo) = (title, ["row": info])
    return UNNotificationRequest(
      identifier: String(title.prefix(1)), content: content, trigger: trigger)
  }

  private func after(_ seconds: TimeInterval, repeats: Bool = false) -> UNNotificationTrigger {
    UNTimeIntervalNotificationTrigger(timeInterval: seconds, repeats: repeats)
  }

  @Test func requestsComeDueAreReplacedAndAreRemoved() async throws {
    let center = start()
    let past = UNCalendarNotificationTrigger(
      dateMatching: DateComponents(year: 2001, month: 1, day: 1), repeats: false)
    for request in [
      request("a", after(9000)), request("a2", after(0.01)), request("b", after(9000)),
      request("c", after(9000)), request("d", past),
    ] {
      try await center.add(request)
    }
    center.removePendingNotificationRequests(withIdentifiers: ["b"])
    try await TestScreen(EmptyView()).settle { listener.titles == ["a2 7"] }
    #expect(await center.pendingNotificationRequests().map(\.identifier) == ["c"])
  }

  @Test func whatIsOverdueShowsOnceAtTheNextStart() async throws {
    let daily = UNCalendarNotificationTrigger(dateMatching: DateComponents(hour: 9), repeats: true)
    for request in [request("once", after(9000)), request("daily", daily)] {
      try await start().add(request)
    }
    let text = try String(contentsOf: file, encoding: .utf8).replacing(
      /"due":[0-9.]+/, with: #""due":0"#)
    try text.write(to: file, atomically: true, encoding: .utf8)

    let center = start()
    try await TestScreen(EmptyView()).settle { listener.titles.sorted() == ["daily 7", "once 7"] }
    let pending = await center.pendingNotificationRequests()
    #expect(
      pending.map { ($0.trigger as? UNCalendarNotificationTrigger)?.dateComponents.hour } == [9])
  }

  @Test func whatCannotBeKeptIsRefused() async {
    let center = start()
    for request in [
      request("a", after(1, repeats: true)), request("b", after(.nan)),
      request("c", nil, info: Listener()),
    ] {
      await #expect(throws: UNError.self) { try await center.add(request) }
    }
    #expect(await center.pendingNotificationRequests().isEmpty)
  }

  @Test func aDayThatAMonthLacksWaitsForOneThatHasIt() throws {
    let wanted = DateComponents(month: 2, day: 29, hour: 9)
    let due = try #require(
      UNCalendarNotificationTrigger(dateMatching: wanted, repeats: true).nextTriggerDate())
    #expect(Calendar.current.date(due, matchesComponents: wanted))
  }
}
