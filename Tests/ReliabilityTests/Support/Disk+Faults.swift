import QuireCSQLite
import StoreWorker

extension Disk {
  /// A way for the disk to fail, from a chosen call on.
  struct Fault: CustomStringConvertible {
    let operation: Operation
    /// Whether later calls fail too, so that cleaning up fails as well.
    let persists: Bool
    var isFull = false

    static let all =
      [Operation.open, .read, .write, .sync].flatMap { operation in
        [false, true].map { Fault(operation: operation, persists: $0) }
      } + [Fault(operation: .write, persists: true, isFull: true)]

    /// A quick run leaves out the faults that persist.
    static let chosen = all.filter { !$0.persists || Reliability.isFullSize }

    var description: String { "\(isFull ? "full" : "\(operation)")\(persists ? "" : ", once")" }
  }

  /// Runs `body` with a fault at its operation's nth call. Nil if there are fewer calls.
  func injecting(_ fault: Fault, atCall number: Int, _ body: () throws -> Void) -> Result<
    Void, any Error
  >? {
    var count = 0
    let rule: Rule = { call in
      guard call.operation == fault.operation else { return nil }
      count += 1
      guard count == number || (count > number && fault.persists) else { return nil }
      return fault.isFull ? SQLITE_FULL : call.failure
    }
    let result = Result { try applying(rule, body) }
    return count < number ? nil : result
  }

  func calls(during body: () throws -> Void) rethrows -> [Call] {
    var calls: [Call] = []
    let rule: Rule = { call in
      calls.append(call)
      return nil
    }
    try applying(rule, body)
    return calls
  }
}
