/// What an app asks leave to do.
public struct UNAuthorizationOptions: OptionSet, Sendable {
  public static let badge: Self = Self(rawValue: 1)
  public static let sound: Self = Self(rawValue: 2)
  public static let alert: Self = Self(rawValue: 4)
  public static let criticalAlert: Self = Self(rawValue: 16)
  public static let provisional: Self = Self(rawValue: 64)

  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

/// How a notification is shown while its app is running.
public struct UNNotificationPresentationOptions: OptionSet, Sendable {
  public static let badge: Self = Self(rawValue: 1)
  public static let sound: Self = Self(rawValue: 2)
  public static let alert: Self = Self(rawValue: 4)
  public static let list: Self = Self(rawValue: 8)
  public static let banner: Self = Self(rawValue: 16)

  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

/// Whether an app may show notifications.
public enum UNAuthorizationStatus: Int, Sendable {
  case notDetermined, denied, authorized, provisional, ephemeral
}

/// Whether one way of notifying is on.
public enum UNNotificationSetting: Int, Sendable { case notSupported, disabled, enabled }

/// What an app may do. On Linux the desktop decides what it shows, and tells no app.
public final class UNNotificationSettings: NSObject, @unchecked Sendable {
  public let authorizationStatus: UNAuthorizationStatus = .authorized
  public let alertSetting: UNNotificationSetting = .enabled
  public let soundSetting: UNNotificationSetting = .enabled
  public let badgeSetting: UNNotificationSetting = .notSupported
}

/// Decides whether a notification is shown, and hears of a click on it. Each method has two forms, of which one is enough.
public protocol UNUserNotificationCenterDelegate: NSObjectProtocol {
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
    withCompletionHandler completionHandler:
      @escaping @Sendable (UNNotificationPresentationOptions) -> Void)
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification
  ) async
    -> UNNotificationPresentationOptions
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping @Sendable () -> Void)
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async
}

extension UNUserNotificationCenterDelegate {
  public func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
    withCompletionHandler completionHandler:
      @escaping @Sendable (UNNotificationPresentationOptions) -> Void
  ) {
    nonisolated(unsafe) let delegate: any UNUserNotificationCenterDelegate = self
    Task {
      completionHandler(await delegate.userNotificationCenter(center, willPresent: notification))
    }
  }

  public func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification
  ) async
    -> UNNotificationPresentationOptions
  { .banner }

  public func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping @Sendable () -> Void
  ) {
    nonisolated(unsafe) let delegate: any UNUserNotificationCenterDelegate = self
    Task {
      await delegate.userNotificationCenter(center, didReceive: response)
      completionHandler()
    }
  }

  public func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse
  ) async {}
}
