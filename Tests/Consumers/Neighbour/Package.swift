// swift-tools-version: 6.2

// Another package of the same program. Its macro builds a module named SwiftSyntax, as one that
// depends on swift-syntax does. It has code for platforms that have SwiftUI, and its own CSQLite.

import CompilerPluginSupport
import PackageDescription

let package = Package(
  name: "Neighbour",
  products: [.library(name: "Neighbour", targets: ["Neighbour"])],
  targets: [
    .target(name: "Neighbour", dependencies: ["NeighbourMacros", "CSQLite"]),
    .macro(name: "NeighbourMacros", dependencies: ["SwiftSyntax"]),
    .target(name: "SwiftSyntax"),
    .systemLibrary(name: "CSQLite"),
  ]
)
