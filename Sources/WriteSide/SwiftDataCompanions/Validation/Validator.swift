import SwiftData

/// Applies the rules of ``ValidatedModel`` to a context's unsaved changes.
final class Validator {
  private typealias Violation = (model: any ValidatedModel, error: any Error)

  private let context: ModelContext
  /// What was wrong when the validator was made.
  private let earlier: [Violation]
  /// The other models that had unsaved changes then. An edit back to what is stored would hide one.
  private let sound: [any ValidatedModel]
  private let earlierDeletions: Set<ObjectIdentifier>
  /// The models that were invalid in a save that the mutation made itself.
  private var savedInvalid: [any ValidatedModel] = []

  /// Nil if none of the context's models has rules.
  init?(_ context: ModelContext) {
    guard context.container.schema.mayHaveValidatedModels else { return nil }
    self.context = context
    let pending: [any ValidatedModel] = context.pendingValidatedModels
    earlier = Self.violations(among: pending)
    let invalid: Set<ObjectIdentifier> = earlier.map { $0.model as AnyObject }.identities
    sound = pending.filter { !invalid.contains(ObjectIdentifier($0)) }
    earlierDeletions = (context.deletedModelsArray as [AnyObject]).identities
  }

  /// Call before a save in the middle of a mutation, after which its changes could not be found.
  func noteSave(during mutation: Mutation) {
    savedInvalid += violations(causedBy: mutation).map(\.model)
  }

  /// The first rule that a mutation since the validator was made is to blame for breaking.
  func error(causedBy mutation: Mutation) -> (any Error)? {
    (Self.violations(among: savedInvalid) + violations(causedBy: mutation)).first?.error
  }

  /// Throws if a save would store a model that was invalid when the validator was made, and whose row
  /// is valid or does not exist.
  func checkBeforeSaving() throws {
    if earlier.isEmpty { return }
    let stored: ModelContext = context.makeStoreReader()
    for (model, error) in earlier where row(of: model, in: stored)?.isInvalid != true {
      throw error
    }
  }

  private func violations(causedBy mutation: Mutation) -> [Violation] {
    let violations: [Violation] = withDeletionsUnlinked {
      let pending: [any ValidatedModel] = context.pendingValidatedModels
      let listed: Set<ObjectIdentifier> = (pending as [AnyObject]).identities
      return Self.violations(
        among: pending + sound.filter { !listed.contains(ObjectIdentifier($0)) })
    }
    if violations.isEmpty { return [] }
    let blamed: Set<ObjectIdentifier> = ((mutation.subjects + sound) as [AnyObject]).identities
    let known: Set<ObjectIdentifier> = earlier.map { $0.model as AnyObject }.identities
      .subtracting((mutation.linkedEarly() as [AnyObject]).identities)
    let stored: ModelContext = context.makeStoreReader()
    return violations.filter { model, _ in
      if blamed.contains(ObjectIdentifier(model)) { return true }
      if known.contains(ObjectIdentifier(model)) { return false }
      // A row that is stored invalid may still be moved or linked to.
      guard let row = row(of: model, in: stored), row.isInvalid else { return true }
      return mutation.runsUsersCode && !model.hasSameAttributes(as: row)
    }
  }

  /// A deleted model stays in its partners' relationships until the save, which is too late to ask them.
  private func withDeletionsUnlinked<Output>(_ body: () -> Output) -> Output {
    let deleted: [any PersistentModel] = context.deletedModelsArray.filter {
      !earlierDeletions.contains(ObjectIdentifier($0))
    }
    if deleted.isEmpty { return body() }
    let scope: UndoScope = UndoScope(in: context)
    defer { scope.takeBack() }
    let schema: Schema = context.container.schema
    for model in deleted {
      model.unlink(through: { schema.hasValidatedModels(ofKind: $0) }, from: { !$0.isDeleted })
    }
    return body()
  }

  private static func violations(among models: [any ValidatedModel]) -> [Violation] {
    models.compactMap { model in
      do {
        if model.modelContext != nil, !model.isDeleted { try model.validate() }
        return nil
      } catch {
        return (model, error)
      }
    }
  }

  /// The model as it is stored, without its unsaved changes.
  private func row(of model: some ValidatedModel, in reader: ModelContext) -> (any ValidatedModel)?
  {
    model.wasSaved ? try? reader.instance(of: model) : nil
  }
}

extension ModelContext {
  fileprivate var pendingValidatedModels: [any ValidatedModel] {
    (insertedModelsArray + changedModelsArray).compactMap { $0 as? any ValidatedModel }
  }
}
