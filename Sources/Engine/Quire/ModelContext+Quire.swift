import QuireData

extension ModelContext {
  /// Whether a save throws `StoreError.Code.conflict` when a property that it would write has been
  /// changed elsewhere since the program last read it, whatever has been fetched in between.
  ///
  /// It starts false, and the later save then wins, property by property. After a conflict, call
  /// `rollback()`, which brings in the other side's values, and make the change again.
  public var failsOnConflict: Bool {
    get { checksConflicts }
    set { checksConflicts = newValue }
  }
}
