import Foundation

/// The files that Xcode builds into a target, from its build phases and its synchronised folders.
struct TargetFiles {
  /// Folders that Xcode treats as one file.
  private static let wrappers: Set<String> = [
    "xcassets", "bundle", "xcdatamodeld", "docc", "icon", "scnassets", "mlpackage", "framework",
    "xcframework", "xcodeproj", "playground",
  ]
  /// What only Xcode can compile or link.
  private static let unportable: Set<String> = [
    "c", "cc", "cpp", "m", "mm", "metal", "storyboard", "xib", "xcdatamodeld", "mlmodel",
    "mlpackage", "intentdefinition", "framework", "xcframework", "a",
  ]
  /// What is for Xcode itself, and not for the running app.
  private static let forXcode: Set<String> = [
    "h", "entitlements", "xcconfig", "xctestplan", "docc", "icon", "xcodeproj", "playground",
  ]

  var sources: [Path] = []
  var resources: [Path] = []
  private(set) var leftOut: [Path] = []
  private(set) var missing: [Path] = []

  init(of target: Target) {
    let project: Project = target.project
    let referenced: (String) -> [Path] = { phase in
      target.buildFiles(in: phase).compactMap { project.object($0["fileRef"]) }
        .flatMap { $0.kind == "PBXVariantGroup" ? project.objects("children", of: $0) : [$0] }
        .compactMap { project.locations[$0.id] }
    }
    let compiled: Set<Path> = Set(
      referenced("PBXSourcesBuildPhase") + Self.synchronised(in: target))
    let excluded: [String] = target.debug.list("EXCLUDED_SOURCE_FILE_NAMES")
    let included: [String] = target.debug.list("INCLUDED_SOURCE_FILE_NAMES")
    for file in compiled.union(referenced("PBXResourcesBuildPhase")).sorted() {
      let matches: (String) -> Bool = { fnmatch("*/" + $0.trimmingPrefix("/"), "\(file)", 0) == 0 }
      if excluded.contains(where: matches), !included.contains(where: matches) { continue }
      if Self.forXcode.contains(file.suffix) || file.name == "Info.plist" { continue }
      if !file.exists {
        missing.append(file)
      } else if Self.unportable.contains(file.suffix) {
        leftOut.append(file)
      } else if file.suffix == "swift", compiled.contains(file) {
        sources.append(file)
      } else {
        resources.append(file)
      }
    }
  }

  /// An exception takes a file out of a target that owns the folder, and puts it into any other.
  private static func synchronised(in target: Target) -> [Path] {
    let project: Project = target.project
    return project.objects(ofKind: "PBXFileSystemSynchronizedRootGroup").flatMap {
      group -> [Path] in
      guard let folder: Path = project.locations[group.id] else { return [] }
      let sets: [Project.Object] = project.objects("exceptions", of: group)
        .filter { $0["target"] == target.object.id }
      let exceptions: [Path] = sets.flatMap { $0.strings("membershipExceptions") }
        .flatMap { paths(named: $0, in: folder) }
      let filtered: [Path] =
        sets
        .flatMap { $0.fields["platformFiltersByRelativePath"] as? [String: [String]] ?? [:] }
        .filter { !target.builds(for: $0.value) }.flatMap { paths(named: $0.key, in: folder) }
      let wholeFolders: [Path] = group.strings("explicitFolders").flatMap {
        paths(named: $0, in: folder)
      }
      let isOwner: Bool = target.object.strings("fileSystemSynchronizedGroups").contains(group.id)
      guard folder.exists else { return isOwner ? [folder] : [] }
      return files(in: folder, keepingWhole: wholeFolders).filter { file in
        exceptions.contains { $0.contains(file) } != isOwner
          && !filtered.contains { $0.contains(file) }
      }
    }
  }

  /// Xcode writes `/Localized/Folder/Name.strings` for that file in every language.
  private static func paths(named name: String, in folder: Path) -> [Path] {
    guard name.hasPrefix("/Localized") else {
      return [folder.appending(name).onDisk].compactMap { $0 }
    }
    let file: Path = folder.appending(
      String(name.trimmingPrefix("/Localized").drop { ":/ ".contains($0) }))
    return file.parent.children.filter { $0.suffix == "lproj" }.map { $0.appending(file.name) }
  }

  private static func files(in folder: Path, keepingWhole wholeFolders: [Path]) -> [Path] {
    folder.children.flatMap { child -> [Path] in
      guard child.isFolder, !wrappers.contains(child.suffix), !wholeFolders.contains(child) else {
        return [child]
      }
      let isLoop: Bool = child.withoutLinks.contains(folder.withoutLinks)
      return isLoop || child.appending("Package.swift").exists
        ? [] : files(in: child, keepingWhole: wholeFolders)
    }
  }
}
