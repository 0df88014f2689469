// swift-tools-version: 6.2

import PackageDescription

let package: Package = Package(
  name: "Specimens",
  dependencies: [.package(name: "quire", path: "../../..", traits: ["GTK"])],
  targets: [
    .executableTarget(
      name: "Specimens", dependencies: [.product(name: "QuireApp", package: "quire")],
      resources: [.copy("Assets.xcassets")])
  ]
)
