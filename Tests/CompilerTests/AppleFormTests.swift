import Foundation
import Testing

/// The code that only Apple platforms build, checked against our modules of Apple's names.
struct AppleFormTests {
  @Test func summariesAndBulkUpdatesCompileWithoutTheEngine() async throws {
    let sources = try ["Sources/Engine/Quire/Portable", "Sources/Views/QuireUI"]
      .flatMap { files(under: $0, endingIn: ".swift") }
      .map { try String(contentsOf: Compiler.repository.appending(path: $0), encoding: .utf8) }
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).swift")
    defer { try? FileManager.default.removeItem(at: file) }
    try sources.joined().replacing("os(Linux)", with: "!os(Linux)").replacing(
      /.*import Quire\n/, with: ""
    )
    .write(to: file, atomically: false, encoding: .utf8)
    #expect(!sources.isEmpty)
    #expect(
      try await Compiler.complaints(
        about: file, flags: ["-package-name", "other", "-warnings-as-errors"]) == nil)
  }
}
