import Foundation
import SwiftData

/// Records a context's changes from now on, so that they alone can be taken back. `rollback()` would
/// drop earlier ones too and, on Apple platforms, leave the edited values in the models.
///
/// The changes are a nested group of the context's own undo manager, where they stay as one step if
/// they are kept. A context that is not recording gets a manager for the while.
struct UndoScope {
  private let context: ModelContext
  private let original: UndoManager?
  private let manager: UndoManager
  /// The manager's grouping level inside the scope.
  private let level: Int

  init(in context: ModelContext) {
    self.context = context
    original = context.undoManager
    Self.registerChanges(of: context)
    if let original, original.isUndoRegistrationEnabled {
      manager = original
    } else {
      manager = UndoManager()
      manager.groupsByEvent = false
      context.undoManager = manager
    }
    // Without the outer group, closing the inner one could push the oldest step off a full stack.
    manager.beginUndoGrouping()
    manager.beginUndoGrouping()
    level = manager.groupingLevel
  }

  func keep() {
    end {}
  }

  func takeBack() {
    end {
      manager.disableUndoRegistration()
      manager.undoNestedGroup()
      Self.registerChanges(of: context)
      manager.enableUndoRegistration()
    }
  }

  private func end(betweenGroups action: () -> Void) {
    Self.registerChanges(of: context)
    // `removeAllActions()` may have closed the groups.
    if manager.groupingLevel >= level {
      manager.endUndoGrouping()
      action()
      manager.endUndoGrouping()
    }
    if manager !== original, context.undoManager === manager { context.undoManager = original }
  }

  /// Apple's framework registers changes for undo only when it processes them.
  private static func registerChanges(of context: ModelContext) {
    #if canImport(Darwin)
      context.processPendingChanges()
    #endif
  }
}
