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

  /// Runs a block and saves, as if no other such block ran meanwhile, in any thread or process.
  ///
  /// ```swift
  /// try context.atomically {
  ///   if try context.fetchCount(guests) < 3 { context.insert(Guest(name: name)) }
  /// }
  /// ```
  ///
  /// After a conflict the block's changes are taken back and it runs again, up to 100 times. So it
  /// should do nothing but read and change models. A `save()` or a batch delete inside it takes effect
  /// with the rest.
  ///
  /// - Returns: What the block returned on its last run.
  /// - Throws: What the block or the save throws, or `StoreError.Code.conflict` after the last run. The
  ///   block's changes are then taken back, and those from before it stay pending.
  @discardableResult
  public func atomically<Result>(_ block: () throws -> Result) throws -> Result {
    try runAtomically(block)
  }
}
