/// Records edits so that they can be taken back: by undo, or by a transaction whose block throws.
/// It costs nothing while neither listens.
final class Journal: ModelChangeSubscriber {
  /// An edit, and what a save has added for reversing it. That lives only as long as the entry.
  struct Entry {
    let edit: Edit
    var tombstone: Tombstone?
    var upsert: UpsertReversal?
  }

  /// Where a transaction began.
  struct Mark {
    fileprivate let entryCount: Int
    fileprivate let saveCount: Int
    fileprivate let checkpoint: UndoManager.Checkpoint?
  }

  /// The edits of one operation, which are one action for the undo manager.
  private final class Step {
    let operation: Int
    var entries: [Entry] = []

    init(operation: Int) {
      self.operation = operation
    }
  }

  let savedEffects: SavedEffects
  private let tracker: ChangeTracker
  private weak var lastStep: Step?
  /// The unsaved edits of the transactions under way.
  private var entries: [Entry] = []
  private var transactionDepth: Int = 0 {
    didSet { updateSubscription() }
  }
  /// Counts rollbacks too. A transaction takes back nothing from before the latest.
  private var saveCount: Int = 0
  private var checkpointAtSave: UndoManager.Checkpoint?
  /// The latest save inside an `atomically` block, which has written nothing yet.
  private(set) var deferredSave: Mark?

  var undoManager: UndoManager? {
    willSet {
      // A manager that is not recording misses nothing while another stands in, so it may come back.
      let isPaused: Bool = newValue != nil && undoManager?.isUndoRegistrationEnabled == false
      if newValue !== undoManager, !isPaused { forgetUndo() }
    }
    didSet { updateSubscription() }
  }

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
    savedEffects = SavedEffects(tracker)
  }

  func receive(_ change: ModelChange) {
    guard case .edit(let edit) = change else { return savedEffects.receive(change) }
    if transactionDepth > 0 { entries.append(Entry(edit: edit)) }
    guard let undoManager, undoManager.isUndoRegistrationEnabled else { return }
    step(in: undoManager).entries.append(savedEffects.entry(for: edit))
  }

  // MARK: Transactions

  func beginTransaction() -> Mark {
    transactionDepth += 1
    return here
  }

  func noteDeferredSave() { deferredSave = here }
  func forgetDeferredSave() { deferredSave = nil }

  /// Takes back the unsaved changes since the mark, and their undo steps.
  func revert(to mark: Mark) {
    let isSaved: Bool = saveCount != mark.saveCount
    let start: Int = isSaved ? 0 : mark.entryCount
    let reverted: [Entry] = Array(entries[start...])
    entries.removeSubrange(start...)
    if let saved = deferredSave, saved.entryCount > start { deferredSave = mark }
    if let checkpoint = isSaved ? checkpointAtSave : mark.checkpoint {
      undoManager?.removeActions(withTarget: self, since: checkpoint)
    }
    tracker.withoutRecording { Reverter(tracker, savedEffects).revert(reverted) }
    Deletion(tracker).reviewIfNeeded()
  }

  func endTransaction() {
    transactionDepth -= 1
    if transactionDepth == 0 { (entries, checkpointAtSave) = ([], nil) }
  }

  // MARK: Saves and rollbacks

  func didSave() {
    saveCount += 1
    entries = []
    savedEffects.forgetEdits()
    if transactionDepth > 0 { checkpointAtSave = undoManager?.checkpoint }
  }

  func didRollBack() {
    forgetUndo()
    didSave()
  }

  // MARK: Private

  private var here: Mark {
    Mark(entryCount: entries.count, saveCount: saveCount, checkpoint: undoManager?.checkpoint)
  }

  private func step(in undoManager: UndoManager) -> Step {
    let operation: Int = tracker.operations.completedCount
    if let lastStep, lastStep.operation == operation { return lastStep }
    let step: Step = Step(operation: operation)
    lastStep = step
    undoManager.registerUndo(withTarget: self) { journal in
      journal.tracker.perform {
        Reverter(journal.tracker, journal.savedEffects).revert(step.entries)
      }
    }
    return step
  }

  private func forgetUndo() {
    undoManager?.removeAllActions(withTarget: self)
  }

  private func updateSubscription() {
    let isRecording: Bool = transactionDepth > 0 || undoManager != nil
    tracker.recordsEdits = isRecording
    if isRecording { tracker.subscribe(self) } else { tracker.unsubscribe(self) }
  }
}
