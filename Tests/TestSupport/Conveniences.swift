import Foundation
import Quire

extension ModelContainer {
  /// A new context that does not autosave.
  public func manualContext() -> ModelContext {
    let context = ModelContext(self)
    context.autosaveEnabled = false
    return context
  }

  /// Starts collecting what the container logs.
  public func recordLog() -> Collector<LogEntry> {
    let entries = Collector<LogEntry>()
    log = entries.append
    return entries
  }
}

extension ModelContext {
  public func all<Model: PersistentModel>(
    _ type: Model.Type = Model.self, _ predicate: Predicate<Model>? = nil,
    sortBy: [SortDescriptor<Model>] = []
  ) throws -> [Model] {
    try fetch(FetchDescriptor(predicate: predicate, sortBy: sortBy))
  }

  /// Inserts models and saves.
  public func store(_ models: any PersistentModel...) throws {
    for model in models { insert(model) }
    try save()
  }
}

/// Gathers values from any thread.
public final class Collector<Element: Sendable>: @unchecked Sendable {
  private let lock = NSLock()
  private var elements: [Element] = []

  public init() {}

  public var values: [Element] { lock.withLock { elements } }

  @Sendable public func append(_ element: Element) { lock.withLock { elements.append(element) } }

  /// Returns what has been gathered, and starts afresh.
  @discardableResult
  public func take() -> [Element] { lock.withLock { exchange(&elements, with: []) } }
}

/// Counts whether anything that `read` reads changes later.
public func observe(_ read: () -> some Any) -> Collector<Bool> {
  let changes = Collector<Bool>()
  _ = withObservationTracking(read) { changes.append(true) }
  return changes
}

/// How long a test waits before it takes something for hung. A task can wait minutes for a thread
/// while the other tests run.
public let patience = Duration.seconds(900)

/// Waits for a condition, however loaded the machine. Returns false if it never comes.
@MainActor
public func eventually(_ condition: () throws -> Bool) async rethrows -> Bool {
  let start = ContinuousClock.now
  while try !condition() {
    if start.duration(to: .now) > patience { return false }
    try? await Task.sleep(for: .milliseconds(5))
  }
  return true
}

/// Lets the main queue run, which ends the turn and does the work that follows it.
@MainActor
public func nextTurn() async {
  await withCheckedContinuation { continuation in DispatchQueue.main.async { continuation.resume() }
  }
}

/// SplitMix64, so that a failing run can be repeated.
public struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64

  public init(seed: Int) { state = UInt64(seed) }

  public mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var value = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
    return value ^ (value >> 31)
  }

  public mutating func pick<Element>(_ elements: some Collection<Element>) -> Element {
    elements.randomElement(using: &self)!
  }
}
