import QuireFoundation

/// Saves a context soon after the turn in which it changed.
final class Autosaver: ModelChangeSubscriber {
  private let tracker: ChangeTracker

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  /// Call when `autosaveEnabled` has been set.
  func update() {
    guard let context = tracker.context else { return }
    if context.autosaveEnabled, context.hasChanges { schedule(context) } else { awaitChange() }
  }

  func receive(_ change: ModelChange) {
    guard case .model(_, _, needsSaving: true) = change, let context = tracker.context else {
      return
    }
    schedule(context)
  }

  private func awaitChange() {
    if tracker.context?.autosaveEnabled == true {
      tracker.subscribe(self)
    } else {
      tracker.unsubscribe(self)
    }
  }

  /// The scheduled work holds the context, so its changes are saved even if nothing else does.
  private func schedule(_ context: ModelContext) {
    tracker.unsubscribe(self)
    tracker.operations.scheduler.afterTurn { [self] in
      // An observer of the save may have made more changes.
      if Self.save(context) { update() } else { awaitChange() }
    } cancel: { [self] in
      awaitChange()
    }
  }

  /// Returns false if the save failed. It is tried again at the next change, and before quitting.
  private static func save(_ context: ModelContext) -> Bool {
    do {
      if context.autosaveEnabled, context.hasChanges { try context.save() }
      return true
    } catch {
      context.tracker.stores.reportAutosaveFailure(error)
      if Turn.isOnMainQueue {
        Turn.beforeQuitting(for: ObjectIdentifier(context)) { [weak context] in
          _ = context.map(save)
        }
      }
      return false
    }
  }
}
