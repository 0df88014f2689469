import Foundation
import Quire
import TestSupport

/// A workload for conflicts: one number that many writers raise.
@Model package final class Tally {
  package var count = 0

  package init() {}

  /// Adds one, so many times, starting again after each conflict.
  package static func raise(in container: ModelContainer, times: Int) throws {
    let context = container.manualContext()
    context.failsOnConflict = true
    let tally = try context.all(Tally.self)[0]
    var done = 0
    while done < times {
      tally.count += 1
      do {
        try context.save()
        done += 1
      } catch let error as StoreError where error.code == .conflict {
        context.rollback()
      }
    }
  }
}

/// Runs `body` on several threads at once, and throws the first failure.
package func onThreads(_ count: Int, _ body: @escaping @Sendable (Int) throws -> Void) throws {
  let failures = Collector<any Error>()
  let group = DispatchGroup()
  for index in 0..<count {
    group.enter()
    Thread.detachNewThread {
      do { try body(index) } catch { failures.append(error) }
      group.leave()
    }
  }
  group.wait()
  if let failure = failures.values.first { throw failure }
}
