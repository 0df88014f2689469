import Foundation

/// Type-checks a file against the modules and macros that were built for these tests.
enum Compiler {
  static let repository = URL(filePath: #filePath).deletingLastPathComponent()
    .deletingLastPathComponent().deletingLastPathComponent()

  private static let products = Bundle.main.bundleURL

  /// Compilers run one after another, off the threads that other tests share.
  private static let queue = DispatchQueue(label: "compiler")

  /// Returns what the compiler printed if it failed, or else nil.
  static func complaints(about file: URL, flags: [String]) async throws -> String? {
    try await run(
      ["-typecheck", "-swift-version", "6", "-parse-as-library", "-module-name", "Example"]
        + ["-I", products.appending(path: "Modules").path]
        + ["-module-cache-path", products.appending(path: "CompilerTestsCache").path]
        + ["-load-plugin-executable", "\(products.path)/QuireMacros-tool#QuireMacros"]
        + moduleMaps.flatMap { ["-Xcc", "-fmodule-map-file=\($0.path)"] }
        + flags + [file.path])
  }

  /// The same for a package manifest.
  static func complaints(aboutManifest file: URL) async throws -> String? {
    let description = try await output(of: ["-print-target-info"]).text
    let resources = description.firstMatch(of: /"runtimeResourcePath": "(.*)"/)?.1 ?? ""
    return try await run([
      "-typecheck", "-warnings-as-errors", "-package-description-version", "6.2",
      "-I", "\(resources)/pm/ManifestAPI", file.path,
    ])
  }

  private static let moduleMaps = files(under: "Sources", endingIn: "module.modulemap")
    .map { repository.appending(path: $0) }

  private static func run(_ arguments: [String]) async throws -> String? {
    let (succeeded, text) = try await output(of: arguments)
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
            process.arguments = ["swiftc"] + arguments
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
