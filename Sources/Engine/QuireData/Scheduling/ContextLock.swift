import Synchronization

/// Keeps two threads from being inside one context at once. A thread may enter again while inside.
///
/// The program and Quire's own background work wait for each other. Two of the program's threads
/// that meet here are a programmer's error, which stops a debug build.
final class ContextLock {
  /// A thread's identifier is an aligned address, so its lowest bit is free to mark Quire's work.
  private static let backgroundBit: UInt = 1

  /// Zero while no thread is inside.
  private let holder: Atomic<UInt> = Atomic(0)
  @exclusivity(unchecked) private var depth: Int = 0

  @inline(__always)
  func enter(asBackgroundWork: Bool = false) {
    let thread: UInt = UInt(pthread_self())
    if holder.load(ordering: .relaxed) & ~Self.backgroundBit != thread {
      acquire(for: asBackgroundWork ? thread | Self.backgroundBit : thread)
    }
    depth += 1
  }

  @inline(__always)
  func leave() {
    depth -= 1
    if depth == 0 { holder.store(0, ordering: .releasing) }
  }

  private func acquire(for entrant: UInt) {
    while case (false, let other) = holder.compareExchange(
      expected: 0, desired: entrant, ordering: .acquiring)
    {
      assert(
        (other | entrant) & Self.backgroundBit != 0,
        """
        Two threads are using one ModelContext, or its models, at once. Give each thread or task a \
        context of its own, with ModelContext(container) or a @ModelActor, and pass identifiers \
        between them.
        """)
      usleep(50)
    }
  }
}
