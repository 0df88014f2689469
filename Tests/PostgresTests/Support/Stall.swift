#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import TestSupport

  /// A save that stops once it holds its locks, just before it sends its commit.
  final class Stall: Sendable {
    private let gate = DispatchSemaphore(value: 0)
    private let task: Task<Void, any Error>

    init(_ container: ModelContainer, _ change: @escaping @Sendable (ModelContext) throws -> Void)
      async
    {
      let (arrivals, gate) = (Collector<Bool>(), gate)
      container.log = { entry in
        guard entry.description == "COMMIT", arrivals.values.isEmpty else { return }
        arrivals.append(true)
        gate.wait()
      }
      task = Task {
        defer { arrivals.append(false) }
        try await onThread {
          let context = container.manualContext()
          try change(context)
          try context.save()
        }
      }
      while arrivals.values.isEmpty { try? await Task.sleep(for: .milliseconds(5)) }
    }

    func finish() async throws {
      gate.signal()
      try await task.value
    }
  }
#endif
