// Lists of models, compared by instance whatever `==` the models declare.
extension [AnyObject] {
  var identities: Set<ObjectIdentifier> { Set(lazy.map(ObjectIdentifier.init)) }

  var withoutRepeats: [AnyObject] {
    if count < 2 { return self }
    var seen: Set<ObjectIdentifier> = Set(minimumCapacity: count)
    return filter { seen.insert(ObjectIdentifier($0)).inserted }
  }

  func hasSameModels(as other: [AnyObject]) -> Bool {
    count == other.count && other.withUnsafeBytes(commonEnds).prefix == count
  }

  func excluding(_ others: [AnyObject]) -> [AnyObject] {
    others.isEmpty ? self : filter(byMembershipIn: others, false)
  }

  /// Each model may occur once at most.
  mutating func remove(_ models: [AnyObject]) {
    guard models.count <= 16 else {
      self = excluding(models)
      return
    }
    for model in models { if let offset = lastOffset(of: model) { remove(at: offset) } }
  }

  func keeping(_ others: [AnyObject]) -> [AnyObject] { filter(byMembershipIn: others, true) }

  private func filter(byMembershipIn others: [AnyObject], _ isWanted: Bool) -> [AnyObject] {
    guard count > 4, others.count > 4 else {
      return filter { model in others.contains { $0 === model } == isWanted }
    }
    let identities: Set<ObjectIdentifier> = others.identities
    return filter { identities.contains(ObjectIdentifier($0)) == isWanted }
  }
}
