/// The copy of Quire that a ported app depends on.
struct Checkout {
  /// The modules that come with Swift on Linux.
  private static let toolchainModules: Set<String> = [
    "Swift", "Foundation", "FoundationEssentials", "FoundationNetworking", "FoundationXML",
    "CoreFoundation", "Dispatch", "Distributed", "Glibc", "Observation", "RegexBuilder",
    "Synchronization", "Testing", "XCTest", "_Concurrency",
  ]

  let path: Path
  /// What an app can import on Linux, and so cannot be called.
  let takenNames: Set<String>

  init(at path: Path) throws {
    guard path.appending("Sources/App/QuireApp").exists else {
      throw PortError("'\(path)' is not a checkout of Quire. Name one with --quire.")
    }
    self.path = path
    let targets: [Path] = path.appending("Sources").children.flatMap(\.children)
    let appleNames: [String] = targets.map { $0.appending("include/module.modulemap") }
      .flatMap { (try? $0.lines()) ?? [] }
      .compactMap { $0.prefixMatch(of: /module (\w+)/).map { String($0.1) } }
    takenNames = Self.toolchainModules.union(targets.map(\.name) + appleNames)
  }
}
