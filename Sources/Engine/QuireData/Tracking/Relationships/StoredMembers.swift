/// What the store has in a relationship, as a difference from the members that it shows. So an edit of a long
/// list copies no more than the part that it touches.
struct StoredMembers {
  /// How many members at the start, and how many at the end, are as stored.
  private(set) var prefix: Int
  private(set) var suffix: Int
  /// What the store has between those.
  var middle: [AnyObject]

  /// For members that are all as stored.
  init(unchanged count: Int) { (prefix, suffix, middle) = (count, 0, []) }

  init(_ stored: [AnyObject]) { (prefix, suffix, middle) = (0, 0, stored) }

  var count: Int { prefix + middle.count + suffix }

  func all(beside members: [AnyObject]) -> [AnyObject] {
    prefix + suffix == 0
      ? middle : members[..<prefix] + middle + members[(members.count - suffix)...]
  }

  /// The members that stand where the store has `middle`.
  func changed(among members: [AnyObject]) -> [AnyObject] {
    prefix + suffix == 0 ? members : Array(members[prefix..<members.count - suffix])
  }

  /// Call before replacing some members.
  mutating func include(_ range: Range<Int>, of members: [AnyObject]) {
    let (start, rest): (Int, Int) = (range.lowerBound, members.count - range.upperBound)
    if middle.isEmpty, prefix + suffix == members.count {
      (prefix, suffix, middle) = (start, rest, Array(members[range]))
      return
    }
    if start < prefix {
      middle.insert(contentsOf: members[start..<exchange(&prefix, with: start)], at: 0)
    }
    if rest < suffix {
      middle += members[(members.count - exchange(&suffix, with: rest))..<range.upperBound]
    }
  }

}
