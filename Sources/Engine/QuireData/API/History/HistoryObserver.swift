import QuireStore

/// Counts the arrivals of transactions in a container's history, from any context or process.
///
/// It hands out no changes. When `eventCounter` rises, call `fetchHistory` with your own token.
public final class HistoryObserver: Observable, @unchecked Sendable {
  /// The container whose stores are observed.
  public let modelContainer: ModelContainer
  /// The models whose changes count, with their subclasses. Empty means all.
  public let observedModels: [any PersistentModel.Type]
  /// The authors whose transactions count. Empty means all, those without an author included.
  public let authors: Set<String>

  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let inbox: ChangeInbox
  private let lock: NSLock = NSLock()
  private var count: Int = 0
  /// For each store, the last transaction that has been looked at. Only `check` uses it.
  private var places: [DefaultHistoryToken]

  /// It rises by one whenever transactions that count have arrived, however many they are, and when
  /// some may have been deleted unseen.
  public var eventCounter: Int {
    registrar.access(self, keyPath: \.eventCounter)
    let seen: Int = lock.withLock { count }
    #if compiler(<6.4)
      ContinuousObservation.reread(\HistoryObserver.eventCounter) { [self] in
        lock.withLock { count } != seen
      }
    #endif
    return seen
  }

  /// Starts observing. The counter rises on the caller's actor, or else on a background thread.
  ///
  /// - Parameters:
  ///   - historyTokens: Where to start, by store identifier. A store without one starts at present.
  ///   - observedModels: The models whose changes count. Empty means all.
  ///   - authors: The authors whose transactions count. Empty means all.
  ///   - modelContainer: The container to observe.
  ///   - isolation: The caller's actor.
  /// - Throws: If a store's history cannot be read.
  public init(
    historyTokens: [String: any HistoryToken]? = nil,
    observedModels: [any PersistentModel.Type] = [],
    authors: Set<String> = [], modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    (self.modelContainer, self.observedModels, self.authors) = (
      modelContainer, observedModels, authors
    )
    let stores: StoreCoordinator = modelContainer.stores
    stores.noteUseOfHistory()
    inbox = stores.broadcaster.makeInbox()
    places = try zip(stores.stores, stores.storeIdentifiers).map { store, identifier in
      let latest: Int64 = try store.read { try $0.history.span() }.latest
      return historyTokens?[identifier] as? DefaultHistoryToken
        ?? DefaultHistoryToken(store: identifier, number: latest)
    }

    let scheduler: Scheduler = Scheduler()
    scheduler.bind(to: isolation)
    if !scheduler.hasTurns { scheduler.bind(to: SerialWorker()) }
    let hop: Scheduler.Hop? = scheduler.hop
    let work: Scheduler.Work = Scheduler.Work { [weak self] in self?.check() }
    inbox.setOnChange { hop?(work) }
    stores.broadcaster.watchExternalChanges {
      stores.report("Other processes' transactions will not be observed", $0)
    }
    inbox.signal()
  }

  private func check() {
    inbox.acknowledge()
    _ = inbox.take(isWake: false)
    var isEvent: Bool = false
    do {
      for index in places.indices where try advance(in: index) { isEvent = true }
    } catch {
      modelContainer.stores.report("Could not read the history", error)
    }
    guard isEvent else { return }
    registrar.withMutation(of: self, keyPath: \.eventCounter) { lock.withLock { count += 1 } }
  }

  /// Moves on to a store's latest transaction, and returns whether any on the way counts.
  private func advance(in index: Int) throws -> Bool {
    let stores: StoreCoordinator = modelContainer.stores
    let (store, start): (String, DefaultHistoryToken) = (
      stores.storeIdentifiers[index], places[index]
    )
    let span: HistorySpan = try stores.stores[index].read { try $0.history.span() }
    let end: DefaultHistoryToken = DefaultHistoryToken(store: store, number: span.latest)
    if start == end { return false }
    let isEvent: Bool =
      try start.store != store || !(span.lastDeleted...span.latest).contains(start.number)
      || hasTransaction(in: start.number + 1...end.number, of: store)
    places[index] = end
    return isEvent
  }

  private func hasTransaction(in numbers: ClosedRange<Int64>, of store: String) throws -> Bool {
    let (names, isForAnyone): ([String?], Bool) = (Array(authors), authors.isEmpty)
    var descriptor: HistoryDescriptor<DefaultHistoryTransaction> = HistoryDescriptor(
      predicate: #Predicate {
        $0.storeIdentifier == store && numbers.contains($0.id)
          && (isForAnyone || names.contains($0.author))
      })
    descriptor.fetchLimit = 1
    let stores: StoreCoordinator = modelContainer.stores
    var fetch: HistoryFetch = HistoryFetch(
      descriptor, session: StoreSession(stores), stores: stores)
    let types: [_ModelType] = observedModels.map { $0._modelType }
    if !types.isEmpty { fetch.test = { $0.changes(anyOf: types) } }
    return try !fetch.transactions().isEmpty
  }
}
