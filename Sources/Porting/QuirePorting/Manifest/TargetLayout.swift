/// A target's files as a manifest gives them: a folder, less what is not in the target. So a Swift
/// file that is added later needs no new manifest.
struct TargetLayout {
  let folder: Path
  let excluded: [Path]
  /// The package manager takes a folder with a dot in its name for a file, unless it is listed.
  let dottedFolders: [Path]

  /// - Precondition: There is a source file.
  init(_ files: TargetFiles) {
    let folder: Path = files.sources.reduce(files.sources[0].parent) { $0.commonAncestor(with: $1) }
    let sourceFolders: Set<Path> = Self.folders(above: files.sources, under: folder)
    self.folder = folder
    dottedFolders = sourceFolders.filter { !$0.suffix.isEmpty }.sorted()
    // A resource in a listed folder would count as a source too. An excluded one is still copied.
    let resources: [Path] = dottedFolders.isEmpty ? files.resources : []
    let kept: Set<Path> = Set(files.sources + resources)
    let entered: Set<Path> = sourceFolders.union(
      Self.folders(above: resources, under: folder).filter { ["", "lproj"].contains($0.suffix) })
    func others(in folder: Path) -> [Path] {
      folder.children.flatMap {
        kept.contains($0) ? [] : entered.contains($0) ? others(in: $0) : [$0]
      }
    }
    excluded = others(in: folder).filter(\.exists)
  }

  private static func folders(above files: [Path], under top: Path) -> Set<Path> {
    Set(
      files.flatMap {
        sequence(first: $0.parent, next: \.parent).prefix { $0 != top && top.contains($0) }
      })
  }
}
