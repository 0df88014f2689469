import SwiftData

/// What one call of a companion tells the pipeline, besides the changes that it makes.
final class Mutation {
  /// The models that the caller set out to edit or add. They must end up valid.
  var subjects: [any PersistentModel] = []
  /// The models that a new one's initialiser changed, by linking to them, before the mutation began.
  var linkedEarly: () -> [any PersistentModel] = { [] }
  /// Whether the changes are a closure's, and so may be any at all.
  var runsUsersCode: Bool = false
  /// Whether it is taken back if it throws, even though its companion is not atomic.
  var isAllOrNothing: Bool = false
  /// What the call had to leave undone.
  var shortfalls: [any Error] = []
  var isTakenBack: Bool = false
  private var reversals: [() -> Void] = []

  /// Adds a step to taking the mutation back, for something that undo does not reach.
  func whenTakenBack(_ reversal: @escaping () -> Void) {
    reversals.append(reversal)
  }

  func finishTakingBack() {
    while let reversal = reversals.popLast() { reversal() }
  }
}
