import SwiftData

/// A model with rules of its own, which companions, drafts and model states enforce.
///
/// ```swift
/// extension Card: ValidatedModel {
///   func validate() throws {
///     if title.isEmpty { throw CardError.untitled }
///   }
/// }
/// ```
///
/// A mutation that leaves a model invalid is taken back, and the error follows the companion's policy.
/// A row that is already stored invalid can be repaired, moved or deleted. The context's own `save()`
/// and autosave do not validate.
public protocol ValidatedModel: PersistentModel {
  /// Throws if the model must not be stored as it is. It may be called often, and must change nothing.
  func validate() throws
}

extension PersistentModel {
  var isInvalid: Bool {
    guard let model = self as? any ValidatedModel else { return false }
    return (try? model.validate()) == nil
  }
}
