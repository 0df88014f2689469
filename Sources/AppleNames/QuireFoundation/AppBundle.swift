import Foundation

/// The name of a ported app's resource bundle. The code that `QuireAppPlugin` generates replaces this
/// function as the program loads, so it holds in tests too, where the app's `main` never runs.
public dynamic func _appBundleName() -> String? { nil }

/// The bundle of an app that is built with `QuireAppPlugin`.
///
/// Foundation's main bundle is the executable's folder, and the package manager puts nothing there.
package final class AppBundle: Bundle, @unchecked Sendable {
  /// Nil in any other program.
  static let current: AppBundle? = _appBundleName().flatMap { AppBundle(path: path(ofBundle: $0)) }

  /// The bundle identifier, if a folder can have that name.
  static let folderName: String? = current?.bundleIdentifier.flatMap {
    ["", ".", ".."].contains($0) || $0.unicodeScalars.contains("/") ? nil : $0
  }

  /// The plug-in's file has a name of its own, since the package manager writes an `Info.plist`.
  nonisolated(unsafe) private static let info: [String: Any]? =
    current.flatMap { try? Data(contentsOf: $0.bundleURL.appending(path: "QuireInfo.plist")) }
    .flatMap {
      try? PropertyListSerialization.propertyList(from: $0, format: nil) as? [String: Any]
    }

  /// The bundle that a caller means. In code outside the app's modules, `.main` is Foundation's.
  package static func resolve(_ bundle: Bundle?) -> Bundle {
    guard let bundle, bundle !== Bundle.main else { return ._app }
    return bundle
  }

  /// The package manager puts a target's resource bundle beside the executable.
  fileprivate static func path(ofBundle name: String) -> String {
    "\(Bundle.main.bundlePath)/\(name).resources"
  }

  package override var infoDictionary: [String: Any]? { Self.info }
  package override var bundleIdentifier: String? { Self.info?["CFBundleIdentifier"] as? String }

  package override func object(forInfoDictionaryKey key: String) -> Any? { Self.info?[key] }

  package override func localizedString(forKey key: String, value: String?, table: String?)
    -> String
  {
    _LocalizedFormats.translation(of: key, table: table, bundle: self)
      ?? value.flatMap { $0.isEmpty ? nil : $0 } ?? key
  }
}

extension Bundle {
  /// What `Bundle.main` is in a target that is built with `QuireAppPlugin`.
  public static var _app: Bundle { AppBundle.current ?? .main }

  /// A target's resource bundle.
  public static func _resources(named name: String) -> Bundle {
    Bundle(path: AppBundle.path(ofBundle: name)) ?? main
  }
}
