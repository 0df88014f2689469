// An array of class instances is a row of bare addresses, whatever its element type. Working on
// those spares a retain and a cast for each of what may be very many models.

extension [AnyObject] {
  /// How many elements at the start, and then at the end, are those of another array's bytes.
  package func commonEnds(with other: UnsafeRawBufferPointer) -> (prefix: Int, suffix: Int) {
    withUnsafeBytes { own in
      let shorter: Int = Swift.min(own.count, other.count)
      // An append leaves the whole of the shorter list in common, which memcmp sees fastest.
      if shorter == 0 || own.baseAddress == other.baseAddress
        || memcmp(own.baseAddress!, other.baseAddress!, shorter) == 0
      {
        return (shorter / MemoryLayout<Int>.size, 0)
      }
      let lhs: UnsafeBufferPointer<Int> = own.assumingMemoryBound(to: Int.self)
      let rhs: UnsafeBufferPointer<Int> = other.assumingMemoryBound(to: Int.self)
      let prefix: Int = zip(lhs, rhs).prefix(while: ==).count
      let suffix: Int = zip(lhs[prefix...].reversed(), rhs[prefix...].reversed()).prefix(while: ==)
        .count
      return (prefix, suffix)
    }
  }

  package func lastOffset(of object: AnyObject) -> Int? {
    let address: Int = Int(bitPattern: ObjectIdentifier(object))
    return withUnsafeBytes { $0.assumingMemoryBound(to: Int.self).lastIndex(of: address) }
  }
}

extension ArraySlice<AnyObject> {
  /// Copies objects that are known to be of one class.
  package func append<Model: AnyObject>(to models: inout [Model]) {
    withUnsafeBufferPointer {
      $0.withMemoryRebound(to: Model.self) { models.append(contentsOf: $0) }
    }
  }
}

extension Array where Element: AnyObject {
  /// Takes over one retain of each object, which must be an `Element`.
  package init(takingRetained objects: [Unmanaged<AnyObject>]) {
    // The initialiser below would write to the storage that all empty arrays share.
    guard !objects.isEmpty else {
      self = []
      return
    }
    self.init(unsafeUninitializedCapacity: objects.count) { elements, count in
      objects.withUnsafeBytes(UnsafeMutableRawBufferPointer(elements).copyMemory)
      count = objects.count
    }
  }

  /// Where some objects are, in ascending order. Each may occur once at most.
  package func offsets(of objects: some Sequence<AnyObject>) -> [Int] {
    let addresses: Set<Int> = Set(objects.map { Int(bitPattern: ObjectIdentifier($0)) })
    return withUnsafeBytes { bytes in
      let all: UnsafeBufferPointer<Int> = bytes.assumingMemoryBound(to: Int.self)
      return addresses.count <= 16
        ? addresses.compactMap(all.firstIndex).sorted()
        : all.indices.filter { addresses.contains(all[$0]) }
    }
  }
}
