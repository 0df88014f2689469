@_spi(SwiftUI) import Observation

/// Observation's own tracking, which unlike the public one can wait until a change has been made, and
/// tells which property changed.
package struct ChangeWatch: Sendable {
  private let tracking: Observation.ObservationTracking

  /// The property whose change is being reported.
  package var changed: AnyKeyPath? { tracking.changed }

  package func cancel() { tracking.cancel() }

  /// Calls the handlers for each change of what `read` reads, until one of them cancels.
  package static func track(
    _ read: () -> Void, willSet: @escaping @Sendable (ChangeWatch) -> Void,
    didSet: @escaping @Sendable (ChangeWatch) -> Void
  ) {
    withObservationTracking(
      read, willSet: { willSet(ChangeWatch(tracking: $0)) },
      didSet: { didSet(ChangeWatch(tracking: $0)) })
  }
}
