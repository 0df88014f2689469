import Foundation

/// What earlier moves and inserts did that a query's snapshot does not show.
///
/// A query need not refresh until its view does, so all the companions that one evaluation of a view
/// makes for it share a history.
final class SnapshotHistory {
  /// The direction of the sort, which the snapshot's keys no longer show once they have changed.
  var order: SortOrder?
  /// The models that were given a place among the snapshot's.
  var added: [AnyObject] = []
}
