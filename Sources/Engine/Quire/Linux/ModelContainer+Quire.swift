import QuireData
import QuireStore

extension ModelContainer {
  /// Hears of each autosave that fails, where the context is used. The changes stay pending.
  ///
  /// Without a handler the error goes to standard error and, in a window, to the person.
  public var onAutosaveFailure: (@Sendable (any Error) -> Void)? {
    get { stores.onAutosaveFailure }
    set { stores.onAutosaveFailure = newValue }
  }

  /// Hears of each read that fails where nothing can be thrown, such as in a relationship's getter.
  ///
  /// Without a handler the error goes to standard error and, in a window, to the person.
  public var onLoadFailure: (@Sendable (any Error) -> Void)? {
    get { stores.onLoadFailure }
    set { stores.onLoadFailure = newValue }
  }

  /// Hears of each SQL statement, and of each filter or sort that is evaluated in memory.
  ///
  /// It is called on the thread that does the work, and must not use the container.
  public var log: (@Sendable (LogEntry) -> Void)? {
    get { stores.log.handler }
    set { stores.log.handler = newValue }
  }

  /// Whether the container takes away what Apple's SwiftData does not promise, so that a test which
  /// relies on it fails on Linux too. It starts false.
  ///
  /// - To-many arrays, ties and unsorted fetches come back shuffled.
  /// - Loaded models keep their values after `rollback()` and after another context's save, until
  ///   a fetch returns them.
  /// - Reading a deleted model, and a predicate or sort that Apple cannot run, go to `onLoadFailure`.
  ///
  /// ```swift
  /// container.imitatesApple = true
  /// container.onLoadFailure = { Issue.record($0) }
  /// ```
  ///
  /// It is meant for tests: every fetch then loads all its matches, and sorts them in memory.
  public var imitatesApple: Bool {
    get { stores.imitatesApple }
    set { stores.imitatesApple = newValue }
  }

  /// Picks the order of the shuffles of `imitatesApple`, which is the same in every run. It starts
  /// at zero.
  public var imitationSeed: Int {
    get { stores.imitationSeed }
    set { stores.imitationSeed = newValue }
  }

  /// How many of its latest transactions each store keeps in its history. It starts at 100,000.
  public var historyLimit: Int {
    get throws { try stores.historyLimit() }
  }

  /// Sets `historyLimit`, and deletes the transactions past it. `Int.max` keeps all.
  ///
  /// The limit is kept in the store, and so holds for every program that saves there.
  ///
  /// - Throws: `StoreError` if the count is less than one, or the store cannot be written.
  public func setHistoryLimit(_ count: Int) throws {
    guard count > 0 else {
      throw StoreError(
        .unsupported, "A history cannot be limited to \(count) transactions.",
        remedy: "Keep at least one, which is how other processes learn of a save.")
    }
    try stores.setHistoryLimit(count)
  }

  /// Writes a copy of all that has been saved to a new file, without holding up other work.
  ///
  /// The copy is a store in its own right, with the same identifiers.
  ///
  /// - Throws: `StoreError` if `url` exists or cannot be written, or the container has several
  ///   stores. No partial file is left behind.
  public func backUp(to url: URL) throws {
    guard stores.stores.count == 1 else {
      throw StoreError(
        .unsupported, "The container has \(stores.stores.count) stores, and a backup holds one.",
        remedy: "Back up each through a container of its own.")
    }
    try stores.stores[0].backUp(to: url)
  }
}
