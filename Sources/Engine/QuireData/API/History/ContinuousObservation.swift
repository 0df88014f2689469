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
  /// Changes that come before it has run again are one event.
  public func withContinuousObservation(
    options: ObservationTracking.Options,
    @_inheritActorContext apply:
      @escaping @isolated(any) @Sendable (borrowing ObservationTracking.Event) -> Void
  ) -> ObservationTracking.Token {
    let observation: ContinuousObservation = ContinuousObservation(options: options, apply: apply)
    observation.schedule(.initial)
    return ObservationTracking.Token(observation: observation)
  }

  private final class ContinuousObservation: @unchecked Sendable {
    typealias Event = ObservationTracking.Event
    typealias Body = @Sendable (borrowing Event) -> Void

    private let options: ObservationTracking.Options
    private let isolation: (any Actor)?
    /// Keeps two runs apart where no actor does.
    private let runLock: NSLock = NSLock()
    /// Guards the rest.
    private let lock: NSLock = NSLock()
    /// Nil once it has been cancelled.
    private var body: Body?
    /// What has fired since the last run began.
    private var watches: [ChangeWatch] = []
    private var changed: Set<AnyKeyPath> = []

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

    private func run(_ kind: Event.Kind, on _: isolated (any Actor)?) {
      runLock.withLock {
        let (body, changed): (Body?, Set<AnyKeyPath>) = lock.withLock {
          for watch in exchange(&watches, with: []) { watch.cancel() }
          return (self.body, exchange(&self.changed, with: []))
        }
        ChangeWatch.track {
          body?(Event(kind: kind, changed: changed, observation: self))
        } willSet: { [weak self] in
          self?.note(.willSet, by: $0) ?? $0.cancel()
        } didSet: { [weak self] in
          self?.note(.didSet, by: $0) ?? $0.cancel()
        }
      }
    }

    private func note(_ kind: Event.Kind, by watch: ChangeWatch) {
      guard options.contains(kind.moment) else { return }
      let isFirst: Bool = lock.withLock {
        if let keyPath = watch.changed { changed.insert(keyPath) }
        watches.append(watch)
        return watches.count == 1
      }
      if isFirst { schedule(kind) }
    }
  }
#endif
