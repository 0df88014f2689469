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

  public fileprivate(set) weak var delegate: (any UIApplicationDelegate)?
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

/// What an app's delegate may inherit from.
@MainActor @preconcurrency
open class UIResponder: NSObject {
  /// Never posted, since no keyboard covers a window.
  public nonisolated static let keyboardWillShowNotification: Notification.Name = Notification.Name(
    "KeyboardWillShow")
  /// Never posted.
  public nonisolated static let keyboardWillHideNotification: Notification.Name = Notification.Name(
    "KeyboardWillHide")
}

/// Hears that the app has started, and that it ends.
@MainActor @preconcurrency
public protocol UIApplicationDelegate: NSObjectProtocol {
  func application(
    _ application: UIApplication,
    didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
  ) -> Bool
  func applicationWillTerminate(_ application: UIApplication)
}

extension UIApplicationDelegate {
  public func application(
    _ application: UIApplication,
    didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
  ) -> Bool { true }

  public func applicationWillTerminate(_ application: UIApplication) {}
}

/// Makes an app's delegate, and tells it of the launch.
@MainActor @preconcurrency @propertyWrapper
public struct UIApplicationDelegateAdaptor<Delegate: NSObject & UIApplicationDelegate>:
  DynamicProperty
{
  public let wrappedValue: Delegate

  public init(_ type: Delegate.Type = Delegate.self) {
    let delegate: Delegate = makeDelegate { $0.applicationWillTerminate(.shared) }
    (wrappedValue, UIApplication.shared.delegate) = (delegate, delegate)
    _ = delegate.application(.shared, didFinishLaunchingWithOptions: nil)
  }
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

/// Hears that the app has started, and that it ends.
@MainActor @preconcurrency
public protocol NSApplicationDelegate: NSObjectProtocol {
  func applicationDidFinishLaunching(_ notification: Notification)
  func applicationWillTerminate(_ notification: Notification)
}

extension NSApplicationDelegate {
  public func applicationDidFinishLaunching(_ notification: Notification) {}

  public func applicationWillTerminate(_ notification: Notification) {}
}

/// Makes an app's delegate, and tells it of the launch.
@MainActor @preconcurrency @propertyWrapper
public struct NSApplicationDelegateAdaptor<Delegate: NSObject & NSApplicationDelegate>:
  DynamicProperty
{
  public let wrappedValue: Delegate

  public init(_ type: Delegate.Type = Delegate.self) {
    wrappedValue = makeDelegate {
      $0.applicationWillTerminate(Notification(name: NSApplication.willTerminateNotification))
    }
    wrappedValue.applicationDidFinishLaunching(
      Notification(name: Notification.Name("ApplicationDidFinishLaunching")))
  }
}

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

/// On Linux `NSObject.init()` is not `required`, so Swift will not call it on a type that is known only at run time. Every
/// subclass has its own in the same place as this one, which is open so that no optimiser looks it up beforehand.
open class _Instantiable: NSObject {
  public required override init() {}
}

@MainActor
private func makeDelegate<Delegate: NSObject>(onQuit: @escaping @MainActor (Delegate) -> Void)
  -> Delegate
{
  let instance: NSObject = unsafeBitCast(Delegate.self, to: _Instantiable.Type.self).init()
  let delegate: Delegate = unsafeDowncast(instance, to: Delegate.self)
  let quit: @MainActor () -> Void = { onQuit(delegate) }
  _ = NotificationCenter.default.addObserver(
    forName: UIApplication.willTerminateNotification, object: nil, queue: nil
  ) { _ in
    MainActor.assumeIsolated(quit)
  }
  return delegate
}
