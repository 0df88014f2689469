/// Why a ``TestScreen`` could not do what a test asked.
public struct TestScreenError: Error, CustomStringConvertible {
  /// What was missing, and what is there instead.
  public let description: String

  init(_ description: String) { self.description = description }
}
