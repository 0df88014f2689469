import QuireFoundation
import QuireStore

extension ModelContext {
  /// Posted by every `save()`, with the context as its object.
  public static let willSave: Notification.Name = Notification.Name("ModelContextWillSave")

  /// Posted after a save that changed something. Its user info has arrays of identifiers under the
  /// raw values of `NotificationKey`.
  public static let didSave: Notification.Name = Notification.Name("ModelContextDidSave")

  /// The keys of `didSave`'s user info.
  public enum NotificationKey: String {
    case queryGeneration = "newQueryGeneration"
    case invalidatedAllIdentifiers = "invalidatedAll"
    case insertedIdentifiers = "inserted"
    case updatedIdentifiers = "updated"
    case deletedIdentifiers = "deleted"
  }

  /// Writes every pending change in one transaction.
  ///
  /// - Throws: If a rule or the store refuses. Nothing is then written, and the changes stay pending.
  public func save() throws {
    graph.scheduler.willUse()
    NotificationCenter.default.post(name: Self.willSave, object: self)
    try graph.catchUp()
    let saves: [StoreSave] = try graph.save(checksConflicts: checksConflicts)
    graph.listeners.refresh()
    guard !saves.isEmpty else { return }

    var identifiers: [NotificationKey: [PersistentIdentifier]] =
      [.insertedIdentifiers: [], .updatedIdentifiers: [], .deletedIdentifiers: []]
    for save in saves {
      for batch in save.batches {
        identifiers[.insertedIdentifiers]? += batch.inserted.lazy.map {
          batch.table.identifier($0.key)
        }
        identifiers[.updatedIdentifiers]? += batch.updated.lazy.map {
          batch.table.identifier($0.key)
        }
      }
      for (type, keys) in save.deletedRows {
        identifiers[.deletedIdentifiers]? += keys.sorted().map(
          try graph.extent(of: type).requireTable().identifier)
      }
    }
    NotificationCenter.default.post(
      name: Self.didSave, object: self,
      userInfo: Dictionary(uniqueKeysWithValues: identifiers.map { ($0.rawValue, $1) }))
  }

  /// Runs a block, then saves.
  ///
  /// If the block throws, the unsaved changes that it made are undone. Those from before it stay
  /// pending, and a save or batch delete inside it stays done.
  public func transaction(block: () throws -> Void) throws {
    graph.scheduler.willUse()
    let mark: Int = graph.journal.begin()
    do {
      defer { graph.journal.end() }
      do {
        try block()
      } catch {
        graph.journal.revert(to: mark)
        throw error
      }
    }
    try save()
  }

  /// Deletes the stored models that match, at once and by the delete rules. Unsaved insertions
  /// are spared.
  public func delete<T: PersistentModel>(
    model: T.Type, where predicate: Predicate<T>? = nil, includeSubclasses: Bool = true
  ) throws {
    var descriptor: FetchDescriptor<T> = FetchDescriptor(predicate: predicate)
    descriptor.includePendingChanges = false
    guard let fetch = try fetch(for: descriptor), let table = graph.stores.table(of: T._modelType)
    else { return }
    try graph.deleteRows(in: table) {
      try fetch.keys().map(Array.init) ?? fetch.models().map(\.record.key)
    }
    graph.listeners.refresh()
  }

  // MARK: Autosave

  func armAutosave() {
    graph.onNextChange = autosaveEnabled ? { [weak self] in self?.scheduleAutosave() } : nil
  }

  /// The scheduled work holds the context, so its changes are saved even if nothing else does.
  func scheduleAutosave() {
    graph.onNextChange = nil
    graph.scheduler.afterTurn { [self] in
      // An observer of the save may have made more changes.
      if autosave(), autosaveEnabled, hasChanges { scheduleAutosave() } else { armAutosave() }
    } cancel: { [weak self] in
      self?.armAutosave()
    }
  }

  /// Returns false if the save failed. It is tried again at the next change, and before quitting.
  private func autosave() -> Bool {
    do {
      if autosaveEnabled, hasChanges { try save() }
      return true
    } catch {
      graph.stores.reportAutosaveFailure(error)
      if Turn.isOnMainQueue {
        Turn.beforeQuitting(for: ObjectIdentifier(self)) { [weak self] in _ = self?.autosave() }
      }
      return false
    }
  }
}
