import Foundation
import Testing

/// CONTRIBUTING.md says how to write a fixture.
struct FixtureTests {
  static let fixtures = files(under: "Tests/CompilerTests/Fixtures", endingIn: ".swift")
  static let compileOnly = fixtures.filter {
    let text = try? String(contentsOf: Compiler.repository.appending(path: $0), encoding: .utf8)
    return text?.contains("// expected-") != true
  }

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

  /// Nobody can silence a warning inside an expansion.
  @Test(arguments: compileOnly, [[], ["-strict-memory-safety"]])
  func expansionsDrawNoWarning(in path: String, under flags: [String]) async throws {
    let file = Compiler.repository.appending(path: path)
    #expect(
      try await Compiler.complaints(about: file, flags: flags + ["-warnings-as-errors"]) == nil)
  }

  @Test func theFixturesAreFound() {
    #expect(!Self.compileOnly.isEmpty && Self.compileOnly != Self.fixtures)
  }
}
