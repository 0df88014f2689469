/// A target's `swiftSettings`, as a manifest spells them.
struct SwiftSettings {
  /// The features whose names are not Xcode's setting in camel case.
  private static let featureNames: [String: String] = [
    "DisableOutwardActorIsolation": "DisableOutwardActorInference",
    "ImportObjcForwardDecls": "ImportObjcForwardDeclarations",
  ]
  /// The compiler warns if one of these is turned on in Swift 6, which has them all.
  private static let featuresOfSwift6: Set<String> = [
    "BareSlashRegexLiterals", "ConciseMagicFile", "DeprecateApplicationMain",
    "DisableOutwardActorInference", "DynamicActorIsolation", "ForwardTrailingClosures",
    "GlobalActorIsolatedTypesUsability", "GlobalConcurrency", "ImplicitOpenExistentials",
    "ImportObjcForwardDeclarations", "InferSendableFromCaptures", "IsolatedDefaultValues",
    "NonfrozenEnumExhaustivity", "RegionBasedIsolation", "StrictConcurrency",
  ]
  private static let approachableConcurrency: Set<String> = [
    "DisableOutwardActorInference", "GlobalActorIsolatedTypesUsability",
    "InferIsolatedConformances",
    "InferSendableFromCaptures", "NonisolatedNonsendingByDefault",
  ]

  /// Each is a call without its closing parenthesis, so that a condition can follow.
  private var calls: [String] = []
  private(set) var conditions: [String] = []
  /// The words of `OTHER_SWIFT_FLAGS` that are not carried over.
  private(set) var otherFlags: [String] = []

  init(_ settings: BuildSettings) {
    let version: String = settings["SWIFT_VERSION"]
    let mode: String =
      version.hasPrefix("6")
      ? "v6" : version == "4.2" ? "v4_2" : version.hasPrefix("4") ? "v4" : "v5"
    calls = [".swiftLanguageMode(.\(mode)"]
    if settings["SWIFT_DEFAULT_ACTOR_ISOLATION"] == "MainActor" {
      calls.append(".defaultIsolation(MainActor.self")
    }
    var features: Set<String> = Self.upcomingFeatures(settings)
    conditions = settings.list("SWIFT_ACTIVE_COMPILATION_CONDITIONS")
    var flags: ArraySlice<String> = settings.list("OTHER_SWIFT_FLAGS")[...]
    while let flag: String = flags.popFirst() {
      if flag.hasPrefix("-D") {
        conditions.append(flag == "-D" ? flags.popFirst() ?? "" : String(flag.dropFirst(2)))
      } else if flag == "-enable-upcoming-feature", let name: String = flags.popFirst() {
        features.insert(name)
      } else if flag == "-enable-experimental-feature", let name: String = flags.popFirst() {
        calls.append(".enableExperimentalFeature(\(name.literal)")
      } else {
        otherFlags.append(flag)
      }
    }
    // It only forbids, and it goes by modules, which are divided differently here.
    features.remove("MemberImportVisibility")
    if mode == "v6" { features.subtract(Self.featuresOfSwift6) }
    calls += features.sorted().map { ".enableUpcomingFeature(\($0.literal)" }
    // The package manager defines DEBUG itself.
    calls += Set(conditions).subtracting(["DEBUG", ""]).sorted().map { ".define(\($0.literal)" }
  }

  /// The settings of both configurations, each with a condition unless both have it.
  func merged(withRelease release: SwiftSettings) -> [String] {
    calls.map { $0 + (release.calls.contains($0) ? ")" : ", .when(configuration: .debug))") }
      + release.calls.filter { !calls.contains($0) }.map {
        $0 + ", .when(configuration: .release))"
      }
  }

  private static func upcomingFeatures(_ settings: BuildSettings) -> Set<String> {
    var features: Set<String> =
      settings["SWIFT_APPROACHABLE_CONCURRENCY"] == "YES" ? approachableConcurrency : []
    if settings["SWIFT_ENABLE_BARE_SLASH_REGEX"] != "NO" {
      features.insert("BareSlashRegexLiterals")
    }
    if settings["SWIFT_STRICT_CONCURRENCY"] == "complete" { features.insert("StrictConcurrency") }
    let prefix: String = "SWIFT_UPCOMING_FEATURE_"
    for setting in settings.names where setting.hasPrefix(prefix) {
      let words: String = setting.trimmingPrefix(prefix).split(separator: "_")
        .map { $0.lowercased().withCapital }.joined()
      let name: String = featureNames[words] ?? words
      if settings[setting] == "YES" { features.insert(name) }
      if settings[setting] == "NO" { features.remove(name) }
    }
    return features
  }
}
