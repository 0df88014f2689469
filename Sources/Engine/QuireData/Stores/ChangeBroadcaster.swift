import QuireStore

/// Passes each save, of this container or another, to the inboxes of a container's contexts.
final class ChangeBroadcaster: @unchecked Sendable {
  private struct Subscriber {
    weak var inbox: ChangeInbox?
  }

  private let stores: [any Store]
  /// Guards the next property.
  private let readLock: NSLock = NSLock()
  private var lastRead: (number: Int, outcome: Result<Void, any Error>) = (0, .success(()))
  /// Guards the rest.
  private let lock: NSLock = NSLock()
  private var subscribers: [Subscriber] = []
  private var readsBegun: Int = 0
  private var isWatching: Bool = false
  /// The saves that may have been committed, and have not been delivered.
  private var inTransit: [(session: ObjectIdentifier, storeIndex: Int, changes: ChangeSet)] = []

  init(_ stores: [any Store]) {
    self.stores = stores
  }

  func makeInbox() -> ChangeInbox {
    let inbox: ChangeInbox = ChangeInbox()
    lock.withLock {
      subscribers.removeAll { $0.inbox == nil }
      subscribers.append(Subscriber(inbox: inbox))
    }
    return inbox
  }

  /// Delivers changes without waking anyone.
  ///
  /// - Returns: The inboxes that got them. Call `resumeSignals()` on each.
  func deliver(_ changes: ChangeSet, from storeIndex: Int, except sender: ChangeInbox?)
    -> [ChangeInbox]
  {
    if changes.isEmpty { return [] }
    let receivers: [ChangeInbox] = inboxes.filter { $0 !== sender }
    for inbox in receivers {
      inbox.suspendSignals()
      inbox.add([storeIndex: changes])
    }
    return receivers
  }

  /// Delivers changes, and wakes the contexts that listen.
  func post(_ changes: ChangeSet, from storeIndex: Int, except reader: ChangeInbox? = nil) {
    for inbox in deliver(changes, from: storeIndex, except: reader) { inbox.resumeSignals() }
  }

  /// Call before a commit. The store's next writer may start before the changes have been delivered.
  func noteInTransit(_ announcement: Announcement?, to storeIndex: Int, by session: AnyObject) {
    guard let changes = announcement?.changes else { return }
    lock.withLock { inTransit.append((ObjectIdentifier(session), storeIndex, changes)) }
  }

  /// Call once a session's save has been delivered, or has failed.
  func endTransit(by session: AnyObject) {
    lock.withLock { inTransit.removeAll { $0.session == ObjectIdentifier(session) } }
  }

  func deliverInTransit(to inbox: ChangeInbox) {
    for save in lock.withLock({ inTransit }) { inbox.add([save.storeIndex: save.changes]) }
  }

  /// Posts what other containers and processes have saved.
  func readExternalChanges() throws {
    let arrival: Int = lock.withLock { readsBegun }
    try readLock.withLock {
      // On a server each read is a round trip, or a whole timeout. One that began after this call
      // serves it too.
      if lastRead.number <= arrival {
        lastRead.number = lock.withLock {
          readsBegun += 1
          return readsBegun
        }
        lastRead.outcome = Result {
          for (index, store) in stores.enumerated() {
            try store.readExternalChanges { self.post($0, from: index) }
          }
        }
      }
      try lastRead.outcome.get()
    }
  }

  /// Has other containers' and processes' saves signal the inboxes from now on.
  func watchExternalChanges(onFailure: (any Error) -> Void) {
    guard !lock.withLock({ exchange(&isWatching, with: true) }) else { return }
    for store in stores {
      do {
        try store.watch { [weak self] in for inbox in self?.inboxes ?? [] { inbox.signal() } }
      } catch {
        onFailure(error)
      }
    }
  }

  private var inboxes: [ChangeInbox] { lock.withLock { subscribers.compactMap(\.inbox) } }
}
