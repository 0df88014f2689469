/// Releases linked objects without recursing once for each link, which a long chain would do.
enum ChainRelease {
  private static let deepestRecursion: Int = 64
  private static let depth: ThreadLocal = ThreadLocal()
  /// The address of the outermost call's list of what is still to be released.
  private static let backlog: ThreadLocal = ThreadLocal()

  /// Calls `release`, from a `deinit`. Past a depth, `objects` outlive that, and the outermost call
  /// lets go of them.
  static func run(holding objects: @autoclosure () -> [AnyObject], _ release: () -> Void) {
    let outer: Int = depth.value
    if outer >= deepestRecursion {
      UnsafeMutablePointer<[[AnyObject]]>(bitPattern: backlog.value)?.pointee.append(objects())
      return release()
    }
    depth.value = outer + 1
    defer { depth.value = outer }
    guard outer == 0 else { return release() }
    var waiting: [[AnyObject]] = []
    withUnsafeMutablePointer(to: &waiting) { waiting in
      backlog.value = Int(bitPattern: waiting)
      release()
      while let next = waiting.pointee.popLast() { withExtendedLifetime(next) {} }
    }
  }
}
