import Foundation
import QuireFoundation
import Testing

private final class Dial {
  let manager: UndoManager
  private(set) var value = 0

  init(_ manager: UndoManager = UndoManager()) { self.manager = manager }

  func set(_ new: Int) {
    manager.registerUndo(withTarget: self) { [value] in $0.set(value) }
    value = new
  }
}

@MainActor
struct UndoManagerTests {
  @Test func aTurnIsOneGroup() {
    let dial = Dial()
    dial.set(1)
    Turn.end()
    dial.set(2)
    dial.set(3)
    Turn.end()
    #expect(dial.manager.undoCount == 2)
    dial.manager.undo()
    #expect(dial.value == 1)
    dial.manager.redo()
    #expect(dial.value == 3)
    dial.manager.undo()
    dial.manager.undo()
    #expect(dial.value == 0)
    #expect(!dial.manager.canUndo)
  }

  @Test(arguments: [false, true])
  func aNestedGroupIsUndoneAlone(isRecorded: Bool) {
    let dial = Dial()
    dial.set(1)
    dial.manager.beginUndoGrouping()
    dial.set(2)
    dial.set(3)
    dial.manager.endUndoGrouping()
    if !isRecorded { dial.manager.disableUndoRegistration() }
    dial.manager.undoNestedGroup()
    if !isRecorded { dial.manager.enableUndoRegistration() }
    #expect(dial.value == 1 && dial.manager.canRedo == isRecorded)
    dial.manager.undo()
    #expect(dial.value == 0 && !dial.manager.canUndo)
  }

  @Test nonisolated func offTheMainQueueUndoClosesTheGroup() {
    let dial = Dial()
    dial.set(1)
    dial.set(2)
    #expect(dial.manager.canUndo)
    dial.manager.undo()
    #expect(dial.value == 0)
  }

  @Test func anExplicitGroupOutlastsItsTurn() {
    let dial = Dial()
    dial.manager.beginUndoGrouping()
    dial.set(1)
    Turn.end()
    dial.set(2)
    dial.manager.endUndoGrouping()
    #expect(dial.manager.groupingLevel == 0)
    dial.manager.undo()
    #expect(dial.value == 0)
  }

  @Test func aNewActionEmptiesTheRedoStack() {
    let dial = Dial()
    dial.set(1)
    dial.manager.undo()
    #expect(dial.manager.canRedo)
    dial.set(2)
    #expect(!dial.manager.canRedo)
  }

  @Test func onlyTheLatestLevelsAreKept() {
    let dial = Dial()
    dial.manager.groupsByEvent = false
    dial.manager.levelsOfUndo = 2
    for value in 1...5 { dial.set(value) }
    while dial.manager.canUndo { dial.manager.undo() }
    #expect(dial.value == 3)
  }

  @Test func aNameFollowsItsGroup() {
    let dial = Dial()
    dial.set(1)
    dial.manager.setActionName("Turn")
    #expect(dial.manager.undoMenuItemTitle == "Undo Turn")
    dial.manager.undo()
    #expect(dial.manager.undoMenuItemTitle == "Undo")
    #expect(dial.manager.redoActionName == "Turn")
  }

  @Test func targetsAreNotRetained() {
    let manager = UndoManager()
    Dial(manager).set(1)
    #expect(!manager.canUndo)
  }

  @Test func actionsCanBeRemovedByTargetOrNeverRegistered() {
    let first = Dial()
    let second = Dial(first.manager)
    let third = Dial(first.manager)
    first.set(1)
    second.set(1)
    first.manager.disableUndoRegistration()
    third.set(1)
    first.manager.enableUndoRegistration()
    first.manager.removeAllActions(withTarget: first)
    first.manager.undo()
    #expect([first, second, third].map(\.value) == [1, 0, 1])
  }

  @Test func undoIsAnnouncedBeforeAndAfter() {
    let dial = Dial()
    dial.set(1)
    var seen: [Int] = []
    let subscriptions = [
      Notification.Name.NSUndoManagerWillUndoChange, .NSUndoManagerDidUndoChange,
    ]
    .map { NotificationCenter.default.publisher(for: $0, object: dial.manager) }
    .map { $0.sink { _ in seen.append(dial.value) } }
    withExtendedLifetime(subscriptions) { dial.manager.undo() }
    #expect(seen == [1, 0])
  }
}
