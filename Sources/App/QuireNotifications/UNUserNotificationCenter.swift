import QuireFoundation

/// Shows desktop notifications while the program runs, and at its next start those that came due in between.
public final class UNUserNotificationCenter: NSObject, @unchecked Sendable {
  private struct State {
    weak var delegate: (any UNUserNotificationCenterDelegate)?
    var delivered: [(notification: UNNotification, number: UInt32?)] = []
    var timer: (any DispatchSourceTimer)?
  }

  private static let shared: UNUserNotificationCenter = UNUserNotificationCenter(.standard)

  private let schedule: Schedule
  private let state: Locked<State> = Locked(State())

  init(_ schedule: Schedule) {
    self.schedule = schedule
    super.init()
    wake(at: .now)
  }

  /// A centre with a schedule of its own.
  package convenience init(file: URL) { self.init(Schedule(file: file)) }

  public static func current() -> UNUserNotificationCenter { shared }

  public weak var delegate: (any UNUserNotificationCenterDelegate)? {
    get { state.withValue { $0.delegate } }
    set { state.withValue { $0.delegate = newValue } }
  }

  // MARK: Permission, which on Linux is the desktop's own business

  @discardableResult
  public func requestAuthorization(options: UNAuthorizationOptions = []) async throws -> Bool {
    true
  }

  public func requestAuthorization(
    options: UNAuthorizationOptions = [], completionHandler: @escaping (Bool, (any Error)?) -> Void
  ) {
    later { completionHandler(true, nil) }
  }

  public func notificationSettings() async -> UNNotificationSettings { UNNotificationSettings() }

  public func getNotificationSettings(completionHandler: @escaping (UNNotificationSettings) -> Void)
  {
    later { completionHandler(UNNotificationSettings()) }
  }

  /// Has no effect on Linux.
  public func setBadgeCount(_ count: Int) async throws {}

  /// Has no effect on Linux.
  public func setBadgeCount(
    _ count: Int, withCompletionHandler completionHandler: (((any Error)?) -> Void)? = nil
  ) {
    later { completionHandler?(nil) }
  }

  // MARK: Waiting requests

  public func add(_ request: UNNotificationRequest) async throws { try store(request) }

  public func add(
    _ request: UNNotificationRequest,
    withCompletionHandler completionHandler: (((any Error)?) -> Void)? = nil
  ) {
    guard let completionHandler else { return reporting { try store(request) } }
    do {
      try store(request)
      later { completionHandler(nil) }
    } catch {
      later { completionHandler(error) }
    }
  }

  public func pendingNotificationRequests() async -> [UNNotificationRequest] { pending }

  public func getPendingNotificationRequests(
    completionHandler: @escaping ([UNNotificationRequest]) -> Void
  ) {
    later { [pending] in completionHandler(pending) }
  }

  public func removePendingNotificationRequests(withIdentifiers identifiers: [String]) {
    reporting { try schedule.change { $0.removeAll { identifiers.contains($0.identifier) } } }
  }

  public func removeAllPendingNotificationRequests() {
    reporting { try schedule.change { $0 = [] } }
  }

  // MARK: Those of this run that have been shown

  public func deliveredNotifications() async -> [UNNotification] {
    state.withValue { $0.delivered.map(\.notification) }
  }

  public func getDeliveredNotifications(completionHandler: @escaping ([UNNotification]) -> Void) {
    later { [state] in completionHandler(state.withValue { $0.delivered.map(\.notification) }) }
  }

  public func removeDeliveredNotifications(withIdentifiers identifiers: [String]) {
    withdraw(where: identifiers.contains)
  }

  public func removeAllDeliveredNotifications() { withdraw { _ in true } }

  // MARK: Private

  private var pending: [UNNotificationRequest] {
    var requests: [UNNotificationRequest] = []
    reporting { requests = try schedule.entries().map(\.request) }
    return requests
  }

  private func store(_ request: UNNotificationRequest) throws {
    guard !request.hasUnfitInfo else {
      throw UNError(
        description:
          "The userInfo of '\(request.identifier)' is no property list. Use strings, numbers, dates and data."
      )
    }
    let trigger: UNNotificationTrigger? = request.trigger
    if case .after(let interval) = trigger?.rule,
      !(interval >= (trigger?.repeats == true ? 60 : 0) && interval.isFinite)
    {
      throw UNError(
        description:
          "The interval of '\(request.identifier)' must be positive, and at least a minute if it repeats."
      )
    }
    // A date that has passed never comes.
    let due: Date? = trigger.map { $0.nextTriggerDate() } ?? .now
    try schedule.change { entries in
      entries.removeAll { $0.identifier == request.identifier }
      guard let due else { return }
      entries.append(
        Schedule.Entry(
          identifier: request.identifier, content: request.content.values, rule: trigger?.rule,
          repeats: trigger?.repeats == true, due: due))
    }
    wake(at: .now)
  }

  private func wake(at date: Date) {
    let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource(queue: .main)
    timer.schedule(wallDeadline: .now() + min(max(0, date.timeIntervalSinceNow), 86_400))
    timer.setEventHandler { [weak self] in MainActor.assumeIsolated { self?.deliverDue() } }
    state.withValue { exchange(&$0.timer, with: timer) }?.cancel()
    timer.resume()
  }

  @MainActor private func deliverDue() {
    reporting {
      for notification in try schedule.takeDue(at: .now) {
        guard let delegate else {
          show(notification)
          continue
        }
        delegate.userNotificationCenter(self, willPresent: notification) { [weak self] options in
          if !options.isDisjoint(with: [.banner, .list, .alert]) {
            onMainQueue { self?.show(notification) }
          }
        }
      }
      if let next: Date = try schedule.entries().map(\.due).min() { wake(at: next) }
    }
  }

  @MainActor private func show(_ notification: UNNotification) {
    withdraw { $0 == notification.request.identifier }
    let number: UInt32? = DesktopNotifications.show(notification.request.content) { [weak self] in
      guard let self else { return }
      delegate?.userNotificationCenter(self, didReceive: UNNotificationResponse(notification)) {}
    }
    state.withValue { $0.delivered.append((notification, number)) }
  }

  private func withdraw(where isMeant: (String) -> Bool) {
    let numbers: [UInt32] = state.withValue { state in
      defer { state.delivered.removeAll { isMeant($0.notification.request.identifier) } }
      return state.delivered.filter { isMeant($0.notification.request.identifier) }.compactMap(
        \.number)
    }
    onMainQueue { numbers.forEach(DesktopNotifications.close) }
  }

  private func reporting(_ work: () throws -> Void) {
    do { try work() } catch { UnattendedFailure.report("Could not schedule notifications", error) }
  }

  private func later(_ work: @escaping () -> Void) {
    nonisolated(unsafe) let work: () -> Void = work
    DispatchQueue.main.async { work() }
  }
}

/// Runs as the program is loaded, so that what is overdue shows even if the app asks for nothing.
@_cdecl("quire_resume_notifications")
package func resumeNotifications() {
  DispatchQueue.main.async {
    if FileManager.default.fileExists(atPath: Schedule.standard.file.path) {
      _ = UNUserNotificationCenter.current()
    }
  }
}
