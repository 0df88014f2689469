import Foundation

/// An app's `Info.plist`, as Xcode makes it from the target's own file and its build settings.
enum InfoPlist {
  private static let settingsByKey: [String: String] = [
    "CFBundleIdentifier": "PRODUCT_BUNDLE_IDENTIFIER", "CFBundleName": "PRODUCT_NAME",
    "CFBundleShortVersionString": "MARKETING_VERSION", "CFBundleVersion": "CURRENT_PROJECT_VERSION",
    "CFBundleExecutable": "EXECUTABLE_NAME",
  ]

  static func entries(of target: Target) throws -> [String: Any] {
    // The release's, so that a debug build uses the same data folder.
    let settings: BuildSettings = target.release
    var generated: [String: Any] = settingsByKey.mapValues { settings[$0] }.filter {
      !$0.value.isEmpty
    }
    for name in settings.names where name.hasPrefix("INFOPLIST_KEY_") && !settings[name].isEmpty {
      let value: String = settings[name]
      generated[String(name.trimmingPrefix("INFOPLIST_KEY_"))] =
        value == "YES" || value == "NO" ? value == "YES" : value
    }
    generated["CFBundleDevelopmentRegion"] = target.developmentLanguage
    guard !settings["INFOPLIST_FILE"].isEmpty,
      let file: Path = target.project.folder.appending(settings["INFOPLIST_FILE"]).onDisk
    else { return generated }
    let contents: Any? = try? PropertyListSerialization.propertyList(from: file.data(), format: nil)
    guard let written = contents.map({ expanded($0, with: settings) }) as? [String: Any] else {
      throw PortError("'\(file)' is not a valid property list. Restore it from version control.")
    }
    return written.merging(generated) { settings["GENERATE_INFOPLIST_FILE"] == "YES" ? $1 : $0 }
  }

  private static func expanded(_ value: Any, with settings: BuildSettings) -> Any {
    switch value {
    case let text as String: settings.expand(text)
    case let list as [Any]: list.map { expanded($0, with: settings) }
    case let table as [String: Any]: table.mapValues { expanded($0, with: settings) }
    default: value
    }
  }
}
