import SwiftData

/// Your own code around each mutation of a companion, in place of its automatic save.
///
/// A companion calls its transaction only when `autosave` is true.
public struct WritableTransaction<Value> {
  private let body: (ModelContext, Value, () throws -> Void) throws -> Void

  /// Creates a transaction.
  ///
  /// - Parameter body: Receives the context, what is being changed, and the mutation. It calls the
  ///   mutation and saves, or throws first to reject it. A second call of the mutation changes
  ///   nothing more. Returning without any call is a programmer's error.
  public init(
    body:
      @escaping (_ context: ModelContext, _ value: Value, _ mutation: () throws -> Void) throws
      -> Void
  ) {
    self.body = body
  }

  /// Runs the transaction around `mutation`.
  public func callAsFunction(
    context: ModelContext, value: Value, _ mutation: () throws -> Void
  ) throws {
    try body(context, value, mutation)
  }

  /// Runs the transaction as a plain function, which lets `@Writable(transaction:)` take it.
  public func callAsFunction(
    _ context: ModelContext, _ value: Value, _ mutation: () throws -> Void
  ) throws {
    try body(context, value, mutation)
  }
}
