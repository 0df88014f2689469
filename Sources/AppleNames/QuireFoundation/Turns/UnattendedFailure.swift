import Foundation

/// Where an error goes when no caller is there to catch it and the program set no handler.
package enum UnattendedFailure {
  /// Shows a failure to the person. A renderer with a window sets it.
  @MainActor package static var presenter: ((_ summary: String, _ error: any Error) -> Void)?

  /// Writes the failure to standard error, and shows it if there is a window.
  package static func report(_ summary: String, _ error: any Error) {
    try? FileHandle.standardError.write(contentsOf: Data("Quire: \(summary): \(error)\n".utf8))
    DispatchQueue.main.async { presenter?(summary, error) }
  }
}
