import Foundation

/// Records how to reverse operations, so that they can be undone and redone in groups.
///
/// Use a manager from one isolation domain at a time.
open class UndoManager: NSObject {
  private var undoStack: [UndoGroup] = []
  private var redoStack: [UndoGroup] = []
  /// What has been registered since the outermost group opened.
  private var openGroup: UndoGroup = UndoGroup()
  /// Where each open group inside the outermost one began.
  private var nestedGroups: [NestedGroup] = []
  /// The nested group that closed last, unless something has been registered since.
  private var closedNestedGroup: NestedGroup?
  private var automaticGroup: AutomaticGroup = .none
  private var disableCount: Int = 0
  private var registrationCount: Int = 0
  /// Counts the calls that take operations off the stacks, which a checkpoint cannot reverse.
  private var removalCount: Int = 0

  /// A moment in a manager's history.
  package struct Checkpoint {
    fileprivate let manager: ObjectIdentifier
    fileprivate let registrationCount: Int
    fileprivate let removalCount: Int
    fileprivate let undoStack: [UndoGroup]
    fileprivate let redoStack: [UndoGroup]
  }

  /// How things stood when a nested group opened.
  private struct NestedGroup {
    let registrationCount: Int
    let removalCount: Int
    let actionName: String
    let redoStack: [UndoGroup]
  }

  /// The state of the outermost group when `groupsByEvent` opened it.
  private enum AutomaticGroup {
    case none
    case open
    /// Its turn has ended, but a group inside it is still open.
    case overdue
  }

  /// The number of open groups.
  public private(set) var groupingLevel: Int = 0

  /// Whether ``undo()`` is running.
  public private(set) var isUndoing: Bool = false

  /// Whether ``redo()`` is running.
  public private(set) var isRedoing: Bool = false

  /// Whether everything registered in one turn of the main queue forms one group.
  ///
  /// Off the main queue there are no turns, so the group stays open until the next ``undo()``.
  open var groupsByEvent: Bool = true

  /// The most groups that each stack keeps, or 0 for no limit.
  open var levelsOfUndo: Int = 0 {
    didSet { dropOldestGroups() }
  }

  /// Creates a manager with nothing to undo.
  public override init() {
    super.init()
  }

  // MARK: Registering

  /// Records `handler` as the way to reverse what was just done. `target` is not retained, and the
  /// handler is forgotten when it is released.
  public func registerUndo<TargetType: AnyObject>(
    withTarget target: TargetType, handler: @escaping (TargetType) -> Void
  ) {
    guard isUndoRegistrationEnabled else { return }
    if !isUndoing && !isRedoing { redoStack.removeAll() }
    let needsGroup: Bool = groupingLevel == 0
    if needsGroup { beginUndoGrouping() }
    registrationCount += 1
    closedNestedGroup = nil
    openGroup.add(target: target, number: registrationCount, handler: handler)
    if needsGroup { endUndoGrouping() }
  }

  /// Whether ``registerUndo(withTarget:handler:)`` has any effect.
  open var isUndoRegistrationEnabled: Bool { disableCount == 0 }

  /// Ignores registrations until a matching ``enableUndoRegistration()``.
  open func disableUndoRegistration() {
    disableCount += 1
  }

  /// Balances one ``disableUndoRegistration()``. An unbalanced call is a programmer's error.
  open func enableUndoRegistration() {
    precondition(disableCount > 0, "enableUndoRegistration() has no disableUndoRegistration()")
    disableCount -= 1
  }

  /// Empties both stacks, closes every group and enables registration.
  open func removeAllActions() {
    removalCount += 1
    undoStack.removeAll()
    redoStack.removeAll()
    openGroup = UndoGroup()
    disableCount = 0
    guard !isUndoing && !isRedoing else { return }
    groupingLevel = 0
    (nestedGroups, closedNestedGroup) = ([], nil)
    automaticGroup = .none
  }

  /// Forgets every operation that was registered with `target`.
  open func removeAllActions(withTarget target: Any) {
    removalCount += 1
    removeActions(withTarget: target as AnyObject, after: 0)
  }

  package var checkpoint: Checkpoint {
    Checkpoint(
      manager: ObjectIdentifier(self), registrationCount: registrationCount,
      removalCount: removalCount, undoStack: undoStack, redoStack: redoStack)
  }

  /// Forgets what `target` has registered since a checkpoint. If nothing else has happened, the
  /// groups that those registrations pushed off the stacks come back.
  package func removeActions(withTarget target: AnyObject, since checkpoint: Checkpoint) {
    guard checkpoint.manager == ObjectIdentifier(self) else { return }
    removeActions(withTarget: target, after: checkpoint.registrationCount)
    guard removalCount == checkpoint.removalCount,
      (undoStack + [openGroup]).allSatisfy({ $0.lastNumber <= checkpoint.registrationCount })
    else { return }
    let latest: Int = checkpoint.undoStack.last?.lastNumber ?? 0
    undoStack = checkpoint.undoStack + undoStack.filter { $0.lastNumber > latest }
    redoStack = checkpoint.redoStack
    dropOldestGroups()
  }

  private func removeActions(withTarget target: AnyObject, after number: Int) {
    undoStack = undoStack.map { $0.without(target, after: number) }.filter(\.hasActions)
    redoStack = redoStack.map { $0.without(target, after: number) }.filter(\.hasActions)
    openGroup = openGroup.without(target, after: number)
  }

  // MARK: Grouping

  /// Opens a group, whose operations are undone together. Groups nest.
  open func beginUndoGrouping() {
    if groupingLevel == 0 && groupsByEvent { openAutomaticGroup() }
    enterGroup()
  }

  /// Closes the innermost group. An unbalanced call is a programmer's error.
  open func endUndoGrouping() {
    precondition(groupingLevel > 0, "endUndoGrouping() has no beginUndoGrouping()")
    leaveGroup()
    if automaticGroup == .overdue && groupingLevel == 1 { leaveGroup() }
  }

  private func openAutomaticGroup() {
    automaticGroup = .open
    if Turn.isOnMainQueue { Turn.atEnd { [weak self] in self?.turnDidEnd() } }
    enterGroup()
  }

  private func turnDidEnd() {
    guard automaticGroup == .open else { return }
    automaticGroup = .overdue
    if groupingLevel == 1 { leaveGroup() }
  }

  private func enterGroup() {
    if groupingLevel > 0 {
      nestedGroups.append(
        NestedGroup(
          registrationCount: registrationCount, removalCount: removalCount,
          actionName: openGroup.name, redoStack: redoStack))
    }
    closedNestedGroup = nil
    groupingLevel += 1
    post(.NSUndoManagerDidOpenUndoGroup)
  }

  private func leaveGroup() {
    post(.NSUndoManagerCheckpoint)
    post(.NSUndoManagerWillCloseUndoGroup)
    // An observer may have called `removeAllActions()`.
    guard groupingLevel > 0 else { return }
    groupingLevel -= 1
    closedNestedGroup = nestedGroups.popLast()
    if groupingLevel == 0 {
      automaticGroup = .none
      let group: UndoGroup = exchange(&openGroup, with: UndoGroup())
      if group.hasActions {
        if isUndoing { redoStack.append(group) } else { undoStack.append(group) }
        dropOldestGroups()
      }
    }
    post(.NSUndoManagerDidCloseUndoGroup)
  }

  private func dropOldestGroups() {
    guard levelsOfUndo > 0 else { return }
    undoStack.removeFirst(max(0, undoStack.count - levelsOfUndo))
    redoStack.removeFirst(max(0, redoStack.count - levelsOfUndo))
  }

  // MARK: Undoing and redoing

  /// Whether ``undo()`` would do anything.
  open var canUndo: Bool { openGroup.hasActions || undoStack.contains(where: \.hasActions) }

  /// Whether ``redo()`` would do anything.
  open var canRedo: Bool { redoStack.contains(where: \.hasActions) }

  /// The number of closed groups that can be undone.
  open var undoCount: Int { undoStack.count(where: \.hasActions) }

  /// The number of groups that can be redone.
  open var redoCount: Int { redoStack.count(where: \.hasActions) }

  /// Closes the outermost group if it is open, and reverses the latest group.
  ///
  /// Calling it inside a nested group, or from a handler, is a programmer's error.
  open func undo() {
    closeOutermostGroup()
    guard let group = undoStack.popLatest() else { return }
    post(.NSUndoManagerWillUndoChange)
    isUndoing = true
    replay(group)
    isUndoing = false
    post(.NSUndoManagerDidUndoChange)
  }

  /// Reverses the group that closed last, even if it is inside one that is still open.
  ///
  /// If its handlers register nothing, the redo stack is as it was before that group. Calling this in
  /// an open group whose last operation is not a nested group is a programmer's error.
  open func undoNestedGroup() {
    guard groupingLevel > 0 else { return undo() }
    guard let nested = closedNestedGroup.take() else {
      preconditionFailure("Call undoNestedGroup() right after endUndoGrouping()")
    }
    let group: UndoGroup = openGroup.removeActions(after: nested.registrationCount)
    post(.NSUndoManagerWillUndoChange)
    let (start, wasUndoing): (Int, Bool) = (registrationCount, exchange(&isUndoing, with: true))
    group.perform()
    isUndoing = wasUndoing
    let opposite: UndoGroup = openGroup.removeActions(after: start)
    openGroup.name = nested.actionName
    if opposite.hasActions {
      redoStack.append(opposite)
    } else if removalCount == nested.removalCount {
      redoStack = nested.redoStack
    }
    post(.NSUndoManagerDidUndoChange)
  }

  /// Performs the group that was undone last.
  ///
  /// Calling it inside a nested group, or from a handler, is a programmer's error.
  open func redo() {
    closeOutermostGroup()
    guard let group = redoStack.popLatest() else { return }
    post(.NSUndoManagerWillRedoChange)
    isRedoing = true
    replay(group)
    isRedoing = false
    post(.NSUndoManagerDidRedoChange)
  }

  private func closeOutermostGroup() {
    precondition(!isUndoing && !isRedoing, "An undo handler cannot call undo() or redo()")
    precondition(groupingLevel <= 1, "Call endUndoGrouping() before undo() or redo()")
    if groupingLevel == 1 { leaveGroup() } else { post(.NSUndoManagerCheckpoint) }
  }

  /// Runs a group's handlers, collecting what they register as its opposite.
  private func replay(_ group: UndoGroup) {
    removalCount += 1
    enterGroup()
    openGroup.name = group.name
    group.perform()
    leaveGroup()
  }

  // MARK: Names

  /// Names the open group or, if there is none, the latest one.
  open func setActionName(_ actionName: String) {
    if groupingLevel > 0 {
      openGroup.name = actionName
    } else if let latest = undoStack.indices.last {
      undoStack[latest].name = actionName
    }
  }

  /// The name of the group that ``undo()`` would reverse, or an empty string.
  open var undoActionName: String {
    openGroup.hasActions ? openGroup.name : undoStack.last(where: \.hasActions)?.name ?? ""
  }

  /// The name of the group that ``redo()`` would perform, or an empty string.
  open var redoActionName: String { redoStack.last(where: \.hasActions)?.name ?? "" }

  /// A title for the Undo command, such as "Undo Rename".
  open var undoMenuItemTitle: String { undoMenuTitle(forUndoActionName: undoActionName) }

  /// A title for the Redo command, such as "Redo Rename".
  open var redoMenuItemTitle: String { redoMenuTitle(forUndoActionName: redoActionName) }

  /// The title of the Undo command for an action.
  open func undoMenuTitle(forUndoActionName actionName: String) -> String {
    actionName.isEmpty ? String(localized: "Undo") : String(localized: "Undo \(actionName)")
  }

  /// The title of the Redo command for an action.
  open func redoMenuTitle(forUndoActionName actionName: String) -> String {
    actionName.isEmpty ? String(localized: "Redo") : String(localized: "Redo \(actionName)")
  }

  private func post(_ name: Notification.Name) {
    NotificationCenter.default.post(name: name, object: self)
  }
}
