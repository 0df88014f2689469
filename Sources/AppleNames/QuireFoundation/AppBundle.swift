import Foundation

/// The name of a ported app's resource bundle. The code that `QuireAppPlugin` generates replaces this
/// function as the program loads, so it holds in tests too, where the app's `main` never runs.
public dynamic func _appBundleName() -> String? { nil }

/// The bundle of an app that is built with `QuireAppPlugin`.
///
/// Foundation's main bundle is the executable's folder, and the package manager puts nothing there.
package enum AppBundle {
  /// Nil in any other program.
  package static let current: Bundle? = _appBundleName().map(Bundle._resources)

  /// The bundle identifier, if a folder can have that name.
  static let identifier: String? = current?.bundleIdentifier.flatMap {
    ["", ".", ".."].contains($0) || $0.unicodeScalars.contains("/") ? nil : $0
  }

  /// The bundle that a caller means. In code outside the app's modules, `.main` is Foundation's.
  package static func resolve(_ bundle: Bundle?) -> Bundle {
    bundle == nil || bundle === Bundle.main ? ._app : bundle ?? .main
  }
}

extension Bundle {
  /// What `Bundle.main` is in a target that is built with `QuireAppPlugin`.
  public static var _app: Bundle { AppBundle.current ?? .main }

  /// A target's resource bundle, which the package manager puts beside the executable.
  public static func _resources(named name: String) -> Bundle {
    Bundle(url: main.bundleURL.appending(path: name + ".resources")) ?? main
  }
}
