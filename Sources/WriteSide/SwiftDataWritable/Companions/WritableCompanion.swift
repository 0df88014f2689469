import SwiftData

/// What every companion can do. Extend it to add a command to ordinary and throwing ones at once.
///
/// Use a companion from the actor that owns its context. Only this library's types conform.
public protocol WritableCompanion<Value> {
  /// A model, or a collection of models.
  associatedtype Value
  /// What the companion's transaction receives.
  associatedtype TransactionValue
  /// What a mutation throws: `Never` for an ordinary companion, `any Error` for a throwing one.
  associatedtype Failure: Error

  /// The model, or the models as they were when the companion was made.
  var value: Value { get }

  var _pipeline: _MutationPipeline<TransactionValue, Failure> { get }
  /// What `write` hands to its closure.
  var _current: Value { get }
  /// What `write` hands to the transaction.
  var _transactionValue: TransactionValue { get }
}

// The two forms of `write` differ in how many arguments the closure takes.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension WritableCompanion {
  /// The context that the companion writes to.
  public var context: ModelContext { _pipeline.context }

  /// Whether each mutation is followed by a save, or wrapped in ``transaction``.
  public var autosave: Bool { _pipeline.autosave }

  /// What runs around each mutation when ``autosave`` is true.
  public var transaction: WritableTransaction<TransactionValue>? { _pipeline.transaction }

  /// Saves the context, without calling ``transaction``.
  ///
  /// - Throws: The save's error, whatever the companion's kind. The changes stay pending.
  public func save() throws {
    try _pipeline.save()
  }

  /// Makes any change to the context, as one mutation.
  ///
  /// - Throws: What `body` throws, or a transaction's rejection. If the save fails afterwards, the
  ///   change stays pending: a throwing companion throws, and an ordinary one reports the error and
  ///   returns the result.
  @discardableResult
  public func write<Output>(_ body: (ModelContext) throws -> Output) throws -> Output {
    try _pipeline.write(on: _transactionValue) { try body(context) }
  }

  /// Makes any change to the model, the query's snapshot or the relationship's current members, as
  /// one mutation.
  ///
  /// - Throws: What `body` throws, or a transaction's rejection. If the save fails afterwards, the
  ///   change stays pending: a throwing companion throws, and an ordinary one reports the error and
  ///   returns the result.
  @discardableResult
  public func write<Output>(_ body: (Value, ModelContext) throws -> Output) throws -> Output {
    try write { context in try body(_current, context) }
  }
}

extension WritableCompanion where Value == TransactionValue, Value: PersistentModel {
  public var _current: Value { value }
  public var _transactionValue: Value { value }
}
