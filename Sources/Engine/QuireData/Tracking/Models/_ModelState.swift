/// The engine's bookkeeping for one model. It lies inside the model, which saves an allocation.
public struct _ModelState {
  var lifecycle: ModelLifecycle = ModelLifecycle()
  /// The model's index in `observers`.
  private(set) var observationIndex: UInt8 = 0
  private(set) var observers: ObservationGroup?
  var baseline: Baseline = Baseline()

  public init() {}

  @inline(__always)
  var hasObservers: Bool { observers != nil }

  @inline(__always)
  mutating func join(_ group: consuming ObservationGroup) {
    assert(observers == nil)
    observationIndex = group.addModel()
    observers = group
  }
}
