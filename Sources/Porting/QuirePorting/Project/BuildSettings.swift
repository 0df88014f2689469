import Foundation

/// A target's build settings in one configuration.
struct BuildSettings {
  private typealias Assignment = (name: String, value: String)

  /// Each setting's values, from Xcode's default up to the target's own.
  private var values: [String: [String]] = [:]
  private let configuration: String
  /// The `.xcconfig` files that the project names and the disk lacks.
  private(set) var missingFiles: [Path] = []

  /// Whether the app is for the Mac alone. Of an app for several platforms, the iOS one is ported.
  var isForMac: Bool {
    let platforms: [String] = list("SUPPORTED_PLATFORMS")
    return platforms.isEmpty ? self["SDKROOT"] == "macosx" : platforms == ["macosx"]
  }

  init(of target: Project.Object, in project: Project, isDebug: Bool) throws {
    let levels: [Project.Object] = [project.root, target].compactMap { owner in
      guard let list = project.object(owner["buildConfigurationList"]) else { return nil }
      let all: [Project.Object] = project.objects("buildConfigurations", of: list)
      let name: String = isDebug ? "Debug" : "Release"
      return all.first { $0["name"] == name } ?? all.first { $0["name"]?.contains(name) == true }
        ?? (isDebug ? all.first : all.last)
    }
    configuration = levels.last?["name"] ?? ""
    var assignments: [Assignment] = [
      ("TARGET_NAME", target["name"] ?? ""), ("PROJECT_NAME", project.path.stem),
      ("PRODUCT_NAME", "$(TARGET_NAME)"), ("EXECUTABLE_NAME", "$(PRODUCT_NAME)"),
      ("PRODUCT_MODULE_NAME", "$(PRODUCT_NAME:c99extidentifier)"), ("CONFIGURATION", configuration),
      ("SRCROOT", project.folder.description), ("PROJECT_DIR", "$(SRCROOT)"),
      ("DEVELOPMENT_LANGUAGE", project.root["developmentRegion"] ?? "en"),
      ("PRODUCT_BUNDLE_PACKAGE_TYPE", "APPL"),
    ]
    for level in levels {
      let file: Path? =
        project.locations[
          level["baseConfigurationReference"] ?? level["baseConfigurationReferenceAnchor"] ?? ""]?
        .appending(level["baseConfigurationReferenceRelativePath"] ?? "")
      if let file { assignments += try read(file, includedBy: []) }
      let own: [String: Any] = level.fields["buildSettings"] as? [String: Any] ?? [:]
      // Sorting puts a conditional setting after the plain one that it overrides.
      assignments += own.sorted { $0.key < $1.key }.map {
        ($0.key, ($0.value as? [String])?.joined(separator: " ") ?? "\($0.value)")
      }
    }
    // The plain settings tell the platform, on which the conditional ones depend.
    apply(assignments, sdk: nil)
    apply(assignments, sdk: isForMac ? "macosx" : "iphoneos")
  }

  var names: [String] { values.keys.sorted() }

  subscript(name: String) -> String { value(of: name, expanding: []) }

  /// The words of a setting, of which a quoted one may have spaces.
  func list(_ name: String) -> [String] {
    self[name].matches(of: /"([^"]*)"|\S+/).map { String($0.1 ?? $0.0) }
  }

  /// Replaces each `$(NAME)`, `${NAME}` and `$(NAME:modifier)`.
  func expand(_ text: String) -> String { expand(text, expanding: []) }

  /// `expanding` has the settings whose values are under way. One that names itself, as
  /// `$(inherited)` does, gets its value from the level below.
  private func value(of name: String, expanding: [String]) -> String {
    let text: String? = values[name]?.dropLast(expanding.count { $0 == name }).last
    return text.map { expand($0, expanding: expanding + [name]) } ?? ""
  }

  private func expand(_ text: String, expanding: [String]) -> String {
    guard text.contains("$"),
      let match = text.matches(of: /\$[({]([^$(){}]*)[)}]/).last
    else { return text }
    let parts: [String] = match.1.components(separatedBy: ":")
    let name: String = parts[0] == "inherited" ? expanding.last ?? "" : parts[0]
    let replacement: String = parts.dropFirst().reduce(value(of: name, expanding: expanding)) {
      switch $1 {
      case "c99extidentifier", "identifier": $0.identifier
      case "rfc1034identifier": $0.replacing(/[^A-Za-z0-9.]/, with: "-")
      case "lower": $0.lowercased()
      case "upper": $0.uppercased()
      default: $0.isEmpty && $1.hasPrefix("default=") ? String($1.trimmingPrefix("default=")) : $0
      }
    }
    return expand(
      text.replacingCharacters(in: match.range, with: replacement), expanding: expanding)
  }

  private mutating func apply(_ assignments: [Assignment], sdk: String?) {
    values = [:]
    for (key, value) in assignments {
      let parts: [Substring] = key.split { "[],".contains($0) }
      let holds: Bool = parts.dropFirst().allSatisfy { condition in
        let pattern: String = String(condition.drop { $0 != "=" }.dropFirst())
        let actual: String? =
          condition.hasPrefix("sdk=") ? sdk : condition.hasPrefix("config=") ? configuration : ""
        return actual.map { fnmatch(pattern, $0, 0) == 0 } ?? false
      }
      if holds, let name: Substring = parts.first {
        values[name.trimmed, default: []].append(value)
      }
    }
  }

  private mutating func read(_ named: Path, includedBy: [Path]) throws -> [Assignment] {
    guard let file: Path = named.onDisk else {
      missingFiles.append(named)
      return []
    }
    guard !includedBy.contains(file) else {
      throw PortError("'\(file)' includes itself. Remove that #include.")
    }
    return try file.lines().flatMap { whole -> [Assignment] in
      let line: String = whole.components(separatedBy: "//")[0].trimmed
      if let match = line.prefixMatch(of: /#include(\?)?\s*"(.*)"/) {
        let included: Path = file.parent.appending(String(match.2))
        if match.1 != nil, included.onDisk == nil { return [] }
        return try read(included, includedBy: includedBy + [file])
      }
      return line.wholeMatch(of: /(\w+(?:\[[^\]]*\])*)\s*=\s*(.*?);?/)
        .map { [(String($0.1), String($0.2))] } ?? []
    }
  }
}
