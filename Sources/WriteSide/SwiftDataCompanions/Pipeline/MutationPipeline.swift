import Foundation
import SwiftData

/// The one way that every companion, draft and model state changes anything: mutate, validate, save or
/// hand over to the transaction, take back what must not stay, then throw or report.
///
/// `Failure` is the error policy. An error that is a `Failure` is thrown, so `any Error` throws
/// everything and `Never` reports everything.
public struct _MutationPipeline<TransactionValue, Failure: Error> {
  var settings: PipelineSettings
  let transaction: WritableTransaction<TransactionValue>?

  var context: ModelContext { settings.context }

  // MARK: Variants

  var atomic: Self {
    var pipeline: Self = self
    (pipeline.settings.isAtomic, pipeline.settings.autosave) = (true, true)
    return pipeline
  }

  func withPolicy<Policy>(_: Policy.Type) -> _MutationPipeline<TransactionValue, Policy> {
    .init(settings: settings, transaction: transaction)
  }

  /// The pipeline for the next link of a chain, whose transaction still receives `value`.
  func chained<Link>(from value: TransactionValue) -> _MutationPipeline<Link, Failure> {
    _MutationPipeline<Link, Failure>(
      settings: settings,
      transaction: transaction.map { transaction in
        WritableTransaction { context, _, mutation in try transaction(context, value, mutation) }
      })
  }

  // MARK: Running

  /// Runs a closure of the user's. An error always reaches the caller if there is no result to
  /// return; one that comes after the closure follows the policy.
  func write<Output>(
    on value: TransactionValue, as mutation: Mutation, _ body: () throws -> Output
  ) throws -> Output {
    var outcome: Result<Output, any Error>?
    do {
      try commit(mutation, on: value) {
        outcome = Result(catching: body)
        _ = try outcome?.get()
      }
    } catch {
      guard case .success = outcome else { throw error }
      try fail(with: error)
    }
    guard let outcome else {
      preconditionFailure("A transaction must call its mutation, or throw to reject it")
    }
    return try outcome.get()
  }

  /// Runs one of the library's operations, all of whose errors follow the policy.
  ///
  /// What the operation leaves undone does not stop the rest being saved, unless it is atomic.
  func perform(
    on value: TransactionValue, as mutation: Mutation = Mutation(),
    _ operation: (Mutation) throws -> Void
  ) throws(Failure) {
    var failures: [any Error] = []
    do {
      try withPolicy((any Error).self).write(on: value, as: mutation) {
        try operation(mutation)
        if settings.isAtomic, !mutation.shortfalls.isEmpty {
          throw mutation.shortfalls.removeFirst()
        }
      }
    } catch {
      failures.append(error)
    }
    failures += mutation.shortfalls
    for failure in failures.dropFirst() { report(failure) }
    if let failure = failures.first { try fail(with: failure) }
  }

  func save() throws {
    defer { settings.didWrite?() }
    try requireContainer()
    try Validator(context)?.checkBeforeSaving()
    try context.save()
  }

  /// A view with no container gets a context that knows no models.
  func requireContainer() throws {
    if context.container.schema.entities.isEmpty { throw WritableModelError.noContainer }
  }

  // MARK: Steps

  private func commit(_ mutation: Mutation, on value: TransactionValue, _ body: () throws -> Void)
    throws
  {
    defer { settings.didWrite?() }
    let validator: Validator? = Validator(context)
    func run() throws {
      try saving(value) {
        try validating(mutation, with: validator) {
          try mutation.isAllOrNothing ? takingBack(mutation, body) : body()
        }
      }
    }
    guard settings.isAtomic || mutation.isAllOrNothing || validator != nil else { return try run() }
    var hasSaved: Bool = false
    let watcher: SaveWatcher = SaveWatcher(ModelContext.didSave, of: context) { hasSaved = true }
    do {
      try withExtendedLifetime(watcher) {
        try settings.isAtomic ? takingBack(mutation, run) : run()
      }
    } catch  where mutation.isTakenBack {
      mutation.finishTakingBack()
      // The store must lose what was taken back too.
      if hasSaved, case .failure(let failure) = Result(catching: context.save) { report(failure) }
      throw error
    }
  }

  /// Runs `body` once, however often the transaction calls it, and throws its error even if the
  /// transaction does not.
  private func saving(_ value: TransactionValue, _ body: () throws -> Void) throws {
    var outcome: Result<Void, any Error>?
    func runOnce() throws {
      if outcome == nil {
        outcome = Result {
          try body()
          if settings.autosave { try Validator(context)?.checkBeforeSaving() }
        }
      }
      try outcome?.get()
    }
    let transaction: WritableTransaction<TransactionValue>? = settings.autosave ? transaction : nil
    try transaction?(context, value, runOnce) ?? runOnce()
    try outcome?.get()
    try requireContainer()
    if settings.autosave, transaction == nil { try context.save() }
  }

  /// A closure that throws may also have left a model invalid, which the next autosave would store.
  private func validating(
    _ mutation: Mutation, with validator: Validator?, _ body: () throws -> Void
  ) throws {
    guard let validator else { return try body() }
    let watcher: SaveWatcher = SaveWatcher(ModelContext.willSave, of: context) {
      validator.noteSave(during: mutation)
    }
    var outcome: Result<Void, any Error> = .success(())
    try takingBack(mutation) {
      outcome = withExtendedLifetime(watcher) { Result(catching: body) }
      guard let error = validator.error(causedBy: mutation) else { return }
      try outcome.get()
      throw error
    }
    try outcome.get()
  }

  /// Takes back what `body` did if it throws.
  private func takingBack(_ mutation: Mutation, _ body: () throws -> Void) throws {
    let scope: UndoScope = UndoScope(in: context)
    do {
      try body()
      scope.keep()
    } catch {
      scope.takeBack()
      mutation.isTakenBack = true
      throw error
    }
  }

  func fail(with error: any Error) throws(Failure) {
    if let failure = error as? Failure { throw failure }
    report(error)
  }

  private func report(_ error: any Error) {
    NSLog("%@", "SwiftDataWritable: a write failed: \(error)")
    settings.onError?(error)
  }
}

extension _MutationPipeline {
  init(
    context: ModelContext, autosave: Bool, transaction: WritableTransaction<TransactionValue>?,
    onError: ((any Error) -> Void)?
  ) {
    self.init(
      settings: PipelineSettings(context: context, autosave: autosave, onError: onError),
      transaction: transaction)
  }
}

/// What every link of a chain shares.
struct PipelineSettings {
  let context: ModelContext
  var autosave: Bool
  var isAtomic: Bool = false
  let onError: ((any Error) -> Void)?
  /// Called after each mutation or save, whatever came of it.
  var didWrite: (() -> Void)?
}
