import Foundation
import SwiftData

/// The one way that every companion changes anything: mutate, then save or hand over to the
/// transaction, then throw or report.
///
/// `Failure` is the error policy. An error that is a `Failure` is thrown, so `any Error` throws
/// everything and `Never` reports everything.
public struct _MutationPipeline<TransactionValue, Failure: Error> {
  let context: ModelContext
  let autosave: Bool
  let transaction: WritableTransaction<TransactionValue>?
  let onError: ((any Error) -> Void)?

  /// Runs a closure of the user's. An error always reaches the caller if there is no result to
  /// return; one that comes after the mutation follows the policy.
  func write<Output>(on value: TransactionValue, _ body: () throws -> Output) throws -> Output {
    var outcome: Result<Output, any Error>?
    do {
      try commit(on: value) {
        if outcome == nil { outcome = Result(catching: body) }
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
  /// The operation lists what it had to leave undone. That does not stop the rest being saved.
  func perform(
    on value: TransactionValue, _ operation: (_ failures: inout [WritableModelError]) throws -> Void
  ) throws(Failure) {
    var shortfalls: [WritableModelError] = []
    var failures: [any Error] = []
    do {
      try withPolicy((any Error).self).write(on: value) { try operation(&shortfalls) }
    } catch {
      failures.append(error)
    }
    failures += shortfalls
    for failure in failures.dropFirst() { report(failure) }
    if let failure = failures.first { try fail(with: failure) }
  }

  func save() throws {
    try requireContainer()
    try context.save()
  }

  /// A view with no container gets a context that knows no models.
  func requireContainer() throws {
    if context.container.schema.entities.isEmpty { throw WritableModelError.noContainer }
  }

  /// The pipeline for the next link of a chain, whose transaction still receives `value`.
  func chained<Link>(from value: TransactionValue) -> _MutationPipeline<Link, Failure> {
    _MutationPipeline<Link, Failure>(
      context: context, autosave: autosave,
      transaction: transaction.map { transaction in
        WritableTransaction { context, _, mutation in try transaction(context, value, mutation) }
      },
      onError: onError)
  }

  private func withPolicy<Policy>(_: Policy.Type) -> _MutationPipeline<TransactionValue, Policy> {
    .init(context: context, autosave: autosave, transaction: transaction, onError: onError)
  }

  private func commit(on value: TransactionValue, _ mutation: () throws -> Void) throws {
    if autosave, let transaction {
      try transaction(context, value, mutation)
      try requireContainer()
    } else {
      try mutation()
      try autosave ? save() : requireContainer()
    }
  }

  private func fail(with error: any Error) throws(Failure) {
    if let failure = error as? Failure { throw failure }
    report(error)
  }

  private func report(_ error: any Error) {
    NSLog("%@", "SwiftDataWritable: a write failed: \(error)")
    onError?(error)
  }
}
