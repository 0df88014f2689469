/// A target of the project that becomes a target of the package.
struct Module {
  let target: Target
  /// The name in the package.
  let name: String
  let products: [PackageProduct]
  private(set) var files: TargetFiles
  /// What the user should know about how it differs from Xcode's.
  private(set) var notes: [String] = []

  /// `others` are the modules made so far, which keep the files that they share with this one.
  init(_ target: Target, named name: String, in root: Path, after others: [Module]) throws {
    (self.target, self.name) = (target, name)
    products = try PackageProduct.all(of: target)
    files = TargetFiles(of: target)
    if let file: Path = (files.sources + files.resources).first(where: { !root.contains($0) }) {
      let folder: Path = (files.sources + files.resources).reduce(root) {
        $0.commonAncestor(with: $1)
      }
      throw PortError(
        """
        '\(file)' is in \(target.name), but a package cannot use files outside its folder. \
        Pass --output '\(folder)' to write the manifest there.
        """)
    }
    func note(_ paths: [Path], _ text: String) {
      notes += paths.map { "\($0.relative(to: root)) \(text)" }
    }
    note(files.missing + target.debug.missingFiles, "is in the project, but not on disk.")
    note(files.leftOut, "is left out: only Xcode can build it.")
    for other in others {
      let shared: [Path] = files.sources.filter(other.files.sources.contains)
      note(shared, "is compiled in \(other.name) alone. \(name) must import it from there.")
      files.sources.removeAll(where: shared.contains)
    }
    for twins in Dictionary(grouping: files.sources, by: \.name).values where twins.count > 1 {
      let list: String = twins.map { "'\($0.relative(to: root))'" }.joined(separator: " and ")
      throw PortError("\(list) have the same name, which Swift forbids in one target. Rename one.")
    }
    note(separateResources(), "is left out: another resource has its name.")
    let flags: [String] = SwiftSettings(target.debug).otherFlags
    if !flags.isEmpty {
      notes.append("\(name) is built without the flags \(flags.joined(separator: " ")).")
    }
    if !target.project.objects("buildPhases", of: target.object).allSatisfy({
      $0.kind != "PBXShellScriptBuildPhase"
    }) {
      notes.append("The script phases of \(target.name) are not run.")
    }
    if name != target.moduleName {
      notes.append(
        "\(target.moduleName) is called \(name) here, since another module has its name.")
    }
  }

  /// Resources are copied into one folder, so their names must differ. Returns those that lose.
  private mutating func separateResources() -> [Path] {
    var names: Set<String> = []
    var losers: [Path] = []
    func keep(_ file: Path) -> [Path] {
      let language: String = file.parent.suffix == "lproj" ? file.parent.name : ""
      if names.insert("\(language)/\(file.name)".lowercased()).inserted { return [file] }
      // Xcode merges asset catalogues, whatever they are called.
      if file.suffix == "xcassets" { return file.children.filter(\.isFolder).flatMap(keep) }
      losers.append(file)
      return []
    }
    files.resources = files.resources.flatMap(keep)
    return losers
  }
}
