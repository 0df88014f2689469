import Foundation

/// A target of an Xcode project.
struct Target {
  enum Kind { case app, library, unitTests, other }

  let project: Project
  let object: Project.Object
  let debug: BuildSettings
  let release: BuildSettings

  static func all(in project: Project) throws -> [Target] {
    try project.objects("targets", of: project.root).map {
      Target(
        project: project, object: $0,
        debug: try BuildSettings(of: $0, in: project, isDebug: true),
        release: try BuildSettings(of: $0, in: project, isDebug: false))
    }
  }

  var name: String { object["name"] ?? object.id }

  /// What the project's own files import it as.
  var moduleName: String { debug["PRODUCT_MODULE_NAME"].identifier }

  /// Old projects name the language in words.
  var developmentLanguage: String { debug["DEVELOPMENT_LANGUAGE"].replacing("English", with: "en") }

  private var productType: String {
    String((object["productType"] ?? "").trimmingPrefix("com.apple.product-type."))
  }

  var kind: Kind {
    switch productType {
    case "application": .app
    case "framework", "framework.static", "library.static", "library.dynamic": .library
    case "bundle.unit-test": .unitTests
    default: .other
    }
  }

  /// The module's name, which for an app is in ASCII: the linker takes no other for a program's entry point.
  var linkableName: String {
    guard kind == .app, !moduleName.allSatisfy(\.isASCII) else { return moduleName }
    let latin: String = moduleName.folding(options: .diacriticInsensitive, locale: nil).filter(
      \.isASCII)
    return latin.contains(where: \.isLetter) ? latin.identifier : "App" + latin
  }

  /// What to call a target of this kind in a message.
  var kindName: String {
    switch kind {
    case .app: "another app"
    case .library: "a library that the app does not use"
    case .unitTests: "tests of another target"
    case .other where productType == "bundle.ui-testing": "UI tests"
    case .other where productType.contains("extension"): "a widget or other extension"
    case .other: productType.isEmpty ? "a target of scripts" : "a target of type \(productType)"
    }
  }

  /// The entries of the build phases of one kind, such as `PBXSourcesBuildPhase`.
  func buildFiles(in phase: String) -> [Project.Object] {
    project.objects("buildPhases", of: object).filter { $0.kind == phase }
      .flatMap { project.objects("files", of: $0) }
      .filter {
        builds(for: $0.strings("platformFilters") + [$0["platformFilter"]].compactMap { $0 })
      }
  }

  /// Whether a file with these platform filters is built.
  func builds(for platforms: [String]) -> Bool {
    platforms.isEmpty || platforms.contains(debug.isForMac ? "macos" : "ios")
  }

  /// Whether this target names `other` as a dependency, links it, or is hosted by it.
  func depends(on other: Target) -> Bool {
    project.objects("dependencies", of: object).contains { $0["target"] == other.object.id }
      || buildFiles(in: "PBXFrameworksBuildPhase").contains {
        $0["fileRef"] != nil && $0["fileRef"] == other.object["productReference"]
      }
      || debug["TEST_HOST"].contains("/\(other.debug["PRODUCT_NAME"]).app/")
  }
}
