// swift-tools-version: 6.2

import PackageDescription

let package: Package = Package(
  name: "Bookworm",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "quire", path: "../..", traits: ["GTK"])],
  targets: [
    .executableTarget(
      name: "Bookworm", dependencies: [.product(name: "SwiftDataWritable", package: "quire")]),
    .testTarget(
      name: "BookwormTests",
      dependencies: [
        "Bookworm", .product(name: "Quire", package: "quire"),
        .product(name: "QuireTesting", package: "quire"),
      ]),
  ]
)
