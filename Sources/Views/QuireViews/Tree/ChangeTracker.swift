/// Observation tracking that can be cancelled.
///
/// `withObservationTracking` lets go of what it watches only when something changes. Each tracking
/// here also watches a property of the tracker, and touching that ends it.
@MainActor
final class ChangeTracker: Observable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private var generation: Int = 0

  /// Runs `read`, and calls `onChange` once when something that it read is about to change.
  func track<Value>(_ read: () -> Value, onChange: @escaping @MainActor () -> Void) -> Value {
    cancel()
    let tracked: Int = generation
    let deliver: @MainActor @Sendable () -> Void = { [weak self] in
      if self?.generation == tracked { onChange() }
    }
    return withObservationTracking {
      registrar.access(self, keyPath: \.generation)
      return read()
    } onChange: {
      onMainQueue(deliver)
    }
  }

  func cancel() {
    generation += 1
    registrar.withMutation(of: self, keyPath: \.generation) {}
  }
}
