/// One observation registrar for many models, and which of their properties have been read.
///
/// A registrar for each model would triple the cost of a fetch. A registrar tells properties apart
/// by key path alone, so each model has an index here, and each (index, slot) has a key path of its
/// own: a change wakes no neighbour.
package final class ObservationGroup: Observable {
  package typealias Path = Unmanaged<KeyPath<ObservationGroup, Int>>

  package static let largestCapacity: Int = 64

  private static let lock: NSLock = NSLock()
  private nonisolated(unsafe) static var sharedPaths: [KeyPath<ObservationGroup, Int>] = []

  private let registrar: ObservationRegistrar = ObservationRegistrar()
  /// For each model, a bit for each slot. Slots that are 32 apart share one.
  private let readSlots: UnsafeMutableBufferPointer<UInt32>
  @exclusivity(unchecked) private var count: Int = 0

  package init(capacity: Int = largestCapacity) {
    readSlots = .allocate(capacity: capacity)
    readSlots.initialize(repeating: 0)
  }

  deinit { readSlots.deallocate() }

  subscript(number: Int) -> Int { number }

  /// Returns the index of one more model.
  package func addModel() -> UInt8 {
    count += 1
    return UInt8(count - 1)
  }

  /// The paths are never freed, so a getter need not retain them.
  package static func keyPaths(slotsPerModel: Int) -> UnsafeBufferPointer<Path> {
    lock.withLock {
      while sharedPaths.count < slotsPerModel * largestCapacity {
        sharedPaths.append(\ObservationGroup[sharedPaths.count])
      }
      let paths: UnsafeMutableBufferPointer<Path> =
        .allocate(capacity: slotsPerModel * largestCapacity)
      _ = paths.initialize(from: sharedPaths.prefix(paths.count).map(Unmanaged.passUnretained))
      return UnsafeBufferPointer(paths)
    }
  }

  /// Nil for a key path of any other class.
  package static func slot(of path: AnyKeyPath) -> Int? {
    (path as? KeyPath<ObservationGroup, Int>).map {
      ObservationGroup(capacity: 1)[keyPath: $0] / largestCapacity
    }
  }

  @inline(__always)
  package func access(_ path: Path) {
    path._withUnsafeGuaranteedRef { registrar.access(self, keyPath: $0) }
  }

  /// Tells whoever has read the path, and then makes the change.
  @inline(__always)
  package func withMutation<Result>(of path: Path, _ change: () throws -> Result) rethrows -> Result
  {
    try path._withUnsafeGuaranteedRef { try registrar.withMutation(of: self, keyPath: $0, change) }
  }

  @inline(__always)
  package func wasRead(_ slot: Int, of index: UInt8) -> Bool {
    readSlots[Int(index)] & (1 &<< UInt32(truncatingIfNeeded: slot)) != 0
  }

  @inline(__always)
  package func noteRead(_ slot: Int, of index: UInt8) {
    if !wasRead(slot, of: index) { readSlots[Int(index)] |= 1 &<< UInt32(truncatingIfNeeded: slot) }
  }

  package func forgetRead(_ slot: Int, of index: UInt8) {
    readSlots[Int(index)] &= ~(1 &<< UInt32(truncatingIfNeeded: slot))
  }

  package func forgetReads(of index: UInt8) { readSlots[Int(index)] = 0 }
}
