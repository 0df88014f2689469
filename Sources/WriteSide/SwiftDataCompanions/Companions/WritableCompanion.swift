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

  var _pipeline: _MutationPipeline<TransactionValue, Failure> { get set }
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
  public var autosave: Bool { _pipeline.settings.autosave }

  /// What runs around each mutation when ``autosave`` is true.
  public var transaction: WritableTransaction<TransactionValue>? { _pipeline.transaction }

  /// The same companion, with each mutation saved whole or not made at all.
  ///
  /// ```swift
  /// try $account.atomic.write { account, _ in
  ///   account.balance -= amount
  ///   try recipient.receive(amount)
  /// }
  /// ```
  ///
  /// If the closure throws or the save fails, the mutation's edits, inserts, deletes and links are taken
  /// back. Earlier unsaved changes and the undo stack stay. Companions down a chain are atomic too.
  public var atomic: Self {
    var companion: Self = self
    companion._pipeline = _pipeline.atomic
    return companion
  }

  /// Saves the context, without calling ``transaction``.
  ///
  /// - Throws: The save's error, or that of an invalid ``ValidatedModel``, whatever the companion's
  ///   kind. The changes stay pending.
  public func save() throws {
    try _pipeline.save()
  }

  /// Makes any change to the context, as one mutation.
  ///
  /// - Throws: What `body` throws, or a transaction's rejection. If validation or the save fails
  ///   afterwards, a throwing companion throws, and an ordinary one reports the error and returns the
  ///   result.
  @discardableResult
  public func write<Output>(_ body: (ModelContext) throws -> Output) throws -> Output {
    let mutation: Mutation = Mutation()
    mutation.runsUsersCode = true
    let model: (any PersistentModel)? = value as? any PersistentModel
    mutation.subjects = model.map { [$0] } ?? []
    if _pipeline.settings.isAtomic, model?.isGone == true { throw CompanionError.deletedModel }
    return try _pipeline.write(on: _transactionValue, as: mutation) { try body(context) }
  }

  /// Makes any change to the model, the query's snapshot or the relationship's current members, as
  /// one mutation.
  ///
  /// ```swift
  /// try $card.write { card, _ in card.points += 1 }
  /// ```
  ///
  /// - Throws: What `body` throws, or a transaction's rejection. If validation or the save fails
  ///   afterwards, a throwing companion throws, and an ordinary one reports the error and returns the
  ///   result.
  @discardableResult
  public func write<Output>(_ body: (Value, ModelContext) throws -> Output) throws -> Output {
    try write { context in try body(_current, context) }
  }

  /// For a model state, whose observers must hear of changes that post no `didSave`.
  public func _calling(afterEachWrite action: @escaping () -> Void) -> Self {
    var companion: Self = self
    companion._pipeline.settings.didWrite = action
    return companion
  }
}

extension WritableCompanion where Value == TransactionValue, Value: PersistentModel {
  /// Deletes the model from the context.
  ///
  /// ```swift
  /// Button("Delete", role: .destructive) { $card.delete() }
  /// ```
  public func delete() throws(Failure) {
    try _pipeline.perform(on: value) { _ in context.delete(value) }
  }

  public var _current: Value { value }
  public var _transactionValue: Value { value }

  /// What a binding does. It has no caller to throw to, and its control may outlive the model.
  public func _set<Property>(
    _ keyPath: ReferenceWritableKeyPath<Value, Property>, to property: Property
  ) {
    if value.isGone || isSame(value[keyPath: keyPath], property) { return }
    let assignment: Assignment<Value> = Assignment(keyPath: keyPath, value: property)
    _pipeline.withPolicy(Never.self).perform(on: value) { mutation in
      mutation.subjects = [value]
      try assignment.apply(to: value)
    }
  }
}
