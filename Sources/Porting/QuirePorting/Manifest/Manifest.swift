/// Writes the `Package.swift` of a ported app.
struct Manifest {
  let package: PortedPackage

  var text: String {
    let project: String = package.project.path.relative(to: package.root)
    var origins: [PackageProduct.Origin] = []
    for product in package.modules.flatMap(\.products)
    where !isQuire(product.origin)
      && !origins.contains(where: { $0.identity == product.origin.identity })
    {
      origins.append(product.origin)
    }
    let quire: String =
      ".package(name: \"quire\", path: \(path(to: package.quire.path)), traits: [\"GTK\"])"
    let arguments: [String?] = [
      "name: \(package.app.linkableName.literal)",
      "defaultLocalization: \(package.app.developmentLanguage.literal)",
      list("dependencies", [quire] + origins.map(dependency)),
      list("targets", package.modules.map(target)),
    ]
    // QuireAppPlugin reads the third line.
    return """
      // swift-tools-version: 6.2
      // Written by quire-port. Run it again with --force when resources, settings or targets change.
      // Xcode project: \(project)

      import PackageDescription

      let package = \(call("Package", arguments))

      """
  }

  private func target(_ module: Module) -> String {
    let layout: TargetLayout = TargetLayout(module.files)
    let inFolder: (Path) -> String = { $0.relative(to: layout.folder).literal }
    // The package manager passes over these, and they are not there on the first run.
    let own: [Path] = ["Package.swift", "Package.resolved"].map(package.root.appending)
    let isTests: Bool = module.target.kind == .unitTests
    let others: [Module] = package.dependencies(of: module)
    var dependencies: [String] = []
    for dependency in others.map({ ".target(name: \($0.name.literal))" })
      + (isTests ? ["QuireApp", "QuireTesting"] : ["QuireApp"]).map({ product($0, of: "quire") })
      + module.products.map({
        product($0.name, of: isQuire($0.origin) ? "quire" : $0.origin.identity)
      })
    where !dependencies.contains(dependency) {
      dependencies.append(dependency)
    }
    let aliases: [String] = others.filter { $0.name != $0.target.moduleName }.map {
      ".unsafeFlags([\"-module-alias\", \("\($0.target.moduleName)=\($0.name)".literal)])"
    }
    let settings: [String] = SwiftSettings(module.target.debug)
      .merged(withRelease: SwiftSettings(module.target.release))
    let resources: [String] = module.files.resources.map {
      "\($0.parent.suffix == "lproj" ? ".process" : ".copy")(\(inFolder($0)))"
    }
    let sources: [Path] = layout.dottedFolders.isEmpty ? [] : [layout.folder] + layout.dottedFolders
    return call(
      isTests ? ".testTarget" : module.target.kind == .app ? ".executableTarget" : ".target",
      [
        "name: \(module.name.literal)",
        list("dependencies", dependencies),
        "path: \(layout.folder.relative(to: package.root).literal)",
        list("exclude", layout.excluded.filter { !own.contains($0) }.map(inFolder)),
        list("sources", sources.map(inFolder)),
        list("resources", resources),
        list("swiftSettings", settings + aliases),
        "plugins: [.plugin(name: \"QuireAppPlugin\", package: \"quire\")]",
      ])
  }

  /// An app may already use Quire's write side, and a package can be in a build only once.
  private func isQuire(_ origin: PackageProduct.Origin) -> Bool {
    origin.identity.lowercased() == "quire" || origin == .local(package.quire.path)
  }

  private func dependency(on origin: PackageProduct.Origin) -> String {
    switch origin {
    case .remote(let url, let requirement): ".package(url: \(url.literal), \(requirement))"
    case .local(let folder): ".package(path: \(path(to: folder)))"
    }
  }

  private func product(_ name: String, of package: String) -> String {
    ".product(name: \(name.literal), package: \(package.literal))"
  }

  /// Relative, so that it holds on another machine, unless the two folders have nothing in common.
  private func path(to folder: Path) -> String {
    let isNear: Bool = !folder.commonAncestor(with: package.root).components.isEmpty
    return (isNear ? folder.relative(to: package.root) : folder.description).literal
  }

  private func call(_ name: String, _ arguments: [String?]) -> String {
    "\(name)(\n\(indented(arguments.compactMap { $0 }))\n)"
  }

  private func list(_ label: String, _ items: [String]) -> String? {
    items.isEmpty ? nil : "\(label): [\n\(indented(items)),\n]"
  }

  private func indented(_ items: [String]) -> String {
    "  " + items.joined(separator: ",\n").replacing("\n", with: "\n  ")
  }
}
