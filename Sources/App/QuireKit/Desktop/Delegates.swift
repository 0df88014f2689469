import QuireViews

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
  private let launch: Launch = Launch()

  public init(_ type: Delegate.Type = Delegate.self) {
    wrappedValue = makeDelegate { $0.applicationWillTerminate(.shared) }
    UIApplication.shared.delegate = wrappedValue
  }

  public nonisolated func update() {
    launch.once { _ = wrappedValue.application(.shared, didFinishLaunchingWithOptions: nil) }
  }
}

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
  private let launch: Launch = Launch()

  public init(_ type: Delegate.Type = Delegate.self) {
    wrappedValue = makeDelegate {
      $0.applicationWillTerminate(Notification(name: NSApplication.willTerminateNotification))
    }
  }

  public nonisolated func update() {
    launch.once {
      wrappedValue.applicationDidFinishLaunching(
        Notification(name: Notification.Name("ApplicationDidFinishLaunching")))
    }
  }
}

/// An adaptor is first updated after the app's `init` and before its `body`, which is when the app has launched.
@MainActor
private final class Launch {
  private var isOver: Bool = false

  nonisolated func once(_ announce: @MainActor () -> Void) {
    MainActor.assumeIsolated { if !exchange(&isOver, with: true) { announce() } }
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
