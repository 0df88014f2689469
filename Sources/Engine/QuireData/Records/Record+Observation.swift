/// One observation registrar for many models.
///
/// A registrar for each model would triple the cost of a fetch. A registrar tells properties apart
/// by key path alone, so each model takes a seat here, and each (seat, slot) has a key path of its
/// own: a change wakes no neighbour.
final class ObservationGroup: Observable {
  static let seatCount: Int = 64

  private static let lock: NSLock = NSLock()
  private nonisolated(unsafe) static var sharedPaths: [KeyPath<ObservationGroup, Int>] = []

  let registrar: ObservationRegistrar = ObservationRegistrar()
  @exclusivity(unchecked) var seatsTaken: Int = 0

  subscript(number: Int) -> Int { number }

  /// The paths are never freed, so a getter need not retain them.
  static func keyPaths(slotsPerModel: Int) -> UnsafeBufferPointer<
    Unmanaged<KeyPath<ObservationGroup, Int>>
  > {
    lock.withLock {
      while sharedPaths.count < slotsPerModel * seatCount {
        sharedPaths.append(\ObservationGroup[sharedPaths.count])
      }
      let paths: UnsafeMutableBufferPointer<Unmanaged<KeyPath<ObservationGroup, Int>>> =
        .allocate(capacity: slotsPerModel * seatCount)
      _ = paths.initialize(from: sharedPaths.prefix(paths.count).map(Unmanaged.passUnretained))
      return UnsafeBufferPointer(paths)
    }
  }
}

extension Record {
  func takeSeat(in group: ObservationGroup) {
    state.observers = group
    state.observerSeat = UInt8(group.seatsTaken)
    group.seatsTaken += 1
  }

  @inline(__always)
  func access(_ slot: Int) {
    if state.observers == nil { takeSeat(in: ObservationGroup()) }
    let group: ObservationGroup = state.observers.unsafelyUnwrapped
    observationPath(slot)._withUnsafeGuaranteedRef { group.registrar.access(group, keyPath: $0) }
  }

  /// Makes a change, and tells whoever has read the slot.
  @inline(__always)
  func withMutation<Result>(_ slot: Int, _ change: () throws -> Result) rethrows -> Result {
    guard let group = state.observers else { return try change() }
    return try observationPath(slot)._withUnsafeGuaranteedRef {
      try group.registrar.withMutation(of: group, keyPath: $0, change)
    }
  }

  @inline(__always)
  private func observationPath(_ slot: Int) -> Unmanaged<KeyPath<ObservationGroup, Int>> {
    type.observationPaths[slot &* ObservationGroup.seatCount &+ Int(state.observerSeat)]
  }
}
