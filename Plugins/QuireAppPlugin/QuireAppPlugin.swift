import Foundation
import PackagePlugin

/// Adds to a target what Xcode's build does: the implicit imports, the asset symbols and the bundle.
@main
struct QuireAppPlugin: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    guard let module: any SourceModuleTarget = target.sourceModule else { return [] }
    let root: URL = context.package.directoryURL
    let project: URL? = try project(ofPackageAt: root)
    let assets: [URL] = module.sourceFiles.filter { $0.type == .resource }.map(\.url)
      .filter { $0.path.contains(".xcassets") }
    let settings: [URL] =
      project.map { project in
        [project.appending(path: "project.pbxproj")]
          + files(in: root) { $0.hasSuffix(".xcconfig") || $0.hasSuffix("Info.plist") }
      } ?? []
    let isApp: Bool = module.kind == .executable
    let output: URL = context.pluginWorkDirectoryURL
    return [
      .buildCommand(
        displayName: "Generating what Xcode adds to \(target.name)",
        executable: try context.tool(named: "QuireGenerator").url,
        arguments: [
          output.path, module.moduleName, "\(context.package.displayName)_\(target.name)",
          isApp ? "app" : module.kind == .test ? "tests" : "other", project?.path ?? "",
        ] + assets.map(\.path),
        inputFiles: settings + assets.flatMap { files(in: $0) { $0 == "Contents.json" } },
        outputFiles: (["QuireGenerated.swift"] + (isApp ? ["QuireInfo.plist"] : []))
          .map { output.appending(path: $0) })
    ]
  }

  /// A manifest cannot pass a plug-in arguments, so `quire-port` names the project in a comment.
  private func project(ofPackageAt root: URL) throws -> URL? {
    let label: String = "// Xcode project: "
    return try String(contentsOf: root.appending(path: "Package.swift"), encoding: .utf8)
      .split(whereSeparator: \.isNewline).first { $0.hasPrefix(label) }
      .map { root.appending(path: $0.dropFirst(label.count)) }
  }

  private func files(in folder: URL, named isWanted: (String) -> Bool) -> [URL] {
    let all: FileManager.DirectoryEnumerator? = FileManager.default.enumerator(
      at: folder, includingPropertiesForKeys: nil, options: .skipsHiddenFiles)
    return (all?.compactMap { $0 as? URL } ?? []).filter { isWanted($0.lastPathComponent) }
      .sorted { $0.path < $1.path }
  }
}
