import Foundation
import QuireStore

/// When a writer stops waiting for others, however many locks it has to pass.
struct Deadline {
  private let end: ContinuousClock.Instant

  init(after time: Duration = .seconds(SQLiteConnection.timeout)) { end = .now + time }

  /// Calls `attempt` until it succeeds.
  func retry(_ attempt: () throws -> Bool) throws {
    var pause: UInt32 = 50
    while try !attempt() {
      guard .now < end else { throw StoreError.busy }
      usleep(pause)
      pause = min(pause * 2, 2000)
    }
  }
}
