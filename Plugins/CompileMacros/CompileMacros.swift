import Foundation
import PackagePlugin

/// Compiles the macros against the SwiftSyntax that ships with the toolchain, so that a build
/// downloads nothing.
///
/// An ordinary target cannot do this: once a program uses another macro package, that package's
/// `SwiftSyntax` module comes first on every target's search path.
@main
struct CompileMacros: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let root: URL = context.package.directoryURL
    let script: URL = root.appending(path: "Plugins/compile-macros.sh")
    let folder: URL = root.appending(path: "Sources/Macros/QuireMacros")
    let sources: [URL] = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
      .filter { $0.hasSuffix(".swift") }
      .sorted()
      .map { folder.appending(path: $0) }
    let compiler: URL = try context.tool(named: "swiftc").url
    let output: URL = context.pluginWorkDirectoryURL
    // A later toolchain may deprecate what the macros use, which must not break users' builds.
    let isStrict: Bool = ProcessInfo.processInfo.environment["QUIRE_WARNINGS_AS_ERRORS"] != nil
    let warnings: String = isStrict ? "-warnings-as-errors" : "-suppress-warnings"
    return [
      .buildCommand(
        displayName: "Compiling Quire's macros",
        executable: URL(filePath: "/bin/sh"),
        arguments: [script.path, compiler.path, output.path, warnings] + sources.map(\.path),
        inputFiles: sources + [script],
        outputFiles: [output.appending(path: "CompiledMacros.swift")])
    ]
  }
}
