import SwiftData

/// What one call of a companion tells the pipeline, besides the changes that it makes.
final class Mutation {
  /// The models that the caller set out to edit or add. They must end up valid.
  var subjects: [any PersistentModel] = []
  /// The models that a closure was given. Those that it changes must end up valid.
  var offered: () -> [any PersistentModel] = { [] }
  /// What the call had to leave undone.
  var shortfalls: [any Error] = []
  private var reversals: [() -> Void] = []

  /// Adds a step to taking the mutation back, for something that undo does not reach.
  func whenTakenBack(_ reversal: @escaping () -> Void) {
    reversals.append(reversal)
  }

  func didTakeBack() {
    while let reversal = reversals.popLast() { reversal() }
  }
}
