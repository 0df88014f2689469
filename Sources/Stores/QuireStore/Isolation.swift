/// How a transaction keeps clear of other writers. A store may give more than is asked, and one
/// that is no server gives `exclusive` to all.
package enum Isolation: Sendable {
  /// Each read sees all that has been committed, and stays true only for the rows that are locked.
  case rowLocks
  /// All reads see one state, and such transactions commit only as if one ran after the other. They
  /// still lock rows, against those that have `rowLocks`.
  case serializable
  /// There is no other writer, in any process.
  case exclusive
}

/// A claim on a row until the transaction ends, from the weakest to the strongest.
package enum RowLock: Comparable, CaseIterable {
  /// The row stays. Any number of writers may hold this, beside one that holds `edit`.
  case keep
  /// Nobody else changes the row's columns.
  case edit
  /// Nobody else holds any lock on the row, so none links to it.
  case exclusive
  /// `exclusive`, and the row counts as written. A serializable transaction cannot see what was
  /// committed while it waited for a lock, and only a write makes it start again.
  case rewrite
}

package protocol RowLocking {
  /// Reads as the transaction does, and takes `edit` on each row that it visits. A row that another
  /// writer holds is visited as that one leaves it, if it still matches.
  var reader: any RowReader { get }

  /// Locks the rows that exist, before any later read or write.
  func lock(_ keys: [Int64], in entity: Int, for lock: RowLock) throws
}
