/// Tells the user what was ported, what was not, and what will stop the build.
struct Report {
  let package: PortedPackage

  func text() throws -> String {
    var (imports, branches): ([String], [String]) = ([], [])
    let products: [PackageProduct] = package.modules.flatMap(\.products)
    let available: Set<String> = package.quire.takenNames
      .union(package.modules.map(\.target.moduleName) + products.map(\.name.identifier))
      .union(products.flatMap(localModules))
    for module in package.modules {
      let flags: Set<String> = Set(SwiftSettings(module.target.debug).conditions)
      for file in module.files.sources {
        let found: Obstacles = Obstacles(
          in: try file.lines(), condition: Condition(modules: available, flags: flags))
        let name: String = file.relative(to: package.root)
        imports += found.missingImports.map { "\(name):\($0.line): \($0.module)" }
        branches += found.missingBranches.map { "\(name):\($0.line): \($0.text)" }
      }
    }
    let hasTests: Bool = package.modules.contains { $0.target.kind == .unitTests }
    let hasOtherApps: Bool = package.leftOut.contains { $0.hasSuffix("another app") }
    let sections: [(title: String, lines: [String])] = [
      ("Ported", package.modules.map(summary)),
      ("Left out" + (hasOtherApps ? " (--target chooses the app)" : ""), package.leftOut),
      ("Packages, which must build on Linux too", Set(products.map(\.origin.identity)).sorted()),
      (
        "Imports that Linux lacks" + (products.isEmpty ? "" : ", unless a package has them"),
        imports
      ),
      ("Conditions with no branch for Linux (add '|| os(Linux)' to the one you want)", branches),
      ("Notes", package.modules.flatMap(\.notes)),
    ]
    let paragraphs: [String] = sections.filter { !$0.lines.isEmpty }
      .map { (["\($0.title):"] + $0.lines).joined(separator: "\n  ") }
    let next: String =
      "Wrote \(package.root.appending("Package.swift")). In its folder, 'swift run' opens the app"
      + (hasTests ? ", and 'swift test' runs its tests." : ".")
    return (paragraphs + [next]).joined(separator: "\n\n")
  }

  private func summary(of module: Module) -> String {
    func counted(_ count: Int, _ noun: String) -> String {
      "\(count) \(noun)\(count == 1 ? "" : "s")"
    }
    return "\(module.target.name): \(counted(module.files.sources.count, "Swift file")), "
      + counted(module.files.resources.count, "resource")
  }

  private func localModules(of product: PackageProduct) -> [String] {
    guard case .local(let folder) = product.origin else { return [] }
    return folder.appending("Sources").children.map(\.name)
  }
}
