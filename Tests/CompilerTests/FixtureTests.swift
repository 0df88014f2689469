import Foundation
import Testing

/// CONTRIBUTING.md says how to write a fixture.
struct FixtureTests {
  static let fixtures = files(under: "Tests/CompilerTests/Fixtures", endingIn: ".swift")

  @Test(arguments: fixtures)
  func diagnosticsAreExactlyThoseExpected(in path: String) async throws {
    let file = Compiler.repository.appending(path: path)
    let flags = ["-diagnostic-style", "llvm", "-Xfrontend", "-verify"]
    guard let output = try await Compiler.complaints(about: file, flags: flags) else { return }
    let errors = output.split(separator: "\n").filter { $0.contains("error: ") }
    if errors.isEmpty { Issue.record("\(output)") }

    // A comment cannot expect what is in another file. That is harmless if it is a note, or if it
    // follows from an error that the fixture is about.
    let expectsErrors = try String(contentsOf: file, encoding: .utf8).contains("expected-error")
    for error in errors {
      let isElsewhere = !error.hasPrefix(file.path) || error.contains("in expansion of macro")
      let isHarmless =
        error.contains("unexpected note")
        || expectsErrors && error.contains("unexpected error") && error.contains("@__swiftmacro")
      if !(isElsewhere && isHarmless) { Issue.record("\(error)") }
    }
  }

  @Test func theFixturesAreFound() {
    #expect(!Self.fixtures.isEmpty)
  }
}
