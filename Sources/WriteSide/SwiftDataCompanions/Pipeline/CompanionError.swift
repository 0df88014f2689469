import Foundation

/// A reason that a change could not have the effect that was asked for.
///
/// Compare it with one of the constants. ``WritableModelError`` has the other reasons.
public struct CompanionError: Error, Hashable, LocalizedError, CustomStringConvertible {
  /// The list's filter does not accept the inserted model.
  public static let hiddenByFilter: Self = Self(
    description: "The inserted model does not match the list's filter, so the list cannot show it. "
      + "Set what the filter tests, as with 'assigning(_:to:)'.")

  /// The place of the inserted model is beyond the list's fetch limit.
  public static let outsidePage: Self = Self(
    description:
      "The model was inserted beyond the list's fetch limit, so the list cannot show it. "
      + "Insert it earlier, or raise the limit.")

  /// The list is not sorted by the key that its companion writes.
  public static let notSortedByKey: Self = Self(
    description: "The list is not sorted by its order key, so it cannot show the new order. "
      + "Sort it by the property that 'mutableBy:' or 'ordered(by:)' names.")

  /// The list is sorted by another property first, which keeps the model from that place.
  public static let outsideGroup: Self = Self(
    description: "The list is sorted by another property before its order key, which keeps the "
      + "model from that place. Change that property too, as with 'assigning(_:to:)'.")

  /// The change was to a model that has been deleted, or would have linked one.
  public static let deletedModel: Self = Self(
    description: "The change involves a model that has been deleted. "
      + "Discard the change, or make it with another model.")

  /// What went wrong, and what to do about it.
  public let description: String

  /// The same text as ``description``.
  public var errorDescription: String? { description }
}
