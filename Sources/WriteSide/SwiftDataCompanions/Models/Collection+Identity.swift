// Models are told apart by instance, since one may declare its own `==`.

extension Sequence where Element: AnyObject {
  var identities: Set<ObjectIdentifier> { Set(map { ObjectIdentifier($0) }) }
}

extension RangeReplaceableCollection where Element: AnyObject {
  func without(_ models: [Element]) -> Self {
    let unwanted: Set<ObjectIdentifier> = models.identities
    return filter { !unwanted.contains(ObjectIdentifier($0)) }
  }
}

extension Array where Element: AnyObject {
  /// Where any of some models are, in ascending order.
  func offsets(ofAny models: [Element]) -> [Int] {
    if models.isEmpty { return [] }
    return withAddresses { all in models.withAddresses(all.offsets(ofAny:)) }
  }

  /// The same as `without`, for a few models and a long list.
  func missing(from list: [Element]) -> [Element] {
    without(list.offsets(ofAny: self).map { list[$0] })
  }

  /// The offsets, reordered so that the elements in `wanted` come in its order and the rest stay put.
  func offsets(arranging wanted: [Element]) -> [Int] {
    let present: [ObjectIdentifier: Int] = Dictionary(
      zip(map { ObjectIdentifier($0) }, indices), uniquingKeysWith: Swift.min)
    let arranged: [Int] = wanted.compactMap { present[ObjectIdentifier($0)] }
    var offsets: [Int] = [Int](indices)
    for (place, offset) in zip(arranged.sorted(), arranged) { offsets[place] = offset }
    return offsets
  }

  /// The elements in the order of `pattern`, followed by those that it lacks.
  func ordered(like pattern: [Element]) -> [Element] {
    let known: [Element] = pattern.without(pattern.without(self))
    return known + without(known)
  }

  func isSubsequence(of whole: [Element]) -> Bool {
    withAddresses { own in whole.withAddresses(own.isSubsequence(of:)) }
  }

  /// An array of instances is a row of addresses. A pass over those touches no model, and so is about
  /// as quick as copying them.
  private func withAddresses<Result>(_ body: (UnsafeBufferPointer<UInt>) -> Result) -> Result {
    withUnsafeBytes { $0.withMemoryRebound(to: UInt.self, body) }
  }
}

extension UnsafeBufferPointer<UInt> {
  fileprivate func offsets(ofAny addresses: Self) -> [Int] {
    // A sieve spares hashing most of the addresses that are not wanted.
    func mesh(of address: UInt) -> Int { Int((address >> 4 ^ address >> 18) & 0x3FFF) }
    var sieve: [Bool] = Array(repeating: false, count: 0x4000)
    for address in addresses { sieve[mesh(of: address)] = true }
    let wanted: Set<UInt> = Set(addresses)
    return indices.filter { sieve[mesh(of: self[$0])] && wanted.contains(self[$0]) }
  }

  fileprivate func isSubsequence(of whole: Self) -> Bool {
    if baseAddress == whole.baseAddress { return count <= whole.count }
    var found: Int = 0
    for address in whole where found < count && address == self[found] { found += 1 }
    return found == count
  }
}
