import Foundation
import QuireStore

/// Admits some number of threads at a time, in the order in which they came.
package final class Turnstile: @unchecked Sendable {
  private let timeout: Duration
  private let refusal: StoreError
  private let lock: NSLock = NSLock()
  private var vacancies: Int
  private var waiting: [DispatchSemaphore] = []

  package init(admitting count: Int, timeout: Duration, refusal: StoreError) {
    (vacancies, self.timeout, self.refusal) = (count, timeout, refusal)
  }

  package func pass<Result>(_ body: () throws -> Result) throws -> Result {
    try enter()
    defer { leave() }
    return try body()
  }

  /// Does nothing if it would have to wait.
  package func passIfFree(_ body: () -> Void) {
    guard lock.withLock(takeVacancy) else { return }
    defer { leave() }
    body()
  }

  private func takeVacancy() -> Bool {
    defer { vacancies = max(0, vacancies - 1) }
    return vacancies > 0
  }

  private func leave() {
    lock.withLock {
      if waiting.isEmpty { vacancies += 1 } else { waiting.removeFirst().signal() }
    }
  }

  private func enter() throws {
    let ticket: DispatchSemaphore? = lock.withLock {
      if takeVacancy() { return nil }
      waiting.append(DispatchSemaphore(value: 0))
      return waiting.last
    }
    guard let ticket, ticket.wait(timeout: .now() + timeout / .seconds(1)) == .timedOut else {
      return
    }
    try lock.withLock {
      // A ticket that has left the line was called just as its time ran out.
      guard let place = waiting.firstIndex(where: { $0 === ticket }) else { return }
      waiting.remove(at: place)
      throw refusal
    }
  }
}
