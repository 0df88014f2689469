import Foundation

/// A reason that a companion could not do all that it was asked to.
public enum WritableModelError: Error, Hashable, LocalizedError, CustomStringConvertible {
  /// The `@Bindable` bridge was used with a model that is in no context.
  case detachedModel

  /// The view has no model container, so nothing can be stored.
  case noContainer

  /// These offsets are not in the companion's snapshot of `count` models.
  case offsetsOutOfRange([Int], count: Int)

  /// The new order needs a new key, and a companion cannot make keys of this type.
  case cannotMakeKeys(type: String)

  /// The key's type, or the query's filter, leaves too few keys for this many models.
  case noRoomForKeys(count: Int)

  /// What went wrong, and what to do about it.
  public var description: String {
    switch self {
    case .detachedModel:
      "The model is in no context. Insert it before you use 'writable' or 'throwsWritable'."
    case .noContainer:
      "No model container is attached, so the change cannot be stored. "
        + "Add '.modelContainer' to this view or to one around it."
    case .offsetsOutOfRange(let offsets, let count):
      "The offsets \(offsets) are out of range for \(count) models. "
        + "Take offsets from the same array as the companion's 'value'."
    case .cannotMakeKeys(let type):
      "The new order needs a new key, which cannot be made for the type '\(type)'. "
        + "Give each model a distinct key, or order by an integer, floating-point or date key."
    case .noRoomForKeys(let count):
      "There are too few possible keys to order \(count) models. "
        + "Use a wider key type, or a filter that allows more keys."
    }
  }

  /// The same text as ``description``.
  public var errorDescription: String? { description }
}
