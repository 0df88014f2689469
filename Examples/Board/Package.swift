// swift-tools-version: 6.2

import PackageDescription

let package: Package = Package(
  name: "Board",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "quire", path: "../..", traits: ["GTK"])],
  targets: [
    .executableTarget(
      name: "Board",
      dependencies: [
        .product(name: "SwiftDataWritable", package: "quire"),
        .product(name: "QuireUI", package: "quire"),
      ]),
    .testTarget(
      name: "BoardTests", dependencies: ["Board", .product(name: "QuireTesting", package: "quire")]),
  ]
)
