import Foundation

/// Runs work that blocks on a thread of its own.
public func onThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
  -> Value
{
  try await withCheckedThrowingContinuation { continuation in
    Thread.detachNewThread { continuation.resume(with: Result(catching: work)) }
  }
}

/// Runs numbered copies of some work, each on a thread of its own.
public func concurrently(_ count: Int, _ work: @escaping @Sendable (Int) throws -> Void)
  async throws
{
  try await withThrowingTaskGroup { group in
    for number in 0..<count { group.addTask { try await onThread { try work(number) } } }
    try await group.waitForAll()
  }
}
