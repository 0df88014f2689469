/// When a ``TimelineView`` is brought up to date.
public struct TimelineSchedule: Equatable, Sendable {
  public static let everyMinute: Self = .periodic(from: Date(timeIntervalSince1970: 0), by: 60)
  public static let animation: Self = .periodic(from: Date(timeIntervalSince1970: 0), by: 1 / 30)

  fileprivate let start: Date
  fileprivate let interval: TimeInterval

  public static func periodic(from start: Date, by interval: TimeInterval) -> Self {
    Self(start: start, interval: max(interval, 0.001))
  }
}

/// A view that follows the clock.
public struct TimelineView<Content: View>: View {
  private let schedule: TimelineSchedule
  private let content: (TimelineViewDefaultContext) -> Content
  @State private var date: Date = .now

  public init(
    _ schedule: TimelineSchedule,
    @ViewBuilder content: @escaping (TimelineViewDefaultContext) -> Content
  ) {
    self.schedule = schedule
    self.content = content
  }

  public var body: some View {
    content(TimelineViewDefaultContext(date: date)).task(id: schedule.interval) {
      while !Task.isCancelled {
        date = .now
        let elapsed: TimeInterval = date.timeIntervalSince(schedule.start)
        let wait: TimeInterval =
          ((elapsed / schedule.interval).rounded(.down) + 1) * schedule.interval - elapsed
        try? await Task.sleep(for: .seconds(wait))
      }
    }
  }
}

/// The moment that a ``TimelineView`` has on show.
public struct TimelineViewDefaultContext {
  public let date: Date
}
