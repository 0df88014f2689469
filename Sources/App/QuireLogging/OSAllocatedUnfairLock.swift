// swift-format-ignore-file: AmbiguousTrailingClosureOverload

/// A lock, with the state that it guards. Its copies are one lock.
public struct OSAllocatedUnfairLock<State>: @unchecked Sendable {
  private final class Storage {
    let lock: NSLock = NSLock()
    var state: State

    init(_ state: State) { self.state = state }
  }

  private let storage: Storage

  public init(initialState: State) { storage = Storage(initialState) }

  public init() where State == Void { self.init(initialState: ()) }

  public func withLock<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
    try storage.lock.withLock { try body(&storage.state) }
  }

  public func withLock<Result>(_ body: () throws -> Result) rethrows -> Result where State == Void {
    try storage.lock.withLock(body)
  }
}
