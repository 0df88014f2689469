/// An edit of one relationship, with what it takes to reverse it on both sides.
struct RelationshipEdit {
  let field: RelationshipField
  /// Where `inserted` took the place of `removed`.
  let position: ListPosition
  let removed: [AnyObject]
  let inserted: [AnyObject]
  /// Those of `inserted` that were no members before. The others were only moved.
  let linked: [AnyObject]
  /// Those of `removed` that are members no more.
  let unlinked: [AnyObject]
  /// The models whose link or unlink was pinned before the edit.
  var formerPins: [AnyObject] = []
  /// Where the owner was in the to-many inverse of each unlinked model.
  var inversePositions: [ObjectIdentifier: ListPosition] = [:]
}

/// A place in a list that can be found again after other members have come or gone.
struct ListPosition {
  let index: Int
  /// Some or all of the members just before it.
  let predecessors: ArraySlice<AnyObject>

  /// A place that remembers one neighbour, and so shares nothing with the list.
  init(_ index: Int, in members: [AnyObject]) {
    self.index = index
    predecessors = index > 0 ? [members[index - 1]] : []
  }

  init(after predecessors: ArraySlice<AnyObject>) {
    index = predecessors.count
    self.predecessors = predecessors
  }

  private init(index: Int, predecessors: ArraySlice<AnyObject>) {
    self.index = index
    self.predecessors = predecessors
  }

  /// The place after some models that are put at this one.
  func advanced(past models: ArraySlice<AnyObject>) -> ListPosition {
    ListPosition(index: index + models.count, predecessors: predecessors + models)
  }

  /// Just after the nearest predecessor that is still there.
  func index(in members: [AnyObject], contains: (AnyObject) -> Bool) -> Int {
    if index <= members.count, index == 0 || members[index - 1] === predecessors.last {
      return index
    }
    guard let nearest = predecessors.last(where: contains),
      let found = members.lastOffset(of: nearest)
    else { return min(index - predecessors.count, members.count) }
    return found + 1
  }
}
