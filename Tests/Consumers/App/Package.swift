// swift-tools-version: 6.2

// A program outside the checkout. Scripts/checks/consumers sets these variables.

import PackageDescription

let environment = Context.environment
let hasNeighbour = environment["NEIGHBOUR"] != nil

let quire: Package.Dependency =
  environment["QUIRE_URL"].map { .package(url: $0, from: "0.1.0") } ?? .package(path: "../quire")

let dependencies: [Target.Dependency] =
  [
    .product(name: "SwiftDataWritable", package: "quire"),
    .product(name: "SwiftDataState", package: "quire"),
    .product(name: "QuireTesting", package: "quire"),
  ] + (hasNeighbour ? [.product(name: "Neighbour", package: "Neighbour")] : [])

let package = Package(
  name: "App",
  dependencies: [quire] + (hasNeighbour ? [.package(path: "../Neighbour")] : []),
  targets: [
    .executableTarget(
      name: "Swift5", dependencies: dependencies, swiftSettings: [.swiftLanguageMode(.v5)]),
    .executableTarget(name: "Swift6", dependencies: dependencies),
  ]
)
