#if Postgres
  import Foundation
  import QuireStore

  /// A reason for a transaction's failure that may have passed by the next attempt.
  enum Setback {
    case lostConnection
    /// A deadlock or a serialization failure.
    case race
    /// A race for the rows that a block locks before it runs. That is only a wait for them.
    case earlyRace
    /// Another writer may have inserted the key since it was looked up. The next attempt then finds its row.
    case duplicateKey
    /// It has given up waiting for a row, so as not to keep a connection of the pool meanwhile.
    case lockWait
    case readOnly

    init?(_ session: Session) {
      switch session.errorState {
      case _ where session.isLost: self = .lostConnection
      case "40001", "40P01": self = .race
      case "23505": self = .duplicateKey
      case "55P03": self = .lockWait
      case "25006": self = .readOnly
      default: return nil
      }
    }
  }

  /// Decides whether one write is tried again, and when.
  struct Retries {
    static let mostRaces: Int = 100

    private let busyTimeout: Duration
    /// The start of the first attempt that waited for a lock.
    private var waitingSince: ContinuousClock.Instant?
    private var counts: [Setback: Int] = [:]

    init(busyTimeout: Duration) {
      self.busyTimeout = busyTimeout
    }

    /// How much longer it may wait for locks.
    var timeLeft: Duration { busyTimeout - (waitingSince.map { .now - $0 } ?? .zero) }

    /// The pause before the next attempt. Nil if there is to be none.
    mutating func pause(after setback: Setback, ofAttemptAt start: ContinuousClock.Instant)
      -> Duration?
    {
      counts[setback, default: 0] += 1
      let count: Int = counts[setback] ?? 0
      func backoff(limit: Int, longest: Double) -> Duration? {
        count < limit ? .seconds(.random(in: 0...min(longest, 0.002 * pow(2, Double(count))))) : nil
      }
      switch setback {
      case .lostConnection: return backoff(limit: 8, longest: 1)
      case .duplicateKey: return backoff(limit: 20, longest: 0.01)
      case .lockWait, .earlyRace:
        waitingSince = waitingSince ?? start
        return timeLeft > .zero ? .zero : nil
      case .readOnly: return nil
      case .race:
        // The loser has waited for the winner's commit, so a busy row is free just now and seldom later.
        let isPrompt: Bool = count.isMultiple(of: 2) && count < Self.mostRaces
        return isPrompt ? .zero : backoff(limit: Self.mostRaces, longest: 0.2)
      }
    }
  }
#endif
