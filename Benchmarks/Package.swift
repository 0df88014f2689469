// swift-tools-version: 6.2

import PackageDescription

let package: Package = Package(
  name: "quire-benchmarks",
  traits: [.trait(name: "Postgres", description: "Adds the workloads that need a server.")],
  dependencies: [
    .package(
      name: "quire", path: "..",
      traits: [.trait(name: "Postgres", condition: .when(traits: ["Postgres"]))])
  ],
  targets: [
    .executableTarget(
      name: "Bench",
      dependencies: ["RawSQLite"]
        + ["Quire", "SwiftDataWritable", "QuireTesting", "QuirePostgres"].map {
          .product(name: $0, package: "quire")
        }),
    .systemLibrary(name: "RawSQLite"),
  ]
)
