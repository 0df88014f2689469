import QuireViews

/// A light or a dark appearance.
public enum UIUserInterfaceStyle: Int, Sendable { case unspecified, light, dark }

/// A kind of device.
public enum UIUserInterfaceIdiom: Int, Sendable {
  case unspecified = -1
  case phone, pad, tv, carPlay
  case mac = 5
  case vision
}

/// How a device is held.
public enum UIDeviceOrientation: Int, Sendable {
  case unknown, portrait, portraitUpsideDown, landscapeLeft, landscapeRight, faceUp, faceDown

  public var isPortrait: Bool { self == .portrait || self == .portraitUpsideDown }
  public var isLandscape: Bool { self == .landscapeLeft || self == .landscapeRight }
}

/// The appearance that a colour is worked out for.
public final class UITraitCollection: Sendable {
  /// The desktop's. It is light on any thread but the main one.
  public static var current: UITraitCollection {
    let isDark: Bool =
      Thread.isMainThread && MainActor.assumeIsolated { Desktop.current?.colorScheme == .dark }
    return UITraitCollection(userInterfaceStyle: isDark ? .dark : .light)
  }

  public let userInterfaceStyle: UIUserInterfaceStyle

  public init(userInterfaceStyle: UIUserInterfaceStyle) {
    self.userInterfaceStyle = userInterfaceStyle
  }
}

/// The room that an app has.
public final class UIScreen: Sendable {
  public static let main: UIScreen = UIScreen()

  /// That inside a new window. It stays the same, since views that followed it would keep the window from shrinking.
  public let bounds: CGRect = CGRect(x: 0, y: 0, width: 880, height: 560)
  public let scale: CGFloat = 1
  public let nativeScale: CGFloat = 1
}

/// This computer.
public final class UIDevice: Sendable {
  public static let current: UIDevice = UIDevice()
  /// Never posted, since a computer is not turned.
  public static let orientationDidChangeNotification: Notification.Name = Notification.Name(
    "DeviceDidTurn")

  public let orientation: UIDeviceOrientation = .unknown
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .mac
  public let model: String = "PC"
  public let systemName: String = "Linux"

  public var name: String { ProcessInfo.processInfo.hostName }

  public var systemVersion: String {
    let version: OperatingSystemVersion = ProcessInfo.processInfo.operatingSystemVersion
    return "\(version.majorVersion).\(version.minorVersion)"
  }
}

/// The desktop's settings for accessibility.
public enum UIAccessibility {
  @MainActor @preconcurrency public static var isReduceMotionEnabled: Bool {
    Desktop.current?.reducesMotion == true
  }
}
