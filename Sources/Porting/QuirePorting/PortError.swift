import Foundation

/// Why a project cannot be ported, and what to do about it.
package struct PortError: Error, CustomStringConvertible {
  package let description: String

  init(_ description: String) { self.description = description }

  /// Runs a program's work, and ends the process with a message if it fails.
  package static func exitOnFailure(of work: () throws -> Void) {
    do {
      try work()
    } catch {
      try? FileHandle.standardError.write(contentsOf: Data("error: \(error)\n".utf8))
      exit(EXIT_FAILURE)
    }
  }
}
