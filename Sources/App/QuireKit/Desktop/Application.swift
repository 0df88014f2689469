import QuireViews

/// The running app.
@MainActor @preconcurrency
public final class UIApplication {
  /// Why an app was started. None is ever given.
  public struct LaunchOptionsKey: Hashable, Sendable {}

  /// A way to open a URL. There are none to choose.
  public struct OpenExternalURLOptionsKey: Hashable, Sendable {}

  /// Whether the app is in front, behind another, or quitting.
  public enum State: Sendable { case active, inactive, background }

  public static let shared: UIApplication = UIApplication()

  /// The address of the phone's settings, which a desktop cannot open.
  public nonisolated static let openSettingsURLString: String = "app-settings:"

  public nonisolated static var didBecomeActiveNotification: Notification.Name {
    name(for: .active)
  }
  public nonisolated static var willEnterForegroundNotification: Notification.Name {
    name(for: .active)
  }
  public nonisolated static var willResignActiveNotification: Notification.Name {
    name(for: .inactive)
  }
  public nonisolated static var didEnterBackgroundNotification: Notification.Name {
    name(for: .background)
  }
  public nonisolated static var willTerminateNotification: Notification.Name {
    name(for: .background)
  }

  public internal(set) weak var delegate: (any UIApplicationDelegate)?
  /// Not shown on Linux.
  public var applicationIconBadgeNumber: Int = 0
  /// Has no effect on Linux.
  public var isIdleTimerDisabled: Bool = false

  public var applicationState: State {
    [.inactive: .inactive, .background: .background][Desktop.current?.scenePhase] ?? .active
  }

  public nonisolated func canOpenURL(_ url: URL) -> Bool {
    url.scheme != nil && url.scheme != "app-settings"
  }

  /// Opens a URL in the person's preferred app.
  public func open(
    _ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:],
    completionHandler: ((Bool) -> Void)? = nil
  ) {
    let opens: Bool = canOpenURL(url) && Desktop.open != nil
    if opens { Desktop.open?(url) }
    completionHandler?(opens)
  }

  @discardableResult
  public func open(_ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:]) async -> Bool {
    await withCheckedContinuation { caller in open(url) { caller.resume(returning: $0) } }
  }

  /// Nothing is posted until a program has asked for one of the names.
  fileprivate nonisolated static func name(for phase: ScenePhase) -> Notification.Name {
    _ = relay
    return Notification.Name("ApplicationDidBecome \(phase)")
  }

  private nonisolated static let relay: Bool = {
    _ = NotificationCenter.default.addObserver(
      forName: Desktop.phaseDidChange, object: nil, queue: nil
    ) { _ in
      let phase: ScenePhase = MainActor.assumeIsolated { Desktop.current?.scenePhase ?? .active }
      NotificationCenter.default.post(name: name(for: phase), object: nil)
    }
    return true
  }()
}

/// The running app.
@MainActor @preconcurrency
public final class NSApplication {
  public static let shared: NSApplication = NSApplication()

  public nonisolated static var didBecomeActiveNotification: Notification.Name {
    UIApplication.name(for: .active)
  }
  public nonisolated static var didResignActiveNotification: Notification.Name {
    UIApplication.name(for: .inactive)
  }
  public nonisolated static var willTerminateNotification: Notification.Name {
    UIApplication.name(for: .background)
  }

  /// Saves and quits.
  public func terminate(_ sender: Any?) { Desktop.quit?() }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The running app.
@MainActor @preconcurrency public var NSApp: NSApplication { .shared }

/// Opens URLs and files.
public final class NSWorkspace: Sendable {
  public static let shared: NSWorkspace = NSWorkspace()

  /// Opens a URL in the person's preferred app.
  @discardableResult
  public func open(_ url: URL) -> Bool {
    onMainQueue { Desktop.open?(url) }
    return url.scheme != nil
  }
}
