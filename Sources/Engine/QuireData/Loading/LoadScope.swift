/// Unloads the relationships that a long walk loads, since the two sides of a loaded link keep
/// each other alive.
final class LoadScope {
  private struct Entry: Hashable {
    /// Keys rather than models, so that this keeps none alive.
    let key: Int64
    let relationship: RelationshipProperty
  }

  private let tracker: ChangeTracker
  private let outerHandler: ((RelationshipField) -> Void)?
  private let longestList: Int
  private var loaded: [Entry] = []
  /// Those of models with unsaved changes, which stay in memory until a save anyway.
  private var awaitingSave: [Entry] = []
  /// Long lists that have been unloaded once. One that comes back is shared by many batches, so it
  /// stays until the end.
  private var longLists: Set<Entry> = []
  private var sharedLists: [Entry] = []

  /// Starts noting what is loaded. A list with more than `longestList` members counts as long.
  init(_ tracker: ChangeTracker, longestList: Int) {
    self.tracker = tracker
    self.longestList = longestList
    outerHandler = tracker.onLoad
    tracker.onLoad = { [unowned self] in note($0) }
  }

  /// Frees what has been loaded so far and is no longer in use.
  func release() {
    var entries: [Entry] = exchange(&loaded, with: [])
    if let first = awaitingSave.first, field(for: first)?.owner.isPending != true {
      entries += exchange(&awaitingSave, with: [])
    }
    entries = entries.filter { entry in
      guard let field = field(for: entry) else { return false }
      guard !field.owner.isPending else {
        awaitingSave.append(entry)
        return false
      }
      field.unload()
      return true
    }
    // A model that is still in use may be observed, and only loaded links follow the store.
    tracker.onLoad = outerHandler
    for (relationship, entries) in Dictionary(grouping: entries, by: \.relationship) {
      try? tracker.loader.load(relationship, of: entries.compactMap { field(for: $0)?.owner })
    }
    tracker.onLoad = { [unowned self] in note($0) }
  }

  func close() {
    loaded += exchange(&sharedLists, with: []) + exchange(&awaitingSave, with: [])
    release()
    tracker.onLoad = outerHandler
  }

  /// A required relationship has nothing to read as if loading it again should fail.
  private func note(_ field: RelationshipField) {
    guard !field.relationship.isRequired else { return }
    let entry: Entry = Entry(key: field.owner.storedKey, relationship: field.relationship)
    if field.members.count > longestList, !longLists.insert(entry).inserted {
      sharedLists.append(entry)
    } else {
      loaded.append(entry)
    }
  }

  private func field(for entry: Entry) -> RelationshipField? {
    tracker.registry(of: entry.relationship.owner).storedRecord(for: entry.key)?[entry.relationship]
  }
}
