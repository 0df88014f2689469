// Observation has these itself from Swift 6.4.
#if compiler(<6.4)
  /// The types of `withContinuousObservation`.
  public enum ObservationTracking {
    /// Which moments of a change to hear of.
    public struct Options: OptionSet, Sendable {
      public let rawValue: Int

      public init(rawValue: Int) { self.rawValue = rawValue }

      /// A property is about to change. The closure still runs later.
      public static let willSet: Options = Options(rawValue: 1)
      /// A property has changed.
      public static let didSet: Options = Options(rawValue: 2)
    }

    /// Why the closure is running.
    public struct Event: ~Copyable {
      /// A kind of event.
      public struct Kind: Equatable, Sendable {
        fileprivate let moment: Options

        /// The first run.
        public static let initial: Kind = Kind(moment: [])
        /// A property was about to change.
        public static let willSet: Kind = Kind(moment: .willSet)
        /// A property has changed.
        public static let didSet: Kind = Kind(moment: .didSet)
      }

      /// What has happened.
      public let kind: Kind
      fileprivate let changed: Set<AnyKeyPath>
      fileprivate let observation: ContinuousObservation

      /// Whether a property is among those that have changed since the last run.
      ///
      /// Models share their key paths for observation, so a change of another model class may match too.
      public func matches<Subject: Observable>(_ keyPath: PartialKeyPath<Subject>) -> Bool {
        guard
          let property = (Subject.self as? any PersistentModel.Type)?._modelType
            .propertiesByKeyPath[keyPath]
        else { return changed.contains(keyPath) }
        return changed.contains { ObservationGroup.slot(of: $0) == property.slot }
      }

      /// Ends the observation.
      public func cancel() { observation.cancel() }
    }

    /// Keeps an observation going, until it is dropped or cancelled.
    public struct Token: ~Copyable, Sendable {
      fileprivate let observation: ContinuousObservation

      /// Ends the observation.
      public func cancel() { observation.cancel() }

      deinit { observation.cancel() }
    }
  }

  /// Runs a closure soon, and again after each change to what it has read, on the closure's own actor.
  ///
  /// Changes that come before it has run again are one event. The closure's own changes are none.
  public func withContinuousObservation(
    options: ObservationTracking.Options,
    @_inheritActorContext apply:
      @escaping @isolated(any) @Sendable (borrowing ObservationTracking.Event) -> Void
  ) -> ObservationTracking.Token {
    let observation: ContinuousObservation = ContinuousObservation(options: options, apply: apply)
    observation.schedule(.initial)
    return ObservationTracking.Token(observation: observation)
  }

  final class ContinuousObservation: @unchecked Sendable {
    typealias Event = ObservationTracking.Event
    typealias Body = @Sendable (borrowing Event) -> Void

    /// The observation whose closure is running on this thread.
    private static let running: ThreadLocal = ThreadLocal()

    private let options: ObservationTracking.Options
    private let isolation: (any Actor)?
    /// Keeps two runs apart where no actor does.
    private let runLock: NSLock = NSLock()
    /// What to look at again once the run has ended. Only the run uses it.
    private var rereads: [(keyPath: AnyKeyPath, hasChanged: () -> Bool)] = []
    /// Guards the rest.
    private let lock: NSLock = NSLock()
    /// Nil once it has been cancelled.
    private var body: Body?
    /// What has fired since the last run began.
    private var watches: [ChangeWatch] = []
    private var changed: Set<AnyKeyPath> = []
    private var isScheduled: Bool = false

    init(
      options: ObservationTracking.Options,
      apply: @escaping @isolated(any) @Sendable (borrowing Event) -> Void
    ) {
      (self.options, isolation) = (options, apply.isolation)
      // It is only ever called on that actor.
      body = unsafeBitCast(apply, to: Body.self)
    }

    func schedule(_ kind: Event.Kind) {
      Task { await run(kind, on: isolation) }
    }

    func cancel() {
      _ = lock.withLock { exchange(&body, with: nil) }
    }

    /// Observation starts watching only once a run has ended. A property that another thread changes
    /// calls this as it is read, so that a change in between is not missed.
    static func reread(_ keyPath: AnyKeyPath, hasChanged: @escaping () -> Bool) {
      guard let address = UnsafeRawPointer(bitPattern: running.value) else { return }
      Unmanaged<ContinuousObservation>.fromOpaque(address).takeUnretainedValue()
        .rereads.append((keyPath, hasChanged))
    }

    private var address: Int { Int(bitPattern: ObjectIdentifier(self)) }

    private func run(_ kind: Event.Kind, on _: isolated (any Actor)?) {
      runLock.withLock {
        let (body, changed, fired): (Body?, Set<AnyKeyPath>, [ChangeWatch]) = lock.withLock {
          isScheduled = false
          return (self.body, exchange(&self.changed, with: []), exchange(&watches, with: []))
        }
        Self.running.value = address
        ChangeWatch.track {
          body?(Event(kind: kind, changed: changed, observation: self))
        } willSet: { [weak self] in
          self?.note(.willSet, of: $0.changed, by: $0) ?? $0.cancel()
        } didSet: { [weak self] in
          self?.note(.didSet, of: $0.changed, by: $0) ?? $0.cancel()
        }
        Self.running.value = 0
        // Only now, so that the last run's watch covers this one.
        for watch in fired { watch.cancel() }
        for (keyPath, hasChanged) in exchange(&rereads, with: []) where hasChanged() {
          note(options.contains(.didSet) ? .didSet : .willSet, of: keyPath, by: nil)
        }
      }
    }

    /// The closure's own changes don't count, or one that changes what it reads would never rest.
    private func note(_ kind: Event.Kind, of keyPath: AnyKeyPath?, by watch: ChangeWatch?) {
      guard options.contains(kind.moment), Self.running.value != address else { return }
      let wasScheduled: Bool = lock.withLock {
        if let keyPath { changed.insert(keyPath) }
        if let watch { watches.append(watch) }
        return exchange(&isScheduled, with: true)
      }
      if !wasScheduled { schedule(kind) }
    }
  }
#endif
