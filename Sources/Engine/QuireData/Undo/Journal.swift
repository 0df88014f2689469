import QuireStore

/// Remembers changes so that they can be taken back: by undo, by a transaction whose block throws,
/// or by a save that fails after merging an upsert. It costs nothing while none of those listens.
final class Journal {
  enum Entry {
    case attribute(Record, AttributeProperty, StoreValue)
    case links(Record, RelationshipProperty, at: Int, removed: [AnyObject], inserted: [AnyObject])
    case appearance(Record)
    case disappearance(Record)
  }

  /// One side of a link that a saved deletion broke, and undo may restore.
  struct DormantLink {
    let owner: Record
    let relationship: RelationshipProperty
    let member: Record
    /// The relationship's members when it broke.
    let order: [AnyObject]
  }

  unowned var graph: ObjectGraph!
  private(set) var isRecording: Bool = false
  /// Under the end that is gone.
  var dormant: [Record: [DormantLink]] = [:]
  /// Keeps loaded, until the save, the links that a deletion will break.
  var pinned: [Record] = []

  private var entries: [Entry] = []
  /// How many entries saves have made permanent, so that a mark outlasts them.
  private var discardedCount: Int = 0
  private var depth: Int = 0 {
    didSet { isRecording = depth > 0 || undoManager != nil }
  }

  var undoManager: UndoManager? {
    willSet { if newValue !== undoManager { forgetUndo() } }
    didSet { isRecording = depth > 0 || undoManager != nil }
  }

  func record(_ entry: Entry) {
    if depth > 0 { entries.append(entry) }
    undoManager?.registerUndo(withTarget: self) { $0.graph.revert(entry) }
  }

  /// Starts keeping entries, and returns the mark to end with.
  func begin() -> Int {
    depth += 1
    return discardedCount + entries.count
  }

  /// Takes back the changes since the mark that have not been saved.
  func revert(to mark: Int) {
    let start: Int = max(0, mark - discardedCount)
    for entry in Array(entries[start...]).reversed() { graph.revert(entry) }
    entries.removeSubrange(start...)
  }

  func end() {
    depth -= 1
    if depth == 0 { entries = [] }
  }

  /// After a save or a rollback there is nothing unsaved to take back.
  func clear(includingUndo: Bool) {
    discardedCount += entries.count
    (entries, pinned) = ([], [])
    if includingUndo { forgetUndo() }
  }

  func keepDormant(
    _ members: [AnyObject], in relationship: RelationshipProperty, of owner: Record,
    order: [AnyObject]
  ) {
    guard undoManager != nil else { return }
    for member in members.map({ Record($0, relationship.destination) }) {
      let link: DormantLink = DormantLink(
        owner: owner, relationship: relationship, member: member, order: order)
      dormant[owner.status == .gone ? owner : member, default: []].append(link)
    }
  }

  private func forgetUndo() {
    undoManager?.removeAllActions(withTarget: self)
    (dormant, pinned) = ([:], [])
  }
}
