/// The upserts of a save: which new models, the newcomers, are merged into which rows.
///
/// A surviving row takes the last newcomer's attributes, and adds every newcomer's links to its own.
struct Merges {
  /// For each type and surviving row, the newcomers' offsets in ascending order.
  private(set) var newcomers: [_ModelType: [PlanRow: [Int]]] = [:]
  private var survivors: [_ModelType: [Int: PlanRow]] = [:]
  /// The rows that are deleted since a newcomer has replaced them, each with that newcomer.
  var replaced: [(type: _ModelType, row: PlanRow, newcomer: Record)] = []

  var isEmpty: Bool { survivors.isEmpty }

  mutating func merge(_ offset: Int, into survivor: PlanRow, of type: _ModelType) {
    let group: [Int] = [offset] + (newcomers[type]?.removeValue(forKey: .new(offset)) ?? [])
    for member in group {
      survivors[type, default: [:]][member] = survivor
      let index: Int = newcomers[type]?[survivor]?.lastIndex { $0 < member }.map { $0 + 1 } ?? 0
      newcomers[type, default: [:]][survivor, default: []].insert(member, at: index)
    }
  }

  func isNewcomer(_ row: PlanRow, of type: _ModelType) -> Bool { survivor(of: row, type) != row }

  /// The row itself, unless it is a newcomer's.
  func survivor(of row: PlanRow, _ type: _ModelType) -> PlanRow {
    guard case .new(let offset) = row, !isEmpty else { return row }
    return survivors[type]?[offset] ?? row
  }

  /// The offset of the new model whose attributes a row takes, if it has newcomers.
  func source(of row: PlanRow, _ type: _ModelType) -> Int? {
    guard !isEmpty, let last = newcomers[type]?[row]?.last else { return nil }
    if case .new(let own) = row { return max(own, last) }
    return last
  }

  /// Whether each of its newcomers goes into the same row in `other`.
  func isSubset(of other: Merges) -> Bool {
    survivors.allSatisfy { type, rows in rows.allSatisfy { other.survivors[type]?[$0] == $1 } }
  }

  func affects(_ relationship: RelationshipProperty) -> Bool {
    survivors[relationship.owner] != nil || survivors[relationship.destination] != nil
  }

  /// A link with survivors in the place of newcomers.
  func link(_ link: Link, of relationship: RelationshipProperty) -> Link {
    Link(
      owner: survivor(of: link.owner, relationship.owner),
      member: survivor(of: link.member, relationship.destination))
  }
}
