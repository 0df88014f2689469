import SwiftData

/// Applies the rules of ``ValidatedModel`` to a context's unsaved changes.
struct Validator {
  private typealias Violation = (model: any ValidatedModel, error: any Error)

  private let context: ModelContext
  /// What was wrong when the validator was made.
  private let earlier: [Violation]

  /// Nil if none of the context's models has rules.
  init?(_ context: ModelContext) {
    guard context.container.schema.mayHaveValidatedModels else { return nil }
    self.context = context
    earlier = Self.violations(in: context)
  }

  /// The first rule that a mutation since the validator was made is to blame for breaking.
  func error(causedBy mutation: Mutation) -> (any Error)? {
    let violations: [Violation] = Self.violations(in: context)
    if violations.isEmpty { return nil }
    let subjects: Set<ObjectIdentifier> = (mutation.subjects as [AnyObject]).identities
    let offered: Set<ObjectIdentifier> = (mutation.offered() as [AnyObject]).identities
    let known: Set<ObjectIdentifier> = earlier.map { $0.model as AnyObject }.identities
    let stored: ModelContext = makeStoreReader()
    return violations.first { model, _ in
      let id: ObjectIdentifier = ObjectIdentifier(model)
      if subjects.contains(id) { return true }
      return !known.contains(id) && (offered.contains(id) || !isInvalid(model, in: stored))
    }?.error
  }

  /// Throws if a save would store a model that was invalid when the validator was made, and whose row
  /// is valid or does not exist.
  func checkBeforeSaving() throws {
    if earlier.isEmpty { return }
    let stored: ModelContext = makeStoreReader()
    for (model, error) in earlier where !isInvalid(model, in: stored) { throw error }
  }

  private static func violations(in context: ModelContext) -> [Violation] {
    (context.insertedModelsArray + context.changedModelsArray).compactMap { model in
      guard let model = model as? any ValidatedModel, !model.isDeleted else { return nil }
      do {
        try model.validate()
        return nil
      } catch {
        return (model, error)
      }
    }
  }

  private func makeStoreReader() -> ModelContext {
    let reader: ModelContext = ModelContext(context.container)
    reader.autosaveEnabled = false
    return reader
  }

  /// Whether the model's row, without its unsaved changes, breaks a rule too.
  private func isInvalid(_ model: some ValidatedModel, in reader: ModelContext) -> Bool {
    guard model.wasSaved, let row = try? reader.instance(of: model) else { return false }
    return row.isInvalid
  }
}
