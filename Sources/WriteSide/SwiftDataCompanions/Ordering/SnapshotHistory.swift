import Foundation

/// What earlier moves and inserts did that a query's snapshot does not show.
///
/// A query need not refresh until its view does, so all the companions that one evaluation of a view
/// makes for it share a history.
public final class _SnapshotHistory {
  /// The direction of the sort, which the snapshot's keys no longer show once they have changed.
  var order: SortOrder?
  /// The models that were given a place among the snapshot's.
  private(set) var added: [AnyObject] = []
  /// The snapshot's own models that were moved.
  private(set) var moved: [AnyObject] = []

  public init() {}

  func note(added models: [AnyObject]) { added = added.without(models) + models }

  func note(moved models: [AnyObject]) { moved = moved.without(models) + models }

  /// A function that puts the history back as it is now.
  var restorer: () -> Void {
    { [order, added, moved] in (self.order, self.added, self.moved) = (order, added, moved) }
  }
}
