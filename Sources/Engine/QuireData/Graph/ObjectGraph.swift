import QuireStore

/// The models of one context, and their unsaved changes.
///
/// Models keep their graph alive and the graph does not keep its context alive. So a context is
/// freed when the program lets go of it, and a model that outlives it can still load its
/// relationships.
final class ObjectGraph {
  let stores: StoreCoordinator
  weak var context: ModelContext?
  let journal: Journal = Journal()
  let listeners: Listeners = Listeners()
  let scheduler: Scheduler = Scheduler()
  let inbox: Inbox
  /// Set once the context has gone. Nothing is tracked after that.
  var isAbandoned: Bool = false
  var lastOrdinal: UInt32 = 0
  /// What `let` properties held before an upsert. Compiled code may still be reading it.
  var formerConstants: [Any] = []
  var misreads: Misreads = Misreads()
  /// Called at the first change after it is set.
  var onNextChange: (() -> Void)?
  /// The open write transactions, by store. Reads go through them, and no news is taken meanwhile.
  var transactions: [Int: any StoreWriter] = [:]
  /// Asks whether the last save, whose outcome was unknown, has been committed.
  var doubtfulSave: (@Sendable () throws -> Bool)?

  /// In the order of first use.
  private(set) var extents: [Extent] = []
  private var extentsByNumber: [Extent?] = []

  init(stores: StoreCoordinator) {
    self.stores = stores
    inbox = stores.makeInbox()
    journal.graph = self
    listeners.scheduler = scheduler
  }

  var hasChanges: Bool {
    scheduler.willUse()
    return extents.contains { $0.pending.contains(where: \.hasChanges) }
  }

  @inline(__always)
  func extent(of type: _ModelType) -> Extent {
    if type.number < extentsByNumber.count, let extent = extentsByNumber[type.number] {
      return extent
    }
    return addExtent(of: type)
  }

  private func addExtent(of type: _ModelType) -> Extent {
    let extent: Extent = Extent(type, table: stores.table(of: type))
    extentsByNumber += repeatElement(nil, count: max(0, type.number + 1 - extentsByNumber.count))
    extentsByNumber[type.number] = extent
    extents.append(extent)
    return extent
  }

  /// Every edit, insertion and deletion ends here. `property` is nil for the last two.
  func didChange(_ record: Record, _ property: Property?, needsSaving: Bool = true) {
    listeners.note(record, changed: property)
    guard needsSaving else { return }
    extent(of: record.type).markPending(record)
    if onNextChange != nil { exchange(&onNextChange, with: nil)?() }
  }

  func read<Result>(_ table: Table, _ body: (any StoreReader) throws -> Result) throws -> Result {
    if let writer = transactions[table.storeIndex] { return try body(writer) }
    return try table.store.read(body)
  }

  func write<Result>(to storeIndex: Int, _ body: (any StoreWriter) throws -> Result) throws
    -> Result
  {
    guard transactions[storeIndex] == nil else {
      throw StoreError(
        .busy, "The context was asked to write while it was saving.",
        remedy: "Save after the observer or encoder that asked has returned.")
    }
    if try doubtfulSave?() == true {
      throw StoreError(
        .alreadySaved, "The save whose outcome was unknown has been committed.",
        remedy: "Roll back, which brings in what was saved, and repeat only the changes made since."
      )
    }
    doubtfulSave = nil
    do {
      return try stores.stores[storeIndex].write { writer in
        transactions[storeIndex] = writer
        defer { transactions[storeIndex] = nil }
        return try body(writer)
      }
    } catch let error as StoreError {
      doubtfulSave = error.wasCommitted
      throw error
    }
  }

  /// For work whose caller cannot be told of a failure, such as a getter.
  func reportingFailure(_ summary: @autoclosure () -> String, _ work: () throws -> Void) {
    do { try work() } catch { stores.report(summary(), error) }
  }
}
