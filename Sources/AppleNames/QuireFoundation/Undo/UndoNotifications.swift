import Foundation

// The names are Apple's.
// swift-format-ignore: AlwaysUseLowerCamelCase
extension Notification.Name {
  /// Posted before an undo manager closes a group, undoes or redoes.
  public static let NSUndoManagerCheckpoint: Self = Self("NSUndoManagerCheckpointNotification")

  /// Posted after an undo manager opens a group.
  public static let NSUndoManagerDidOpenUndoGroup: Self = Self(
    "NSUndoManagerDidOpenUndoGroupNotification")

  /// Posted before an undo manager closes a group.
  public static let NSUndoManagerWillCloseUndoGroup: Self = Self(
    "NSUndoManagerWillCloseUndoGroupNotification")

  /// Posted after an undo manager closes a group.
  public static let NSUndoManagerDidCloseUndoGroup: Self = Self(
    "NSUndoManagerDidCloseUndoGroupNotification")

  /// Posted before an undo manager undoes a group.
  public static let NSUndoManagerWillUndoChange: Self = Self(
    "NSUndoManagerWillUndoChangeNotification")

  /// Posted after an undo manager undoes a group.
  public static let NSUndoManagerDidUndoChange: Self = Self(
    "NSUndoManagerDidUndoChangeNotification")

  /// Posted before an undo manager redoes a group.
  public static let NSUndoManagerWillRedoChange: Self = Self(
    "NSUndoManagerWillRedoChangeNotification")

  /// Posted after an undo manager redoes a group.
  public static let NSUndoManagerDidRedoChange: Self = Self(
    "NSUndoManagerDidRedoChangeNotification")
}
