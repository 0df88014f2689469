import QuireCSwiftRuntime

extension [AnyObject] {
  /// Those of the offsets whose objects something other than this array refers to.
  package func retainedElsewhere(among offsets: some Sequence<Int>) -> [Int] {
    // Bare addresses, since reading an element would retain it.
    withUnsafeBytes { bytes in
      let addresses: UnsafeBufferPointer<UnsafeMutableRawPointer> = bytes.assumingMemoryBound(
        to: UnsafeMutableRawPointer.self)
      return offsets.filter { quire_retain_count(addresses[$0]) > 1 }
    }
  }
}
