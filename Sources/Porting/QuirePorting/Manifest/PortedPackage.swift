/// The package that an app of an Xcode project becomes.
struct PortedPackage {
  let project: Project
  /// The folder of the manifest.
  let root: Path
  let quire: Checkout
  /// The libraries, the app and the tests, in that order.
  private(set) var modules: [Module] = []
  /// The names of the other targets, each with the reason.
  private(set) var leftOut: [String] = []
  let app: Target

  init(_ project: Project, app chosen: String?, root: Path, quire: Checkout) throws {
    (self.project, self.root, self.quire) = (project, root, quire)
    let targets: [Target] = try Target.all(in: project)
    app = try Self.app(named: chosen, among: targets, of: project)
    var used: [Target] = [app]
    func isUsed(_ target: Target) -> Bool { used.contains { $0.object.id == target.object.id } }
    func addLibraries() {
      while let library: Target = targets.first(where: { library in
        library.kind == .library && !isUsed(library) && used.contains { $0.depends(on: library) }
      }) {
        used.insert(library, at: 0)
      }
    }
    addLibraries()
    used += targets.filter { tests in
      let subjects: [Target] = targets.filter { $0.kind != .other && tests.depends(on: $0) }
      return tests.kind == .unitTests && subjects.allSatisfy { isUsed($0) || $0.kind == .library }
        && (subjects.isEmpty || subjects.contains(where: isUsed))
    }
    addLibraries()
    leftOut = targets.filter { !isUsed($0) }.map { "\($0.name): \($0.kindName)" }

    var taken: Set<String> = quire.takenNames.union(
      try used.flatMap(PackageProduct.all).map(\.name))
    for target in used {
      var name: String = target.linkableName
      while !taken.insert(name).inserted { name += "_" }
      let module: Module = try Module(target, named: name, in: root, after: modules)
      if !module.files.sources.isEmpty {
        modules.append(module)
      } else if target.kind == .app {
        let hint: String = module.files.missing.first.map { " '\($0)' is not on disk." } ?? ""
        throw PortError(
          "\(target.name) has no Swift files.\(hint) Check that the checkout is whole.")
      } else {
        leftOut.append("\(target.name): it has no Swift files of its own")
      }
    }
  }

  /// The modules that `module` may import: in Xcode, those of its dependencies too.
  func dependencies(of module: Module) -> [Module] {
    var found: [Module] = [module]
    while let next: Module = modules.first(where: { other in
      !found.contains { $0.name == other.name }
        && found.contains { $0.target.depends(on: other.target) }
    }) {
      found.append(next)
    }
    return Array(found.dropFirst())
  }

  /// Without a name, prefers an app for iOS or the Mac, and then one named as the project is.
  private static func app(named name: String?, among targets: [Target], of project: Project) throws
    -> Target
  {
    let apps: [Target] = targets.filter { $0.kind == .app }
    guard !apps.isEmpty else {
      throw PortError("\(project.path.name) has no app target. Name the project that has the app.")
    }
    if let name {
      guard let app: Target = apps.first(where: { $0.name == name }) else {
        let names: String = apps.map { "'\($0.name)'" }.joined(separator: ", ")
        throw PortError("\(project.path.name) has no app '\(name)'. Choose from \(names).")
      }
      return app
    }
    let likely: [Target] = apps.filter { !["watchos", "appletvos"].contains($0.debug["SDKROOT"]) }
    return likely.first { $0.name == project.path.stem } ?? likely.first ?? apps[0]
  }
}
