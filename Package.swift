// swift-tools-version: 6.2

import CompilerPluginSupport
import PackageDescription

/// Puts each target in the folder `Sources/<group>/<its name>`.
func group(_ group: String, _ targets: Target...) -> [Target] {
  for target in targets { target.path = "Sources/\(group)/\(target.name)" }
  return targets
}

/// The write side uses Apple's API alone, so it is denied the engine's `package` declarations.
func writeSide(_ name: String, dependencies: [String]) -> Target {
  .target(name: name, dependencies: dependencies.map { .target(name: $0) }, packageAccess: false)
}

/// One of Apple's module names, as a C module that re-exports the Swift module `Quire<name>`.
///
/// Every target of a build can see a Swift module once it has been built, so `canImport(SwiftUI)`
/// in a program's other packages would depend on build order. Only its dependents see a C module.
func appleName(_ name: String) -> Target {
  .target(name: name, dependencies: [.target(name: "Quire\(name)")])
}

let traits: Set<Trait> = [
  .trait(name: "GTK", description: "Shows SwiftUI scenes in GTK 4 windows on Linux."),
  .trait(name: "Postgres", description: "Stores models in PostgreSQL on Linux."),
]

/// What both of the write side's products re-export.
let companions: String = "SwiftDataCompanions"

#if os(Linux)
  let gtk: TargetDependencyCondition? = .when(traits: ["GTK"])
  let postgres: TargetDependencyCondition? = .when(traits: ["Postgres"])

  // A target is rebuilt only for changes to its direct dependencies, so each name comes with the
  // modules that it re-exports.
  let swiftData: [String] = ["SwiftData", "QuireData", "QuireFoundation", "QuireCombine"]
  let swiftUI: [String] = swiftData + ["SwiftUI", "QuireViews", "QuireQuery"]
  let appModules: [String] = [
    "QuireApp", "QuireKit", "QuirePhotos", "QuireCharts", "QuireLogging", "QuireNotifications",
  ]

  let sources: [[Target]] = [
    group(
      "WriteSide",
      writeSide("SwiftDataWritable", dependencies: [companions, "QuireMacros"] + swiftUI),
      writeSide("SwiftDataState", dependencies: [companions] + swiftData),
      writeSide(companions, dependencies: swiftData)),
    group(
      "AppleNames",
      appleName("SwiftData"),
      .target(name: "QuireSwiftData", dependencies: ["QuireData"]),
      appleName("SwiftUI"),
      .target(
        name: "QuireSwiftUI",
        dependencies: ["QuireViews", "QuireQuery", .target(name: "QuireGTK", condition: gtk)]),
      .target(name: "QuireCombine", dependencies: ["QuireFoundation"]),
      .target(name: "QuireFoundation")),
    group(
      "Views",
      .target(name: "QuireUI", dependencies: (["Quire"] + swiftUI).map { .target(name: $0) }),
      .target(name: "QuireTesting", dependencies: ["QuireViews"]),
      .target(
        name: "QuireGTK",
        dependencies: ["QuireViews", .target(name: "QuireCAdwaita", condition: gtk)]),
      .target(name: "QuireQuery", dependencies: ["QuireViews", "QuireData", "QuireMacros"]),
      .target(
        name: "QuireViews",
        dependencies: [
          "QuireFoundation", "QuireCombine", "QuireMacros",
          .target(name: "QuireCMark", condition: gtk),
        ])),
    group(
      "App",
      .target(
        name: "QuireAppNames", dependencies: (appModules + ["SwiftUI"]).map { .target(name: $0) }),
      .target(
        name: "QuireApp",
        dependencies: ["QuireKit", "QuireNotifications", "QuireCombine", "QuireFoundation"]),
      .target(
        name: "QuireKit",
        dependencies: [
          "QuireViews", "QuireNotifications", .target(name: "QuireGTK", condition: gtk),
        ]),
      .target(name: "QuirePhotos", dependencies: ["QuireViews", "QuireKit"]),
      .target(name: "QuireCharts", dependencies: ["QuireViews"]),
      .target(name: "QuireLogging"),
      .target(
        name: "QuireNotifications",
        dependencies: ["QuireFoundation", .target(name: "QuireCAdwaita", condition: gtk)])),
    group(
      "Porting",
      .executableTarget(name: "quire-port", dependencies: ["QuirePorting"]),
      .executableTarget(name: "QuireGenerator", dependencies: ["QuirePorting"]),
      .target(name: "QuirePorting")),
    group(
      "Engine",
      .target(name: "Quire", dependencies: ["SwiftData", "QuireData"]),
      .target(
        name: "QuireData",
        dependencies: [
          "QuireStore", "QuireSQLite", "QuireFoundation", "QuireCombine", "QuireMacros",
          "QuireCSwiftRuntime",
        ])),
    group(
      "Stores",
      .target(
        name: "QuirePostgres",
        dependencies: [
          "QuireSQL", "QuireSQLite", "QuireData",
          .target(name: "QuireCPostgres", condition: postgres),
        ]),
      .target(name: "QuireSQLite", dependencies: ["QuireSQL", "QuireCSQLite"]),
      .target(name: "QuireSQL", dependencies: ["QuireStore", "QuireCZlib"]),
      .target(name: "QuireStore")),
    // The plug-in compiles Sources/Macros/QuireMacros, and this target runs the result.
    group("Macros/Launcher", .macro(name: "QuireMacros", plugins: ["CompileMacros"])),
    // A target's name must be unique among all the packages of a program, hence the prefix.
    group(
      "System",
      .systemLibrary(name: "QuireCSQLite", providers: [.apt(["libsqlite3-dev"])]),
      .systemLibrary(name: "QuireCZlib", providers: [.apt(["zlib1g-dev"])]),
      .systemLibrary(name: "QuireCSwiftRuntime"),
      .systemLibrary(
        name: "QuireCAdwaita", pkgConfig: "libadwaita-1", providers: [.apt(["libadwaita-1-dev"])]),
      .systemLibrary(name: "QuireCMark", providers: [.apt(["libcmark-dev"])]),
      .systemLibrary(name: "QuireCPostgres", pkgConfig: "libpq", providers: [.apt(["libpq-dev"])])),
  ]

  let package: Package = Package(
    name: "quire",
    products: [
      .library(name: "SwiftDataWritable", targets: ["SwiftDataWritable", companions] + swiftUI),
      .library(name: "SwiftDataState", targets: ["SwiftDataState", companions] + swiftData),
      .library(name: "Quire", targets: ["Quire"] + swiftData),
      .library(name: "QuireUI", targets: ["QuireUI", "Quire"] + swiftUI),
      .library(name: "QuireApp", targets: ["QuireAppNames"] + appModules + swiftUI),
      .library(name: "QuireTesting", targets: ["QuireTesting"]),
      .library(name: "QuirePostgres", targets: ["QuirePostgres"]),
      .executable(name: "quire-port", targets: ["quire-port"]),
      .plugin(name: "QuireAppPlugin", targets: ["QuireAppPlugin"]),
    ],
    traits: traits,
    targets: sources.joined() + [
      .plugin(name: "CompileMacros", capability: .buildTool()),
      .plugin(name: "QuireAppPlugin", capability: .buildTool(), dependencies: ["QuireGenerator"]),

      // The example that `make run` runs
      .executableTarget(
        name: "ReadingList", dependencies: ["SwiftDataWritable", "QuireTesting"],
        path: "Examples/ReadingList"),

      // Tests
      .target(
        name: "TestSupport", dependencies: ["SwiftData", "Quire", "QuirePostgres"],
        path: "Tests/TestSupport"),
      .executableTarget(
        name: "StoreWorker", dependencies: ["TestSupport", "QuireData"], path: "Tests/StoreWorker"),
      .testTarget(name: "FoundationTests", dependencies: ["QuireFoundation", "SwiftData"]),
      .testTarget(name: "EngineTests", dependencies: ["TestSupport", "StoreWorker"]),
      .testTarget(
        name: "ReliabilityTests", dependencies: ["TestSupport", "StoreWorker"],
        exclude: ["Fixtures"]),
      .testTarget(name: "PostgresTests", dependencies: ["TestSupport", "StoreWorker"]),
      .testTarget(
        name: "ViewTests",
        dependencies: ["SwiftUI", "SwiftData", "QuireViews", "QuireTesting", "QuireUI"]),
      .testTarget(name: "PortTests", dependencies: ["QuirePorting"]),
      .testTarget(name: "AppTests", dependencies: ["QuireAppNames", "QuireTesting", "QuireViews"]),
      .testTarget(
        name: "WriteSideTests",
        dependencies: [
          "SwiftDataWritable", "SwiftDataState", "SwiftDataCompanions", "QuireTesting",
          "TestSupport",
          "StoreWorker",
        ]),
      .testTarget(
        name: "CompilerTests",
        dependencies: [
          "SwiftDataWritable", "SwiftDataState", "QuireTesting", "QuireUI", "TestSupport",
          "QuireAppNames",
        ],
        exclude: ["Fixtures"]),
    ]
  )
#else
  let sources: [[Target]] = [
    group(
      "WriteSide",
      writeSide("SwiftDataWritable", dependencies: [companions, "QuireMacros"]),
      writeSide("SwiftDataState", dependencies: [companions]),
      writeSide(companions, dependencies: [])),
    group("Views", .target(name: "QuireUI", dependencies: ["Quire"])),
    group("Engine", .target(name: "Quire", exclude: ["Linux"])),
    group("AppleNames", .target(name: "QuireEmpty")),
    group(
      "Macros",
      .macro(
        name: "QuireMacros",
        dependencies: [
          .product(name: "SwiftSyntaxMacros", package: "swift-syntax"),
          .product(name: "SwiftCompilerPlugin", package: "swift-syntax"),
        ])),
  ]

  // Apple's frameworks supply the engine and the views, so the last three products are empty here.
  let package: Package = Package(
    name: "quire",
    platforms: [.iOS(.v18), .macOS(.v15), .tvOS(.v18), .visionOS(.v2), .watchOS(.v11)],
    products: [
      .library(name: "SwiftDataWritable", targets: ["SwiftDataWritable", companions]),
      .library(name: "SwiftDataState", targets: ["SwiftDataState", companions]),
      .library(name: "Quire", targets: ["Quire"]),
      .library(name: "QuireUI", targets: ["QuireUI", "Quire"]),
    ]
      + ["QuireApp", "QuireTesting", "QuirePostgres"].map {
        .library(name: $0, targets: ["QuireEmpty"])
      },
    traits: traits,
    dependencies: [
      .package(url: "https://github.com/swiftlang/swift-syntax.git", "602.0.0"..<"700.0.0")
    ],
    targets: Array(sources.joined())
  )
#endif

if Context.environment["QUIRE_WARNINGS_AS_ERRORS"] != nil {
  for target in package.targets where [.regular, .executable, .test].contains(target.type) {
    target.swiftSettings = (target.swiftSettings ?? []) + [.treatAllWarnings(as: .error)]
  }
}
