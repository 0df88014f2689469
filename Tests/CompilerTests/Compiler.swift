import Foundation

/// Type-checks a file against the modules and macros that were built for these tests.
enum Compiler {
  static let repository = URL(filePath: #filePath).deletingLastPathComponent()
    .deletingLastPathComponent().deletingLastPathComponent()

  private static let products = Bundle.main.bundlePath

  /// Compilers run one after another, off the threads that other tests share.
  private static let queue = DispatchQueue(label: "compiler")

  /// Returns what the compiler printed if it failed, or else nil.
  static func complaints(about file: URL, flags: [String]) async throws -> String? {
    let arguments = [
      "-typecheck", "-swift-version", "6", "-parse-as-library", "-module-name", "Example",
      "-I", "\(products)/Modules", "-module-cache-path", "\(products)/CompilerTestsCache",
      "-load-plugin-executable", "\(products)/QuireMacros-tool#QuireMacros", file.path,
    ]
    let clangFlags = await moduleMaps + headerPaths.value
    return try await run(arguments + flags + clangFlags.flatMap { ["-Xcc", $0] })
  }

  /// The same for a package manifest.
  static func complaints(aboutManifest file: URL) async throws -> String? {
    let description = try await output(of: ["swiftc", "-print-target-info"]).text
    let resources = description.firstMatch(of: /"runtimeResourcePath": "(.*)"/)?.1 ?? ""
    return try await run([
      "-typecheck", "-warnings-as-errors", "-package-description-version", "6.2",
      "-I", "\(resources)/pm/ManifestAPI", file.path,
    ])
  }

  /// SwiftUI's has a SwiftData, in place of the one that other targets search for.
  private static let moduleMaps = files(under: "Sources", endingIn: "module.modulemap")
    .filter { !$0.contains("include/SwiftData/") }
    .map { "-fmodule-map-file=\(repository.path)/\($0)" }

  /// Where the headers are that the modules import when a trait is on.
  private static let headerPaths = Task {
    var flags: [String] = []
    for library in ["libadwaita-1", "libpq"] {
      let result = try? await output(of: ["pkg-config", "--cflags-only-I", library])
      guard let result, result.succeeded else { continue }
      flags += result.text.split(whereSeparator: \.isWhitespace).map(String.init)
    }
    return flags
  }

  private static func run(_ arguments: [String]) async throws -> String? {
    let (succeeded, text) = try await output(of: ["swiftc"] + arguments)
    return succeeded ? nil : text
  }

  private static func output(of arguments: [String]) async throws -> (succeeded: Bool, text: String)
  {
    try await withCheckedThrowingContinuation { continuation in
      queue.async {
        continuation.resume(
          with: Result {
            let process = Process()
            let pipe = Pipe()
            process.executableURL = URL(filePath: "/usr/bin/env")
            process.arguments = arguments
            process.standardOutput = pipe
            process.standardError = pipe
            try process.run()
            let data = try pipe.fileHandleForReading.readToEnd() ?? Data()
            process.waitUntilExit()
            return (process.terminationStatus == 0, String(decoding: data, as: UTF8.self))
          })
      }
    }
  }
}

/// The paths, from the repository, of the files under `folder` that end in `suffix`.
func files(under folder: String, endingIn suffix: String) -> [String] {
  let paths = try? FileManager.default.subpathsOfDirectory(
    atPath: Compiler.repository.appending(path: folder).path)
  return (paths ?? []).filter { $0.hasSuffix(suffix) }.sorted().map { "\(folder)/\($0)" }
}
