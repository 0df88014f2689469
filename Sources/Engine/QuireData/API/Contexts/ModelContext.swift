import QuireFoundation
import QuireStore

/// A workspace of models and their unsaved changes. Use it from one isolation at a time.
public class ModelContext: Equatable, SendableMetatype {
  let tracker: ChangeTracker
  let refresher: Refresher
  let journal: Journal
  let liveQueries: LiveQueries
  let announcer: SaveAnnouncer
  private let autosaver: Autosaver
  private let containerContents: ModelContainer.Contents
  /// Nil in the main context, which its container owns.
  private var ownContainer: ModelContainer?
  private weak var owningContainer: ModelContainer?
  private var isListening: Bool = false

  /// Whether a save fails when a property that it would write has changed elsewhere.
  package var checksConflicts: Bool {
    get { tracker.checksConflicts }
    set { tracker.checksConflicts = newValue }
  }

  /// Whether changes are saved soon after the turn that made them. It starts true for a context
  /// that is made on the main thread.
  public var autosaveEnabled: Bool = Turn.isOnMainQueue {
    didSet { autosaver.update() }
  }

  var scheduler: Scheduler { tracker.operations.scheduler }

  /// Makes an empty context.
  public init(_ container: ModelContainer) {
    tracker = ChangeTracker(stores: container.stores, loader: ModelLoader.self)
    refresher = Refresher(tracker)
    journal = Journal(tracker)
    liveQueries = LiveQueries(tracker)
    announcer = SaveAnnouncer(tracker)
    autosaver = Autosaver(tracker)
    (containerContents, ownContainer) = (container.contents, container)
    tracker.context = self
    autosaver.update()
  }

  @MainActor
  convenience init(mainOf container: ModelContainer) {
    self.init(container)
    (ownContainer, owningContainer) = (nil, container)
    startListening()
  }

  deinit {
    tracker.operations.performInBackground {
      journal.undoManager = nil
      tracker.perform { Abandonment.abandon(tracker) }
    }
  }

  /// A context without a store: fetches are empty, and saving an insertion throws.
  package static func unattached() -> ModelContext {
    let context: ModelContext = ModelContext(ModelContainer(.init(stores: StoreCoordinator())))
    context.autosaveEnabled = false
    return context
  }

  /// The container whose stores this context uses.
  public var container: ModelContainer {
    if let container = ownContainer ?? owningContainer { return container }
    // The program has kept the main context and let go of the container, which is only a handle.
    let container: ModelContainer = ModelContainer(containerContents, mainContext: self)
    owningContainer = container
    return container
  }

  /// Where edits, insertions and deletions register how to undo them.
  public var undoManager: UndoManager? {
    get { journal.undoManager }
    set { tracker.perform { journal.undoManager = newValue } }
  }

  /// Whether a save would have anything to do.
  public var hasChanges: Bool { tracker.perform { tracker.hasChanges } }

  /// The models that have been inserted since the last save.
  public var insertedModelsArray: [any PersistentModel] { pending { $0.status == .inserted } }

  /// The saved models that have been edited since.
  public var changedModelsArray: [any PersistentModel] {
    pending { $0.status == .stored && !$0.isDeleted && $0.isEdited }
  }

  /// The models that have been deleted since the last save.
  public var deletedModelsArray: [any PersistentModel] { pending(\.isDeleted) }

  /// Adds a model, and every new model that its relationships lead to.
  public func insert<T: PersistentModel>(_ model: T) {
    tracker.perform { Insertion(tracker).insert(model.record) }
  }

  /// Marks a model for deletion, and every model that it cascades to.
  public func delete<T: PersistentModel>(_ model: T) {
    tracker.perform {
      let record: Record = model.record
      if record.liveTracker === tracker { return Deletion(tracker).delete(record) }
      guard record.status == .stored else { return }
      tracker.reportingFailure(
        "Could not load a \(record.type.name) of another context to delete it"
      ) {
        try ModelLoader(tracker).record(for: record.identifier).map(Deletion(tracker).delete)
      }
    }
  }

  /// Drops every unsaved change, restores the models that had any, and empties the undo stack.
  public func rollback() {
    tracker.performUnseen {
      if let saved = journal.deferredSave { return journal.revert(to: saved) }
      tracker.session.forgetUnconfirmedCommit()
      Rollback(tracker).run().forEach(refresher.invalidate)
      journal.didRollBack()
      refreshReportingFailure()
    }
    liveQueries.refresh()
  }

  /// Brings live queries up to date without waiting for the turn to end.
  public func processPendingChanges() {
    liveQueries.refresh()
  }

  public static func == (lhs: ModelContext, rhs: ModelContext) -> Bool { lhs === rhs }

  /// Has saves elsewhere reach this context promptly, rather than at its next fetch or save.
  func startListening() {
    guard !isListening, let hop = scheduler.hop else { return }
    isListening = true
    let wake: Scheduler.Work = Scheduler.Work { [weak self] in self?.wake() }
    refresher.inbox.setOnChange { hop(wake) }
    tracker.stores.broadcaster.watchExternalChanges {
      tracker.stores.report("Other processes' saves will show only at the next fetch", $0)
    }
  }

  private func wake() {
    tracker.operations.performInBackground {
      refresher.inbox.acknowledge()
      tracker.perform { refreshReportingFailure(isWake: true) }
      liveQueries.refresh()
    }
  }

  private func refreshReportingFailure(isWake: Bool = false) {
    tracker.reportingFailure("Could not read other contexts' saves") {
      try refresher.refresh(isWake: isWake)
    }
  }

  private func pending(_ isIncluded: (Record) -> Bool) -> [any PersistentModel] {
    tracker.perform {
      Deletion(tracker).reviewIfNeeded()
      return tracker.registries.flatMap { $0.pending.filter(isIncluded).map(\.model) }
    }
  }
}

@available(
  *, unavailable, message: "a context belongs to one isolation; pass its container instead"
)
extension ModelContext: Sendable {}
