import QuireFoundation
import QuireStore

/// A workspace of models and their unsaved changes. Use it from one isolation at a time.
public class ModelContext: Equatable, SendableMetatype {
  let graph: ObjectGraph
  /// Nil in the main context, which its container owns.
  private var ownContainer: ModelContainer?
  weak var owningContainer: ModelContainer?
  private var isListening: Bool = false

  /// Whether a save fails when a property that it would write has changed elsewhere.
  package var checksConflicts: Bool = false

  /// Whether changes are saved soon after the turn that made them. It starts true for a context
  /// that is made on the main thread.
  public var autosaveEnabled: Bool = Turn.isOnMainQueue {
    didSet { if autosaveEnabled, hasChanges { scheduleAutosave() } else { armAutosave() } }
  }

  /// Makes an empty context.
  public init(_ container: ModelContainer) {
    graph = ObjectGraph(stores: container.stores)
    ownContainer = container
    graph.context = self
    armAutosave()
  }

  @MainActor
  convenience init(mainOf container: ModelContainer) {
    self.init(container)
    (ownContainer, owningContainer) = (nil, container)
    startListening()
  }

  deinit { graph.abandon() }

  /// A context without a store: fetches are empty, and saving an insertion throws.
  package static func unattached() -> ModelContext {
    let context: ModelContext = ModelContext(ModelContainer(stores: .empty))
    context.autosaveEnabled = false
    return context
  }

  /// The container whose stores this context uses.
  public var container: ModelContainer {
    if let container = ownContainer ?? owningContainer { return container }
    // The program has kept the main context and let go of the container, which is only a handle.
    let container: ModelContainer = ModelContainer(stores: graph.stores, mainContext: self)
    owningContainer = container
    return container
  }

  /// Where edits, insertions and deletions register how to undo them.
  public var undoManager: UndoManager? {
    get { graph.journal.undoManager }
    set { graph.journal.undoManager = newValue }
  }

  /// Whether a save would have anything to do.
  public var hasChanges: Bool { graph.hasChanges }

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
    graph.scheduler.willUse()
    graph.insert(model.record)
  }

  /// Marks a model for deletion, and every model that it cascades to.
  public func delete<T: PersistentModel>(_ model: T) {
    graph.scheduler.willUse()
    let record: Record = model.record
    guard record.liveGraph !== graph else { return graph.delete(record) }
    guard record.status == .stored else { return }
    graph.reportingFailure("Could not load a \(record.type.name) of another context to delete it") {
      try graph.record(for: record.identifier).map(graph.delete)
    }
  }

  /// Drops every unsaved change, restores the models that had any, and empties the undo stack.
  public func rollback() {
    graph.doubtfulSave = nil
    graph.scheduler.willUse()
    graph.rollBack()
    graph.reportingFailure("Could not read other contexts' saves") { try graph.catchUp() }
    graph.listeners.refresh()
  }

  /// Brings live queries up to date without waiting for the turn to end.
  public func processPendingChanges() {
    graph.listeners.refresh()
  }

  public static func == (lhs: ModelContext, rhs: ModelContext) -> Bool { lhs === rhs }

  /// Has saves elsewhere reach this context promptly, rather than at its next fetch or save.
  func startListening() {
    guard !isListening, let hop = graph.scheduler.hop else { return }
    isListening = true
    let catchUp: Scheduler.Work = Scheduler.Work { [weak graph] in
      graph?.inbox.didWake()
      graph?.reportingFailure("Could not read other contexts' saves") { try graph?.catchUp() }
      graph?.listeners.refresh()
    }
    graph.inbox.setAlarm { hop(catchUp) }
    graph.stores.watchForeignChanges()
  }

  private func pending(_ isIncluded: (Record) -> Bool) -> [any PersistentModel] {
    graph.scheduler.willUse()
    return graph.extents.flatMap { $0.pending.filter(isIncluded).map(\.model) }
  }
}

@available(
  *, unavailable, message: "a context belongs to one isolation; pass its container instead"
)
extension ModelContext: Sendable {}
