import Observation
import SwiftData

/// Edits to one model that wait for a Save button.
///
/// A draft has the model's properties. Nothing reaches the model or its context before ``commit()``,
/// so cancelling is just letting go of the draft.
///
/// ```swift
/// struct CardSheet: View {
///   @Bindable var draft: ModelDraft<Card>
///   @Environment(\.dismiss) private var dismiss
///
///   var body: some View {
///     TextField("Title", text: $draft.title)
///     Button("Save") { if (try? draft.commit()) != nil { dismiss() } }
///   }
/// }
/// ```
///
/// A property that has not been edited reads as the model's. Use a draft from its context's actor.
@Observable @dynamicMemberLookup
public final class ModelDraft<Model: PersistentModel>: Identifiable {
  /// Stores assignments as one atomic mutation.
  typealias Writer = ([Assignment<Model>]) throws -> Void

  /// What a draft of a new model has until that is stored.
  struct Addition {
    /// The values that the draft starts with, and the model cannot be given yet.
    let presets: [Assignment<Model>]
    let write: Writer
  }

  /// The model that the draft edits, or adds. It has none of the edits before ``commit()``.
  public let model: Model
  private let write: Writer
  private var addition: Addition?
  /// In the order in which they were last made, since a computed property may set another.
  private var edits: [Assignment<Model>] = []

  init(_ model: Model, addition: Addition? = nil, write: @escaping Writer) {
    self.model = model
    self.write = write
    self.addition = addition
  }

  /// Whether any property has been edited. One that was set back to its value does not count.
  public var hasChanges: Bool { !edits.isEmpty }

  /// A property of the model, with the draft's edit if it has one.
  public subscript<Value>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, Value>) -> Value {
    get { value(of: keyPath, after: presets + edits) }
    set {
      let unedited: Value = value(of: keyPath, after: presets)
      let base: Any = edits.first { $0.keyPath == keyPath }?.base ?? unedited
      edits.removeAll { $0.keyPath == keyPath }
      if isSame(unedited, newValue) { return }
      edits.append(Assignment(keyPath: keyPath, value: newValue, base: base))
    }
  }

  /// A constant or computed property of the model, which knows nothing of the draft's edits.
  public subscript<Value>(dynamicMember keyPath: KeyPath<Model, Value>) -> Value {
    value(of: keyPath, after: presets + edits)
  }

  /// Forgets the edits.
  public func discard() {
    edits = []
  }

  /// Writes the edited properties, adds the model if it is new, and saves, all as one undo step.
  ///
  /// The draft can then be edited and committed again.
  ///
  /// - Throws: The error of validation, the transaction or the save, or
  ///   ``CompanionError/deletedModel``. The model and its context are then as they were, and the draft
  ///   keeps its edits.
  public func commit() throws {
    if let addition {
      try addition.write(edits)
    } else if hasChanges {
      try write(edits)
    }
    (addition, edits) = (nil, [])
  }

  private var presets: [Assignment<Model>] { addition?.presets ?? [] }

  private func value<Value>(
    of keyPath: KeyPath<Model, Value>, after assignments: [Assignment<Model>]
  )
    -> Value
  {
    guard let assignment = assignments.last(where: { $0.keyPath == keyPath }),
      let value = assignment.value as? Value
    else { return model[keyPath: keyPath] }
    return value
  }
}
